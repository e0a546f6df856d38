"""`python -m eval.publish`: write docs/results.md, and a plot for each result, from eval/results."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from eval.catalogue import Suite
from eval.plots import plot
from eval.report import escaped, markdown_sections
from eval.result import COMMITTED, Result, committed

PAGE = Path(__file__).parents[1] / "docs" / "results.md"
_OPENING = """\
# Results

`python -m eval.publish` writes this page from the files in [eval/results](../eval/results). Under each
table is the command that gives its figures; add `--save eval/results` to replace them. Brackets hold 95%
bootstrap intervals. Rows marked as published are the papers' own figures, and are diamonds in the plots.
[Benchmarks](benchmarks.md) gives each measure's method, and [Data](data.md) the parts of the sets used."""


def page(results: list[Result]) -> str:
    ordered = sorted(results, key=lambda r: (r.suite, (*Suite(r.suite).sets, r.set).index(r.set)))
    suites = {name: list(found) for name, found in groupby(ordered, lambda result: result.suite)}
    contents = ["| suite | what it measures | sets |", "| --- | --- | --- |"]
    for name, found in suites.items():
        sets = ", ".join(f"[{result.set}](#{result.name})" for result in found)
        contents.append(f"| [{name}](#{name}) | {escaped(Suite(name).description)} | {sets} |")
    body = (paragraph for name, found in suites.items() for paragraph in _suite(name, found))
    return "\n\n".join([_OPENING, "\n".join(contents), *body]) + "\n"


def _suite(name: str, results: list[Result]) -> Iterator[str]:
    yield from (f"## {name}", escaped(Suite(name).description))
    for result in results:
        yield f"### {name}: {result.set}"
        if len(result.rows) > 1 or result.published or result.rows[0].curves:  # one point is no picture
            yield f"![A plot of {name} on {result.set}](../eval/results/{result.name}.svg)"
        yield from markdown_sections(result)


def main() -> None:
    results = committed()
    for path in COMMITTED.glob("*.svg"):
        path.unlink()
    for result in results:
        (COMMITTED / f"{result.name}.svg").write_text(plot(result), "utf-8")
    PAGE.write_text(page(results), "utf-8")


if __name__ == "__main__":
    main()
