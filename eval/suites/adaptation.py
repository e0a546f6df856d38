"""F1 after fine-tuning on a few hundred samples of a domain (KgDg's Table 2). It needs torch."""

import random
import time
from collections.abc import Iterator
from itertools import accumulate

from engine.dialogue.corpus import Dialogue, read_dialogues
from engine.dialogue.replying.export import find_export
from engine.errors import InputError
from eval.suite import Request, Row

SETS = ("kdconv-travel", "kdconv-film", "duconv")
OPEN_SETS = True
SIZES = (300, 900, 3000)


def run(request: Request) -> Iterator[Row]:
    try:
        from engine.training.adapt import fine_tune, score
        from engine.training.exporter import load_weights
    except ImportError as error:
        raise InputError(
            'this suite trains, so it needs the training extra: pip install ".[train]"'
        ) from error

    pool, scored = _data(request)
    random.Random(request.seed).shuffle(pool)
    scored = _first(scored, request.limit) if request.limit else scored
    folder = find_export(request.model or "zh")
    request.use(folder / "weights.safetensors")
    model, manifest = load_weights(folder)
    metrics = {"f1_0": score(model, manifest, scored)}
    for size in SIZES:
        if size <= sum(map(len, pool)):
            started = time.perf_counter()
            tuned = fine_tune(model, _first(pool, size), request.seed)[1].best
            metrics[f"seconds_{size}"] = time.perf_counter() - started
            metrics[f"f1_{size}"] = score(tuned, manifest, scored)
    yield Row("hearsay", metrics)


def _data(request: Request) -> tuple[list[Dialogue], list[Dialogue]]:
    """DuConv is no new domain: it shows what more of the same adds. To tune, the pool is cut in two."""
    if request.set == "duconv":
        names = "duconv/dev.txt", "duconv/test_1.txt"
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


def _first(dialogues: list[Dialogue], samples: int) -> list[Dialogue]:
    starts = accumulate(map(len, dialogues), initial=0)
    return [
        dialogue[: samples - start]
        for dialogue, start in zip(dialogues, starts, strict=False)
        if start < samples
    ]
