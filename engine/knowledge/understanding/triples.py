"""Reads the talk's notation: `(Boston, located in country, ?)`, `(Obama, CitizenOf?, USA)`, `(a, r, b)`."""

import re
from itertools import combinations

from engine.knowledge.understanding.linker import Likeness, Linker
from engine.knowledge.understanding.meanings import Doubt, Query, Reading
from engine.knowledge.understanding.schema import Schema, Step

MAX_COMMAS = 12
_TRIPLE = re.compile(r"[(（](.*)[)）] ?([?？]?)[.。]?")
_UNKNOWN = re.compile(r"\w?[?？]|[?？]\w")


def read_triple(text: str, schema: Schema, linker: Linker) -> Reading | None:
    found = _TRIPLE.fullmatch(text)
    commas = [comma.start() for comma in re.finditer("[,，]", found[1])] if found else []
    if not found or not 2 <= len(commas) <= MAX_COMMAS:
        return None
    cuts = [(found[1][:i], found[1][i + 1 : j], found[1][j + 1 :]) for i, j in combinations(commas, 2)]
    parts = [[part.strip() for part in cut] for cut in cuts]
    # A name may hold commas, so the middle is the part that names a relation.
    head, named, tail = next((part for part in parts if schema.spelt(part[1].rstrip("?？"))), parts[0])
    relation = named.rstrip("?？ ")
    if not (head and relation and tail) or (_UNKNOWN.fullmatch(head) and _UNKNOWN.fullmatch(tail)):
        return Reading(withheld="complex")
    step, doubts = Step(schema.spelt(relation) or relation), []

    def name(typed: str) -> str:
        found = [m for m in linker.resolve(typed) if m.likeness >= Likeness.VARIANT]
        names = tuple(dict.fromkeys(m.name for m in found if m.likeness == found[0].likeness))
        doubts.extend([Doubt(typed, names)] * (len(names) > 1))
        return names[0] if names else typed

    if _UNKNOWN.fullmatch(tail):
        query = Query(name(head), (step,))
    elif _UNKNOWN.fullmatch(head):
        query = Query(name(tail), (step.reversed(),))
    elif found[2] or named != relation:
        query = Query(name(head), (step,), name(tail))
    else:
        fact = step.triple(name(head), name(tail))
        return Reading("statement", facts=(fact,), doubt=next(iter(doubts), None))
    return Reading("question", (query,), doubt=next(iter(doubts), None))
