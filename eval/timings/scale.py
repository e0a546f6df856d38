"""The store, questions and chat on a generated graph of 3.6 million facts, and of a tenth and a hundredth.

`--limit` sets the largest size. `growth` is a row's time over that at a tenth of its size. Importing, serving
and upkeep each have a new process, so that each has its own peak memory.
"""

import random
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, cycle, islice, takewhile
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from engine import Chat, Knowledge, Store
from engine.dialogue import random_goal
from engine.store import Guest, Snapshots
from engine.turn import Turn
from eval.datasets.generated import FilmGraph
from eval.suite import Request, Row
from eval.timings.measure import Call, Metrics, isolated, paired, peak_memory, summary, timed

FACTS = 3_600_000
SHARES = (100, 10, 1)  # each size is the largest over one of these
ASKED = 200  # sentences of each kind
VISITORS = 20
TURNS = 200
_STORED = (
    "Who directed {film}?",
    "Where was {person} born?",
    "Which films did {person} star in?",
    "What is the genre of {film}?",
    "Where was the director of {film} born?",
)
_CHATTED = ("Go on.", "Who directed {film}?", "yes", "Never heard of it.", "{person} starred in {film}.")
_TALKED = (
    "Who directed {film}?",
    "When was it released?",
    "{new} directed {film}.",
    "Where was {person} born?",
    "Who is {person}?",
)


class Cast(NamedTuple):
    """The names that the sentences are about."""

    films: list[str]
    people: list[str]
    new: list[str]
    unstated: dict[str, str]  # each person's nationality

    def lines(self, wordings: Iterable[str], count: int, first: int = 0) -> list[str]:
        names = zip(cycle(wordings), cycle(self.films), cycle(self.people), cycle(self.new))
        chosen = islice(names, first, first + count)
        return [wording.format(film=film, person=person, new=new) for wording, film, person, new in chosen]


def run(request: Request) -> Iterator[Row]:
    largest = request.limit or FACTS
    before: dict[str, Metrics] = {}
    for size in request.track([largest // share for share in SHARES], "timing each size"):
        with TemporaryDirectory() as folder:
            graph, store = Path(folder, "graph.tsv"), Path(folder, "store.duckdb")
            cast = isolated(_generate, graph, size, request.seed)
            now = (
                isolated(_import, graph, store) | isolated(_serve, store, cast) | isolated(_keep, store, cast)
            )
        for work, metrics in now.items():
            growth = {"growth": metrics["seconds"] / before[work]["seconds"]} if before else {}
            yield Row(f"{work}, {size:,} facts", metrics | growth)
        before = now


def _generate(path: Path, size: int, seed: int) -> Cast:
    graph, chance = FilmGraph(size, seed), random.Random(seed)
    graph.write(path)
    # The first names are the hubs.
    films, people = (
        names[:10] + chance.choices(names[: len(names) // 10 + 1], k=997)
        for names in (graph.films, graph.people)
    )
    unstated = dict(islice(graph.unstated.items(), ASKED))
    return Cast(films, people, graph.new_names(1000, 2), unstated)


def _import(graph: Path, path: Path) -> dict[str, Metrics]:
    start = time.perf_counter()
    with Store(path) as store:
        added = store.load(graph).added
    return {"import": {"seconds": time.perf_counter() - start, "facts": added} | peak_memory()}


def _serve(path: Path, cast: Cast) -> dict[str, Metrics]:
    start = time.perf_counter()
    with Store(path) as store:
        store.facts(head=cast.films[0])
        rows = {"reopen": {"seconds": time.perf_counter() - start} | peak_memory()}
        Knowledge(store).say(*cast.lines(_STORED, 1))
        rows["reopen and answer"] = {"seconds": time.perf_counter() - start} | peak_memory()
        for work in _questions, _chats:
            rows |= {name: metrics | peak_memory() for name, metrics in work(store, cast)}
    return rows


def _questions(store: Store, cast: Cast) -> Iterator[tuple[str, Metrics]]:
    """`right` is the share of the replies that were as they should be."""
    knowledge = Knowledge(store, "ann")
    stored = cast.lines(_STORED, ASKED)
    yield "stored answer", _said(knowledge, stored, lambda turn: turn.confidence == 1)
    slips = [f"Who directed {film[:3]}{film[4:]}?" for film in cast.films[:ASKED] if film.isascii()]
    yield "stored answer, name mistyped", _said(knowledge, slips, lambda turn: turn.confidence == 1)

    first, *rest = (f"What is the nationality of {person}?" for person in cast.unstated)
    truths = {(person, "nationality", country) for person, country in cast.unstated.items()}
    knowledge.reasoner.prepare("located in")  # loads the compiled loops, which a process does once
    yield "first inference of a relation", _said(knowledge, [first], lambda turn: turn.inferred in truths)
    yield "inferred answer", _said(knowledge, rest, lambda turn: turn.inferred in truths)
    with ThreadPoolExecutor(1) as other:
        learning = other.submit(Knowledge(store, "bob").reasoner.prepare, "country")
        meanwhile = chain(stored[:1], takewhile(lambda _: not learning.done(), cycle(stored)))
        yield (
            "stored answer while the reasoner learns",
            _said(knowledge, meanwhile, lambda turn: turn.confidence == 1),
        )
        learning.result()

    for work, wording in (
        ("known names", "{person} starred in {film}."),
        ("a new name", "{new} directed {film}."),
    ):
        told = cast.lines([wording], ASKED, first=ASKED)
        yield f"teach a fact of {work}", _said(knowledge, told, lambda turn: turn.kind == "learned")
    typed = (name[start:end] for name in cast.films[:20] for start, end in ((0, 1), (0, 4), (2, 9)))
    yield "topic search", timed(partial(knowledge.linker.search, text) for text in typed)
    yield "question, 200th turn", _late_turns(partial(Knowledge, store), cast, _TALKED)


def _chats(store: Store, cast: Cast) -> Iterator[tuple[str, Metrics]]:
    Chat(store).open()  # loads the model
    guests = [Guest(f"visitor-{number}") for number in range(VISITORS)]
    yield "random goal", timed(partial(random_goal, store, guest) for guest in guests)
    yield "open a chat", timed(partial(_open, store, guest) for guest in guests)
    yield "chat, 200th turn", _late_turns(partial(Chat, store), cast, _CHATTED)


def _open(store: Store, guest: Guest) -> Turn:
    return Chat(store, guest).open()


def _keep(path: Path, cast: Cast) -> dict[str, Metrics]:
    with Store(path) as store:
        first = store.facts(head=cast.films[0])[0]
        rows = {
            "vote": timed([lambda: store.vote(store.to_verify("bob"), "bob", True)] * 20),
            "search the facts": timed([partial(store.browse, cast.people[-1])]),
            "forget a trusted fact": timed([partial(store.forget, first)]),
            "snapshot": timed([partial(Snapshots(path.with_name("snapshots")).save, store)]),
            "export": timed([partial(store.dump, path.with_name("export.tsv"))]),
        }
    return {work: metrics | peak_memory() for work, metrics in rows.items()}


def _said(knowledge: Knowledge, sentences: Iterable[str], is_right: Callable[[Turn], bool]) -> Metrics:
    taken, right = [], []
    for sentence in sentences:
        start = time.perf_counter()
        turn = knowledge.say(sentence)
        taken.append(time.perf_counter() - start)
        right.append(is_right(turn))
        if knowledge.waiting:
            knowledge.say("cancel")
    return summary(taken) | {"right": fmean(right)}


def _late_turns(begin: Callable[[str], Chat | Knowledge], cast: Cast, wordings: Iterable[str]) -> Metrics:
    """The last 20 turns of three conversations, paired with the same sentences from a new one's 5th on."""
    late: list[Call] = []
    early: list[Call] = []
    for number in range(3):
        lines = cast.lines(wordings, TURNS, (2 + number) * TURNS)
        for calls, user, before in ((late, "talker", lines[:-20]), (early, "newcomer", lines[-24:-20])):
            skill = begin(f"{user} {number}")
            for line in before:
                skill.say(line)
            calls += [partial(skill.say, line) for line in lines[-20:]]
    metrics = paired(late, early, turn=5)
    del metrics["baseline_seconds"]
    metrics["late_over_early"] = 1 / metrics.pop("ratio")
    return metrics
