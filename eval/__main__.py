"""`python -m eval [SUITE]`: run one suite, or with none the quick built-in sets."""

import argparse
import sys
from dataclasses import fields, replace
from pathlib import Path

from engine.errors import InputError
from eval.catalogue import SUITES, Suite, quick_sets
from eval.progress import terminal_bar
from eval.report import FORMATS, as_examples
from eval.result import keep, save
from eval.runner import run_suite
from eval.suite import OWN_FILES, Request


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m eval", description="Measure Hearsay.")
    parser.add_argument("suite", nargs="?", choices=SUITES, help="default: the quick built-in sets")
    parser.add_argument("--list", action="store_true", help="describe the suites, their sets and systems")

    add = parser.add_argument_group("what to run").add_argument
    add("--set", default="", metavar="NAME", help="default: the suite's first")
    add("--data", type=Path, metavar="DIR", help="the public sets; default: data in HEARSAY_HOME")
    add("--download", action="store_true", help="fetch a public set that is missing")
    add("--split", choices=("test", "valid"), default="test", help="tune on valid only")
    add("--compare", action="store_true", help="also run all baselines and variants")
    add("--system", action="append", default=[], dest="systems", metavar="NAME", help="also run this one")
    add("--limit", type=int, metavar="N", help="score at most N examples")
    add("--seed", type=int, default=0, metavar="N")

    add = parser.add_argument_group("your own work").add_argument
    add("--model", metavar="DIR", help="an export to score in place of the shipped one")
    add("--predictions", metavar="FILE", help="dialogue: any system's replies")
    add("--app", metavar="SPEC", help="commands: your app, with --labelled")
    add("--graph", metavar="FILE", help="questions: your graph, with --labelled")
    add("--labelled", metavar="FILE", help="your own dialogues, commands or questions to score on")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, default="table")
    add("--json", action="store_const", const="json", dest="format", help="short for --format json")
    add("--examples", type=Path, metavar="FILE", help="write each example, as JSON Lines")
    add("--save", type=Path, metavar="DIR", help="write the figures to DIR/SUITE-SET.json")
    add("--keep", action="store_true", help="keep the run among the page's earlier runs")
    return parser


def main(argv: list[str] | None = None) -> None:
    parser = _parser()
    given = parser.parse_args(argv)
    if given.list:
        print("\n\n".join(map(_described, [given.suite] if given.suite else SUITES)))
        return
    if not given.suite and any(getattr(given, name) for name in ("set", "systems", *OWN_FILES)):
        parser.error("name a suite first, as in: python -m eval dialogue --model DIR")
    if given.examples:
        _prepare(given.examples, [getattr(given, name) for name in OWN_FILES])
    request = Request(
        **{each.name: getattr(given, each.name) for each in fields(Request) if each.name in given}
    )
    results = []
    for suite, name, limit in [(given.suite, given.set, None)] if given.suite else quick_sets():
        with terminal_bar() as report:
            asked = replace(request, set=name, report=report)
            results.append(run_suite(suite, replace(asked, limit=limit) if given.limit is None else asked))
    print(FORMATS[given.format](results), end="", flush=True)
    for result in results:
        if given.save:
            save(result, given.save)
        if given.keep:
            keep(result)
    if given.examples:
        given.examples.write_text(as_examples(results), "utf-8")


def _prepare(output: Path, inputs: list[str | None]) -> None:
    """Before the run, which may be long."""
    if output.is_dir() or any(name and Path(name).resolve() == output.resolve() for name in inputs):
        raise InputError(f"{output} is a folder or one of the inputs: give --examples another file")
    output.parent.mkdir(parents=True, exist_ok=True)


def _described(name: str) -> str:
    suite = Suite(name)
    sets = (f"  {each:14}{'; '.join(suite.systems(each))}".rstrip() for each in suite.sets)
    return "\n".join([f"{name}: {suite.description}", *sets])


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
