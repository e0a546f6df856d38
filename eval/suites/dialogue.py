"""Replies against what people said, scored through the ONNX path (KgDg's Table 1)."""

from collections.abc import Iterator
from pathlib import Path

from engine.dialogue.corpus import read_dialogues
from engine.dialogue.replying import words
from engine.dialogue.replying.export import find_export
from engine.dialogue.responder import Reply, Responder
from engine.dialogue.sample import Sample
from engine.dialogue.scoring import reply_f1
from eval.baselines.retrieval import retrieve
from eval.metrics import bleu, distinct
from eval.suite import Request, Row
from eval.support import Support, knowledge_f1

_FILES = {
    "duconv": {"train": "duconv/train.txt", "valid": "duconv/dev.txt", "test": "duconv/test_1.txt"},
    "opendialkg": dict.fromkeys(("train", "valid", "test"), "opendialkg/opendialkg.csv"),
}
_MODELS = {"duconv": "zh", "opendialkg": "en"}
_NO_COPYING = Path(__file__).parents[1] / "baselines" / "no-copying"
SETS = tuple(_FILES)


def run(request: Request) -> Iterator[Row]:
    def read(split: str) -> list[Sample]:
        return [
            turn
            for turns in read_dialogues(request.file(_FILES[request.set][split]), split)
            for turn in turns
        ]

    folder = find_export(request.model or _MODELS[request.set])
    request.use(folder / "decoder.onnx")
    responder, everything = Responder.load(folder), read(request.split)
    samples, language = everything[: request.limit], responder.language
    support = Support(fact for sample in everything for fact in sample.knowledge)

    def row(system: str, replies: list[Reply], **metrics: float) -> Row:
        texts, references = [reply.text for reply in replies], [sample.response for sample in samples]
        said = [[word.lower() for word in reply.tokens] for reply in replies]
        expected = [[word.lower() for word in words.segmented(reference)] for reference in references]
        unsupported = [support.missing(text, sample) for text, sample in zip(texts, samples, strict=True)]
        metrics |= {
            "f1": reply_f1(texts, references, language),
            **{f"bleu{n}": bleu(said, expected, n).value for n in (1, 2)},
            **{f"distinct{n}": distinct(said, n).value for n in (1, 2)},
            "knowledge_f1": knowledge_f1(texts, samples),
            "unsupported": sum(map(bool, unsupported)) / len(samples),
            "plain": sum(reply.plain for reply in replies) / len(samples),
            "length_ratio": sum(map(len, said)) / sum(map(len, expected)),
        }
        examples = zip(samples, texts, unsupported, strict=True)
        return Row(
            system,
            metrics,
            [{**vars(sample), "reply": text, "unsupported": found} for sample, text, found in examples],
        )

    yield row("hearsay", responder.reply_many(samples), ppl=responder.perplexity(samples))
    if request.compare:
        yield row("hearsay, greedy", responder.reply_many(samples, beam=1))
        if request.set == "opendialkg":
            baseline = Responder.load(_NO_COPYING)
            yield row("without copying", baseline.reply_many(samples), ppl=baseline.perplexity(samples))
        yield row("retrieval", retrieve(read("train"), samples))
