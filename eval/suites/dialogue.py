"""The model's replies against what people said, by the measures of KgDg's Table 1."""

from collections.abc import Iterator
from pathlib import Path

from engine.dialogue.corpus import read_dialogues
from engine.dialogue.replying import words
from engine.dialogue.replying.export import find_export
from engine.dialogue.responder import Reply, Responder
from engine.dialogue.sample import Sample
from engine.errors import InputError
from eval.baselines.retrieval import retrieve
from eval.bootstrap import Measure, mean
from eval.datasets.predictions import aligned, read_predictions
from eval.datasets.sources import DUCONV
from eval.replies import dialogues, language_in, perplexity, reply_measures, scored_replies, text_measures
from eval.suite import OWN, Published, Request, Row
from eval.support import Support, knowledge_f1

_FILES = {
    "duconv": DUCONV,
    "opendialkg": dict.fromkeys(("train", "valid", "test"), "opendialkg/opendialkg.csv"),
}
_NO_COPYING = Path(__file__).parents[1] / "baselines" / "no-copying"
_BATCH = 256
SETS = tuple(_FILES)
TAKES = ("model", "predictions", "labelled")
SYSTEMS = {
    "duconv": ("Hearsay, greedy", "retrieval"),
    "opendialkg": ("Hearsay, greedy", "without copying", "retrieval"),
    OWN: ("Hearsay, greedy",),
}
PLOTTED = ("f1", "bleu2", "distinct2")
PUBLISHED = {
    "duconv": [
        Published(
            "Xu, Bao and Wang, Table 1",
            "It trained on all of DuConv. The shipped model saw about a fifth, and our stored figures are "
            "for half of test_1. Perplexity depends on the vocabulary, and DISTINCT falls as a set grows.",
            {"KgDg": dict(ppl=20.1, f1=36.72, bleu1=0.33, bleu2=0.2, distinct1=0.051, distinct2=0.147)},  # noqa: C408
        ),
        Published(
            "the winner of the LIC2019 competition",
            "It trained on all of DuConv, and was scored on test_2.",
            {"LIC2019 winner": {"f1": 49.3, "bleu1": 0.45, "bleu2": 0.32}},
        ),
    ]
}


def run(request: Request) -> Iterator[Row]:
    if request.predictions and request.model:
        raise InputError("give either --predictions or --model: predictions need no model")
    if request.predictions:
        yield _predictions(request, request.predictions)
        return
    everything = _samples(request, request.split)
    samples, language = everything[: request.limit], language_in(sample.response for sample in everything)
    responder = Responder.load(request.use_model(find_export(request.model or language)))
    if responder.language != language:
        raise InputError(
            f"the model speaks {responder.language} and this set is in {language}: name another --set"
        )

    def replies(model: Responder, beam: int | None = None) -> list[Reply]:
        starts = request.track(range(0, len(samples), _BATCH), "replying")
        return [
            reply for start in starts for reply in model.reply_many(samples[start : start + _BATCH], beam)
        ]

    yield _row("Hearsay", replies(responder), everything, ppl=perplexity(responder, samples))
    if request.wants("Hearsay, greedy"):
        yield _row("Hearsay, greedy", replies(responder, beam=1), everything)
    if request.set == "opendialkg" and request.wants("without copying"):
        baseline = Responder.load(_NO_COPYING)
        yield _row("without copying", replies(baseline), everything, ppl=perplexity(baseline, samples))
    if request.set != OWN and request.wants("retrieval"):
        yield _row("retrieval", retrieve(_samples(request, "train"), samples), everything)


def _samples(request: Request, split: str) -> list[Sample]:
    path = request.given("labelled") if request.set == OWN else request.file(_FILES[request.set][split])
    return [turn for turns in read_dialogues(path, split) for turn in turns]


def _row(system: str, replies: list[Reply], everything: list[Sample], **first: Measure) -> Row:
    """The replies are to the first samples; names are known from them all."""
    samples, texts = everything[: len(replies)], [reply.text for reply in replies]
    references = [sample.response for sample in samples]
    language, groups = language_in(references), dialogues(samples)
    support = Support(fact for sample in everything for fact in sample.knowledge)
    unsupported = list(map(support.missing, texts, samples))
    measures = first | reply_measures(replies, samples, language)
    measures["knowledge_f1"] = knowledge_f1(texts, samples).by(groups)
    measures["unsupported"] = mean(map(bool, unsupported)).by(groups)
    measures["plain"] = mean(reply.plain for reply in replies).by(groups)
    examples = zip(samples, scored_replies(texts, references, language), unsupported, strict=True)
    return Row.of(
        system,
        measures,
        [{"topics": s.topics, "history": s.history, **scored, "unsupported": u} for s, scored, u in examples],
    )


def _predictions(request: Request, path: str) -> Row:
    """Against their own references if they have them, and otherwise against the set."""
    predictions, system = read_predictions(path), Path(path).name
    if predictions[0].reference is None:
        try:
            samples = _samples(request, request.split)
        except InputError as error:
            raise InputError(f"{path} has no references after a tab, so it needs a set: {error}") from error
        count = len(samples) if len(predictions) >= len(samples) else len(samples[: request.limit])
        return _row(system, _as_replies(aligned(path, predictions, count)[: request.limit]), samples)
    request.set = OWN
    texts, references = map(list, zip(*predictions[: request.limit], strict=True))
    language = language_in(references)
    return Row.of(
        system,
        text_measures(_as_replies(texts), references, language),
        scored_replies(texts, references, language),
    )


def _as_replies(texts: list[str]) -> list[Reply]:
    return [Reply(words.unspaced(text), words.segmented(text), ()) for text in texts]
