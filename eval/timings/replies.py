"""A reply, text in to text out, beside the same weights and the paper-sized model in eager PyTorch."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, cycle, islice
from statistics import fmean

import numpy as np

from engine.dialogue.corpus import Dialogue, read_dialogues
from engine.dialogue.replying.example import encode
from engine.dialogue.replying.export import Manifest, find_export
from engine.dialogue.replying.runtime import GPU_BATCH, OnnxRuntime, Runtime
from engine.dialogue.replying.scene import Scene
from engine.dialogue.replying.search import Search
from engine.dialogue.replying.vocabulary import Vocabulary
from engine.dialogue.responder import Responder
from engine.dialogue.sample import Sample
from engine.training.config import ARCHITECTURES
from engine.training.written import written_dialogues
from eval.suite import Request, Row
from eval.timings.measure import Call, durations, paired, timed

PAPER = ARCHITECTURES["kgdg-paper"]
_SAMPLES = 128


def dialogues_to_time(request: Request) -> list[Dialogue]:
    """DuConv's dev file where `--data` is given, and otherwise the model-written dialogues."""
    found = read_dialogues(request.file("duconv/dev.txt")) if request.data else written_dialogues("zh")[0]
    return [[replace(turn, written=False) for turn in turns] for turns in found]


def paper_sized(vocabulary: Vocabulary) -> Vocabulary:
    words = vocabulary.words + [f"word{number}" for number in range(PAPER.words - len(vocabulary.words))]
    return replace(vocabulary, words=words, sayable=PAPER.words, copying=False, markers=False)


def run(request: Request) -> Iterator[Row]:
    """`turns` are whole conversations in order. Each of `unrelated` brings new facts."""
    dialogues = [[replace(turn, response="") for turn in turns] for turns in dialogues_to_time(request)]
    turns = list(islice(chain(*dialogues), request.limit or _SAMPLES))
    unrelated = [turns[number % len(turns)] for number, turns in enumerate(reversed(dialogues))]
    folder = request.use_model(find_export(request.model or "zh"))
    manifest = Manifest.read(folder)
    runtime = OnnxRuntime(folder, cuda=False)
    steps = [len(reply.tokens) + 1 for reply in Responder(manifest, runtime).reply_many(turns)]
    alone = timed(_singly(manifest, runtime, turns), time.process_time)
    yield Row("one reply", alone | {"limit_seconds": fmean(steps) * _time_to_read_weights(manifest)})

    import torch

    from engine.training.exporter import load_weights
    from engine.training.graphs import EagerRuntime
    from engine.training.model import KgDg

    torch.set_num_threads(1)  # as ours; a batch is spread over the cores by `Responder`
    model, vocabulary = load_weights(folder)[0], paper_sized(manifest.vocabulary)
    sides = runtime, EagerRuntime(model)
    for work, samples in (("one reply", turns), ("one reply on new facts", unrelated[: len(turns)])):
        ours, theirs = (_singly(manifest, side, samples) for side in sides)
        yield Row(f"{work}; the same weights, eager", paired(ours, theirs, time.process_time))
    yield _at_once(manifest, sides, unrelated[: len(turns)], "")

    search = Search(EagerRuntime(KgDg(PAPER, vocabulary)), vocabulary)

    def paper_reply(sample: Sample, steps: int) -> object:
        """Untrained, so it is stopped after as many steps as our reply took."""
        example = encode(Scene(vocabulary, sample.goal, sample.knowledge), sample)
        return search.run([example], replace(manifest.search, floor=0), steps)

    theirs = [partial(paper_reply, *pair) for pair in zip(turns, steps, strict=True)]
    against_paper = paired(_singly(manifest, runtime, turns), theirs, time.process_time)
    yield Row("one reply; the paper-sized model, eager", against_paper)

    if torch.cuda.is_available() and (runtime := OnnxRuntime(folder)).device == "CUDA":
        sides = runtime, EagerRuntime(model.cuda())
        ours, theirs = (_singly(manifest, side, turns) for side in sides)
        yield Row("one reply on CUDA; the same weights, eager", paired(ours, theirs))
        yield _at_once(manifest, sides, list(islice(cycle(unrelated), GPU_BATCH)), " on CUDA")


def _singly(manifest: Manifest, runtime: Runtime, samples: list[Sample]) -> list[Call]:
    """By a warm runtime, and a responder that has seen none of the samples."""
    Responder(manifest, runtime).reply_many(samples[:1])
    responder = Responder(manifest, runtime)
    return [partial(responder.reply, sample.goal, sample.knowledge, sample.history) for sample in samples]


def _at_once(manifest: Manifest, sides: tuple[Runtime, ...], samples: list[Sample], where: str) -> Row:
    def reply(runtime: Runtime) -> object:
        return Responder(manifest, runtime).reply_many(samples)

    ours, theirs = ([partial(reply, side)] * 4 for side in sides)
    durations([ours[0], theirs[0]])
    return Row(
        f"{len(samples)} replies at once{where}; the same weights, eager", paired(ours, theirs, turn=1)
    )


def _time_to_read_weights(manifest: Manifest) -> float:
    """Of all that a decoder's step multiplies by: the GRU, the queries, the mix, the heads and the words."""
    width, embedding = manifest.architecture["width"], manifest.architecture["embedding"]
    weights = np.ones(12 * width**2 + embedding * (width + manifest.vocabulary.sayable), np.int32)
    return min(durations([weights.max] * 200))
