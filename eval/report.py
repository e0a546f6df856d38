"""Results as a table, as JSON, and example by example."""

import json
from pathlib import Path
from typing import Any

from eval.runner import Result


def as_table(result: Result) -> str:
    names = list(dict.fromkeys(name for row in result.rows for name in row.metrics))
    table = [["system", *names]]
    for row in result.rows:
        table.append([row.system, *(f"{row.metrics[n]:.4g}" if n in row.metrics else "" for n in names)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table]
    return "\n".join([f"{result.suite}: {result.set}", *lines, result.signature])


def as_json(results: list[Result]) -> dict[str, Any]:
    """One object. The rows of several results say which suite and set they are from."""
    single = len(results) == 1
    return {
        "suite": results[0].suite if single else "quick",
        "set": results[0].set if single else "built-in",
        "signature": " ".join(result.signature for result in results),
        "rows": [
            {
                "system": row.system if single else f"{result.suite}/{result.set}: {row.system}",
                "metrics": {name: float(value) for name, value in row.metrics.items()},
            }
            for result in results
            for row in result.rows
        ],
    }


def write_examples(results: list[Result], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for result in results:
            for row in result.rows:
                for example in row.examples:
                    record = {"set": result.set, "system": row.system, **example}
                    print(json.dumps(record, ensure_ascii=False, default=str), file=file)
