"""The shipped model's F1 in a new domain, before and after fine-tuning on a few hundred samples of it."""

import random
import time
from collections.abc import Iterator
from itertools import chain

from engine.dialogue.corpus import read_dialogues
from engine.dialogue.replying.export import find_export
from engine.dialogue.sample import Dialogue, first_samples
from engine.errors import InputError
from eval.bootstrap import Measure
from eval.datasets.sources import DUCONV
from eval.replies import dialogues, scored_replies, text_f1
from eval.suite import Request, Row

SETS = ("kdconv-travel", "kdconv-film", "duconv")
OPEN_SETS = True
TAKES = ("model",)
NEEDS = ("torch",)
PLOTTED = ("f1_900", "f1_300", "f1_0")
SIZES = (300, 900, 3000)


def run(request: Request) -> Iterator[Row]:
    """The examples are the replies after the most samples."""
    from engine.training.adapt import fine_tune, replies
    from engine.training.exporter import load_weights

    pool, scored = _data(request)
    random.Random(request.seed).shuffle(pool)
    samples = list(chain(*scored))[: request.limit]
    references = [sample.response for sample in samples]
    shipped, manifest = load_weights(request.use_model(find_export(request.model or "zh")))
    measures: dict[str, Measure | float] = {}
    for size in request.track([0, *(size for size in SIZES if size <= sum(map(len, pool)))], "fine-tuning"):
        model, started = shipped, time.perf_counter()
        if size:
            model = fine_tune(shipped, first_samples(pool, size), request.seed)[1].best
            measures[f"seconds_{size}"] = time.perf_counter() - started
        texts = replies(model, manifest, samples)
        measures[f"f1_{size}"] = text_f1(texts, references, "zh").by(dialogues(samples))
    yield Row.of("Hearsay", measures, scored_replies(texts, references, "zh"))


def _data(request: Request) -> tuple[list[Dialogue], list[Dialogue]]:
    """DuConv is no new domain: it shows what more of the same adds. To tune, the pool is cut in two."""
    if request.set == "duconv":
        names = DUCONV["valid"], DUCONV["test"]
    elif request.set.startswith("kdconv-"):
        folder = request.set.replace("-", "/", 1)
        names = f"{folder}/dev.json", f"{folder}/test.json"
    else:
        raise InputError(f"adaptation has no set {request.set!r}; it has duconv and kdconv-DOMAIN")
    pool = read_dialogues(request.file(names[0]))
    return (
        (pool[::2], pool[1::2])
        if request.split == "valid"
        else (pool, read_dialogues(request.file(names[1])))
    )
