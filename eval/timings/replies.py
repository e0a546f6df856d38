"""A reply, text in to text out, beside the same weights and the paper-sized model in eager PyTorch."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

from engine.dialogue import Responder
from engine.dialogue.corpus import read_dialogues
from engine.dialogue.replying.example import encode
from engine.dialogue.replying.export import Manifest, find_export
from engine.dialogue.replying.scene import Scene
from engine.dialogue.replying.search import Search
from engine.dialogue.sample import Sample
from engine.training.written import written_dialogues
from eval.suite import Request, Row

_SAMPLES = 128


def run(request: Request) -> Iterator[Row]:
    """On DuConv's dev file where `--data` is given, and otherwise on the model-written dialogues."""
    dialogues = read_dialogues(request.file("duconv/dev.txt")) if request.data else written_dialogues("zh")[1]
    samples = [replace(turn, written=False, response="") for turns in dialogues for turn in turns][:_SAMPLES]
    folder = find_export(request.model or "zh")
    ours = Responder.load(folder)

    def singly(responder: Responder, beam: int | None = None) -> list[Callable[[], object]]:
        return [
            partial(responder.reply, sample.goal, sample.knowledge, sample.history, beam)
            for sample in samples
        ]

    if not find_spec("torch"):
        yield Row("one reply", {"seconds": _timed(singly(ours))[0] / len(samples)})
        return
    import torch

    from engine.training.exporter import load_weights
    from engine.training.graphs import EagerRuntime

    torch.set_num_threads(1)
    model, manifest = load_weights(folder)
    eager = Responder(manifest, EagerRuntime(model))
    yield _paired("one reply; the same weights, eager", singly(ours), singly(eager))
    yield _paired("one greedy reply; the same weights, eager", singly(ours, 1), singly(eager, 1))
    yield _paired(
        "one reply; the paper-sized model, eager", singly(ours), _paper_sized(manifest, ours, samples)
    )
    many = f"{len(samples)} replies at once; the same weights, eager"
    yield _paired(many, [partial(ours.reply_many, samples)], [partial(eager.reply_many, samples)])


def _paper_sized(manifest: Manifest, ours: Responder, samples: list[Sample]) -> list[Callable[[], object]]:
    """Untrained, so it is stopped after as many steps as our reply has words, and one for the end."""
    from engine.training.config import ARCHITECTURES
    from engine.training.graphs import EagerRuntime
    from engine.training.model import KgDg

    shape, known = ARCHITECTURES["kgdg-paper"], manifest.vocabulary.words
    words = known + [f"word{number}" for number in range(shape.words - len(known))]
    vocabulary = replace(manifest.vocabulary, words=words, sayable=shape.words, copying=False, markers=False)
    search = Search(EagerRuntime(KgDg(shape, vocabulary)), vocabulary)

    def reply(sample: Sample, steps: int) -> object:
        return search.run(
            [encode(Scene(vocabulary, sample.goal, sample.knowledge), sample)],
            replace(manifest.search, floor=0),
            steps,
        )

    return [
        partial(reply, sample, len(said.tokens) + 1)
        for sample, said in zip(samples, ours.reply_many(samples), strict=True)
    ]


def _paired(system: str, ours: list[Callable[[], object]], theirs: list[Callable[[], object]]) -> Row:
    seconds, baseline = (total / len(ours) for total in _timed(ours, theirs))
    return Row(system, {"seconds": seconds, "baseline_seconds": baseline, "ratio": baseline / seconds})


def _timed(*sides: list[Callable[[], object]]) -> list[float]:
    """CPU seconds of each side, after a warm-up. They take turns, so that they share the machine's moods."""
    totals = [0.0] * len(sides)
    for calls in sides:
        calls[0]()
    for start in range(0, len(sides[0]), 16):
        for side, calls in enumerate(sides):
            started = time.process_time()
            for call in calls[start : start + 16]:
                call()
            totals[side] += time.process_time() - started
    return totals
