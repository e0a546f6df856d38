"""Each feature's time, beside its baseline in the same run."""

from collections.abc import Iterator
from importlib import import_module

from engine.errors import InputError
from eval.suite import Request, Row

_FEATURES = ("replies", "commands")
SETS = ("features", *_FEATURES)


def run(request: Request) -> Iterator[Row]:
    try:
        timings = [
            import_module(f"eval.timings.{name}") for name in _FEATURES if request.set in (name, "features")
        ]
    except ModuleNotFoundError as error:
        raise InputError(f'a baseline needs {error.name}: pip install -e ".[train,dev]"') from error
    for timing in timings:
        yield from timing.run(request)
