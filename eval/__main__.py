"""`python -m eval [SUITE]`: run one suite, or with none the quick built-in sets."""

import argparse
import json
import sys
from pathlib import Path

from engine.errors import InputError
from eval.report import as_json, as_table, write_examples
from eval.runner import SUITES, quick_sets, run_suite
from eval.suite import Request


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m eval", description="Measure Hearsay.")
    parser.add_argument("suite", nargs="?", choices=SUITES, help="default: the quick built-in sets")
    parser.add_argument("--set", default="", help="default: the suite's first")
    parser.add_argument("--data", type=Path, metavar="DIR", help="the folder of public data sets")
    parser.add_argument("--split", choices=("test", "valid"), default="test", help="tune on valid only")
    parser.add_argument("--compare", action="store_true", help="also run baselines and variants")
    parser.add_argument("--limit", type=int, metavar="N", help="score at most N examples")
    parser.add_argument("--model", metavar="DIR", help="an export to score in place of the shipped one")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--examples", type=Path, metavar="FILE", help="write each example, as JSON Lines")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def main(argv: list[str] | None = None) -> None:
    parser = _parser()
    given = parser.parse_args(argv)
    if given.limit is not None and given.limit < 1:
        parser.error("--limit must be at least 1")
    if given.set and not given.suite:
        parser.error("--set needs a suite")
    options = {name: getattr(given, name) for name in ("data", "split", "compare", "limit", "model", "seed")}
    results = []
    for suite, name in [(given.suite, given.set)] if given.suite else quick_sets():
        results.append(run_suite(suite, Request(name, **options)))
        if not given.json:
            print(as_table(results[-1]), end="\n\n", flush=True)
    if given.json:
        print(json.dumps(as_json(results), ensure_ascii=False))
    if given.examples:
        write_examples(results, given.examples)


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
