"""Each feature through each door, on a small generated graph and on a large one.

`--limit` sets the large one's size. Each door and size has a new process, whose peak memory so far is given.
"""

import json
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from eval.datasets.generated import FilmGraph
from eval.suite import Request, Row
from eval.timings.doors import DOORS, VERIFY, WARM_UP, Talk, opened
from eval.timings.measure import Metrics, against, isolated, peak_memory, python_process

LARGE = 200_000  # facts; the small graph has a fortieth
EXCHANGES = WARM_UP + 40
SAMPLES = 128  # in the large input of `python -m engine reply`


def run(request: Request) -> Iterator[Row]:
    large = request.limit or LARGE
    for door in request.track(DOORS, "timing each door"):
        small, big = (isolated(_through, door, size, request.seed) for size in (large // 40, large))
        yield from (Row(f"{feature}, {door}", _both(small[feature], big[feature])) for feature in small)
    yield Row("reply, command line", _both(_replies(1), _replies(SAMPLES)))
    bare, helped = (python_process(*words, times=10) for words in (("-c", ""), ("-m", "engine", "--help")))
    yield Row("--help, against a bare Python", against(helped, bare["seconds"]))


def _both(small: Metrics, large: Metrics) -> Metrics:
    right = {"right": min(small["right"], large["right"])} if "right" in small else {}
    return small | right | {"large_seconds": large["seconds"], "large_peak_mb": large["peak_mb"]}


def _through(name: str, size: int, seed: int) -> dict[str, Metrics]:
    with TemporaryDirectory() as scratch, opened(name, folder := Path(scratch)) as door:
        graph = folder / "graph.tsv"
        talks = isolated(_talks, graph, size, seed)
        rows = {"import": door.load(graph)}
        rows |= {feature: door.talk(talk) for feature, talk in talks.items()}
        rows["export"] = door.dump(folder / "export.csv")
    # A server's peak is known only once it has ended.
    return {feature: peak_memory() | metrics for feature, metrics in rows.items()}


def _talks(file: Path, size: int, seed: int) -> dict[str, Talk]:
    """Writes the graph, and gives what is said of it."""
    graph = FilmGraph(size, seed)
    graph.write(file)
    names = {
        "film": graph.films,
        "person": graph.people,
        "stateless": list(graph.unstated),
        "new": graph.new_names(EXCHANGES, 3),  # a shorter one may be taken for a slip
        "verb": [f"z{a}{b}{a}{b}" for a, b in product("aeiou", "bdfgklmnp")],  # none is a slip for another
        "color": ["red", "green", "yellow"],
    }

    def said(*wordings: str) -> list[tuple[str, ...]]:
        """The wordings in turn. A bar parts the sentences of one exchange."""
        return [
            tuple(wording.format_map({n: some[i % len(some)] for n, some in names.items()}).split("|"))
            for i, wording in enumerate(islice(cycle(wordings), EXCHANGES))
        ]

    stored = said("Who directed {film}?", "Where was {person} born?", "What is the genre of {film}?")
    return {
        "stored question": Talk("ask", "ann", stored, "answer"),
        "inferred question": Talk("ask", "ann", said("What is the nationality of {stateless}?"), "answer"),
        "teaching a fact": Talk("ask", "ann", said("{new} starred in {film}."), "learned"),
        "verifying a fact": Talk("ask", "bob", said(f"{VERIFY}|yes"), "learned"),
        "chat turn": Talk("chat", "cy", said("Go on.", "Tell me more.", "I like {film}."), None),
        "command": Talk("command", "ann", said("paint A {color}", "move A up 1", "move it down 1"), "done"),
        "learning a wording": Talk("command", "ann", said("{verb} A {color}|yes"), "done"),
    }


def _replies(count: int) -> Metrics:
    graph = FilmGraph(40 * count)
    with TemporaryDirectory() as folder, Path(folder, "samples.jsonl").open("w", encoding="utf-8") as file:
        for film, person in zip(graph.films[:count], cycle(graph.people)):
            fact = [film, "directed by", person]
            sample = {"goal": [["START", film, person], fact], "knowledge": [fact], "history": []}
            print(json.dumps(sample), file=file, flush=True)
        return python_process("-m", "engine", "reply", "--model", "en", file.name)
