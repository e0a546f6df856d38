"""Results as a table, Markdown, CSV or JSON, and example by example."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from tabulate import tabulate

from eval.bootstrap import Measure
from eval.result import Result
from eval.suite import Row

Results = Sequence[Result]
Table = list[list[str]]
_LONG, _WIDE = 15, 7  # rows; metrics
_COSTS = (
    r"ppl|loss|wrong|unsupported|repetition|error|seconds|_s$|_mb$|_per_|plain|confirmations"
    r"|leaks|miscounted|growth"
)
_BENEFITS = ("_gain", "_per_second")


def lower_is_better(metric: str) -> bool:
    return bool(re.search(_COSTS, metric)) and not metric.endswith(_BENEFITS)


def figure(value: float) -> str:
    """Three significant digits, or four for a rate just under 1."""
    if abs(value) >= 1000 or float(value).is_integer():
        return f"{value:,.0f}"
    return f"{value:.4f}" if 0.999 < value < 1 else f"{value:#.3g}".rstrip(".")


def with_interval(measure: Measure) -> str:
    return f"{figure(measure.value)} [{', '.join(map(figure, measure.interval()))}]"


def cell(row: Row, metric: str) -> str:
    if metric not in row.metrics:
        return ""
    low, high = row.intervals.get(metric, (0, 0))
    return figure(row.metrics[metric]) + (f" [{figure(low)}, {figure(high)}]" if low < high else "")


def published_rows(result: Result) -> list[Row]:
    return [
        Row(f"{system} (published)", metrics)
        for published in result.published
        for system, metrics in published.rows.items()
        if metrics.keys() & result.metrics
    ]


def cells(rows: list[Row], metrics: list[str]) -> Table:
    return [["system", *metrics], *([row.system, *(cell(row, name) for name in metrics)] for row in rows)]


def _parts(result: Result) -> list[Result]:
    """A long list of unlike rows, such as the timings, is cut so that no table is mostly empty."""
    if len(result.rows) <= _LONG:
        return [result]
    parts = [replace(result, rows=result.rows[:1])]
    for row in result.rows[1:]:
        if len({*parts[-1].metrics, *row.metrics}) > _WIDE:
            parts.append(replace(result, rows=[]))
        parts[-1].rows.append(row)
    return parts


def remarks(result: Result) -> list[str]:
    """The run's note, then where the published figures are from and how their data differs."""
    sources = [f"Published: {paper.source}. {paper.difference}" for paper in result.published]
    return [result.note, *sources] if result.note else sources


def curve_cells(result: Result) -> Iterator[Table]:
    """A table for each metric that has curves, with a column for each step."""
    for metric in dict.fromkeys(name for row in result.rows for name in row.curves):
        curves = {row.system: dict(row.curves[metric]) for row in result.rows if metric in row.curves}
        steps = sorted({step for curve in curves.values() for step in curve})
        yield [
            [f"{metric} at step", *map(figure, steps)],
            *([name, *(figure(c[s]) if s in c else "" for s in steps)] for name, c in curves.items()),
        ]


def tables(result: Result) -> list[Table]:
    figures = (cells(part.rows + published_rows(part), part.metrics) for part in _parts(result))
    return [*map(_upright, figures), *curve_cells(result)]


def as_table(results: Results) -> str:
    def lines(result: Result) -> Iterator[str]:
        yield f"{result.suite}: {result.set}"
        for table in tables(result):
            yield tabulate(table, "firstrow", disable_numparse=True)
        yield from (*(textwrap.fill(remark, 110) for remark in remarks(result)), result.signature)

    return "\n".join("\n".join(lines(result)) + "\n" for result in results)


def markdown_sections(result: Result) -> Iterator[str]:
    for table in tables(result):
        header, *body = [list(map(escaped, line)) for line in table]
        yield "\n".join(f"| {' | '.join(line)} |" for line in (header, ["---"] * len(header), *body))
    yield from map(escaped, remarks(result))
    how = [result.command, f"# {result.signature}", f"# {result.finished[:10]}, {result.machine}"]
    yield textwrap.indent("\n".join(how), "    ")


def as_markdown(results: Results) -> str:
    parts = ((escaped(f"## {result.suite}: {result.set}"), *markdown_sections(result)) for result in results)
    return "\n\n".join(chain(*parts)) + "\n"


def as_csv(results: Results) -> str:
    """One line a figure."""
    table = csv.writer(text := io.StringIO(), lineterminator="\n")
    table.writerow(["suite", "set", "system", "metric", "value", "low", "high", "signature"])
    for result in results:
        for rows, signature in (result.rows, result.signature), (published_rows(result), "published"):
            for row in rows:
                for name, value in row.metrics.items():
                    names = map(_inert, (result.suite, result.set, row.system, name))
                    table.writerow([*names, value, *row.intervals.get(name, ("", "")), signature])
    return text.getvalue()


def as_json(results: Results) -> str:
    """One object. The rows of several results say which suite and set they are from."""

    def rows(result: Result, prefix: str = "") -> Iterator[dict[str, Any]]:
        for row in result.record()["rows"]:
            row.pop("examples", None)
            yield row | {"system": prefix + row["system"]}

    if len(results) == 1:
        published = [paper._asdict() for paper in results[0].published]
        whole = results[0].record() | {"rows": list(rows(results[0])), "published": published}
    else:
        whole = {
            "suite": "quick",
            "set": "built-in",
            "signature": " ".join(result.signature for result in results),
            "rows": [row for result in results for row in rows(result, f"{result.suite}/{result.set}: ")],
        }
    return json.dumps(whole, ensure_ascii=False) + "\n"


def as_examples(results: Results) -> str:
    """JSON Lines."""
    return "".join(
        json.dumps({"set": result.set, "system": row.system, **example}, ensure_ascii=False, default=str)
        + "\n"
        for result in results
        for row in result.rows
        for example in row.examples
    )


FORMATS = {"table": as_table, "json": as_json, "csv": as_csv, "markdown": as_markdown}


def escaped(text: str) -> str:
    """Stays text in Markdown. A bracket alone makes no link, so intervals stay readable."""
    return re.sub(r"([\\`*|<&]|\](?=[(:\[])|(?<![^\W_])_)", r"\\\1", text)


def _upright(table: Table) -> Table:
    """Turned, if it has few systems and many metrics."""
    if len(table[0]) <= max(len(table), 6) or len(table) > 6:
        return table
    return [["metric", *line[1:]] if not n else list(line) for n, line in enumerate(zip(*table, strict=True))]


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if re.match(r"\s*[=+\-@]", text) else text
