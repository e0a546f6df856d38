"""Benchmark results as the page shows them."""

from base64 import b64encode
from functools import cache, lru_cache

from eval.report import figure
from eval.result import COMMITTED, Result, committed

BRIEF = 300  # characters


@cache
def stored() -> dict[tuple[str, str], Result]:
    """The project's own, by suite and set."""
    return {(result.suite, result.set): result for result in committed()}


@lru_cache(64)
def picture(result: Result) -> str:
    """Its plot as an address for <img>, where no text in it can be markup."""
    if result in stored().values() and (path := COMMITTED / f"{result.name}.svg").is_file():
        svg = path.read_text("utf-8")
    else:
        from eval.plots import plot  # matplotlib takes a second to import

        svg = plot(result)
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def brief(value: object) -> str:
    """One field of an example, on a line or two."""
    match value:
        case float():
            return figure(value)
        case list():
            text = (" · " if any(isinstance(part, list) for part in value) else ", ").join(map(brief, value))
        case dict():
            text = ", ".join(f"{name}: {brief(part)}" for name, part in value.items())
        case _:
            text = "" if value is None else str(value)
    return text[: BRIEF - 1] + "…" if len(text) > BRIEF else text
