"""One bot turn in DuConv's terms: a goal, the facts at hand, what was said, and perhaps the reply."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

from engine.errors import InputError

Triple = tuple[str, str, str]
MAX_FACTS = 200
MAX_TEXT = 10_000


@dataclass(frozen=True)
class Sample:
    goal: tuple[Triple, ...]  # ("START", A, B), then the facts that link A to B
    knowledge: tuple[Triple, ...]
    history: tuple[str, ...]
    response: str = ""
    focus: tuple[Triple | str, ...] = ()  # facts and topics that a planner wants said
    avoid: tuple[str, ...] = ()  # words that it does not want
    written: bool = False  # in the manner of the model-written dialogues

    @property
    def topics(self) -> tuple[str, str]:
        return self.goal[0][1:]

    @classmethod
    def of(cls, record: object) -> "Sample":
        """Check a mapping with DuConv's `goal`, `knowledge` and `history`."""
        if not isinstance(record, Mapping):
            raise InputError("expected an object with goal, knowledge and history")
        goal, knowledge = _triples(record, "goal"), _triples(record, "knowledge")
        if not goal or goal[0][0].strip().upper() != "START" or not all(topic.strip() for topic in goal[0]):
            raise InputError('goal must begin with ["START", first topic, second topic]')
        return cls(
            goal, knowledge, utterances(record, "history"), _text(record.get("response", ""), "response")
        )


Dialogue = list[Sample]  # turns that share one goal and one set of facts


def turns_at(opening: Sample, said: tuple[str, ...], turns: Iterable[int]) -> Dialogue:
    return [
        replace(opening, history=said[:turn], response=said[turn]) for turn in turns if said[turn].strip()
    ]


def first_samples(dialogues: list[Dialogue], count: int) -> list[Dialogue]:
    starts = accumulate(map(len, dialogues), initial=0)
    return [turns[: count - start] for turns, start in zip(dialogues, starts, strict=False) if start < count]


def derived_opening(first: str, last: str, used: list[Triple]) -> Sample:
    """For a data set without goals. The facts are shuffled, as their order would give the replies away."""
    facts = sorted(set(used))
    random.Random(first + last).shuffle(facts)
    links = [fact for fact in facts if {fact[0], fact[2]} == {first, last}]
    return Sample((("START", first, last), *links[:1]), tuple(facts), ())


def utterances(record: Mapping[str, Any], field: str) -> tuple[str, ...]:
    return tuple(_text(item, f"{field} item {number}") for number, item in enumerate(_list(record, field), 1))


def _list(record: Mapping[str, Any], field: str) -> list[Any]:
    if field not in record:
        raise InputError(f"{field} is missing")
    if not isinstance(record[field], list | tuple):
        raise InputError(f"{field} must be a list, not {type(record[field]).__name__}")
    return list(record[field])


def _triples(record: Mapping[str, Any], field: str) -> tuple[Triple, ...]:
    items = _list(record, field)
    if len(items) > MAX_FACTS:
        raise InputError(f"{field} has {len(items):,} facts; the limit is {MAX_FACTS}")
    triples = []
    for number, item in enumerate(items, 1):
        place = f"{field} item {number}"
        if hasattr(item, "status"):  # a stored Fact
            item = item[:3]
        if not isinstance(item, (list, tuple)) or len(item) != 3:
            raise InputError(f"{place} must be [head, relation, tail]")
        triples.append((_text(item[0], place), _text(item[1], place), _text(item[2], place)))
    return tuple(triples)


def _text(value: object, place: str) -> str:
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        raise InputError(f"{place} must be text, not {type(value).__name__}")
    text = str(value)
    if len(text) > MAX_TEXT:
        raise InputError(f"{place} has {len(text):,} characters; the limit is {MAX_TEXT:,}")
    return text
