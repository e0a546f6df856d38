"""The shapes that a statement may have, from statements.yaml: where its names lie, and the words between."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import is_participle, is_past, verb_of, with_s
from engine.knowledge.understanding.relation import names_doer
from engine.knowledge.understanding.vocabulary import ARTICLES, PREPOSITIONS
from engine.knowledge.understanding.words import words_of
from engine.matching import Matcher

MAX_SHAPES = 12  # readings of one sentence that are weighed
_MARKS = "$£€¥+#%°@=<>/"


class Shape(NamedTuple):
    spans: list[tuple[int, int]]  # of the head and the tail
    relation: str  # as the sentence names it, if it does
    verb: str
    literals: int


def shapes_of(text: str, is_name: Callable[[str], bool]) -> list[Shape]:
    matches = _shapes().match(text, lambda slot, typed: _KINDS.get(slot, is_name)(typed))
    return [
        Shape(
            [_with_own_marks(text, *found.spans[slot]) for slot in ("head", "tail")],
            _relation_name(found.meaning.format(**found.slots), "verb" in found.slots),
            found.slots.get("verb", ""),
            found.literals,
        )
        for found in matches[:MAX_SHAPES]
    ]


@cache
def _shapes() -> Matcher[str]:
    matcher: Matcher[str] = Matcher()
    for shape in yaml.safe_load(Path(__file__).with_name("statements.yaml").read_bytes()):
        for pattern in shape["patterns"]:
            matcher.add(pattern, shape["relation"])
    return matcher


def _relation_name(words: str, verbal: bool) -> str:
    """One relation is named by both "roses grow in" and "a rose grows in"."""
    kept = [word for word in words.lower().split() if word not in ARTICLES or words == "is a"]
    if verbal and kept[0] in classes.VERBS and not is_past(kept[0]):
        kept[0] = with_s(kept[0])
    return " ".join(kept)


def _with_own_marks(text: str, start: int, end: int) -> tuple[int, int]:
    """The matcher leaves punctuation out, but "$20", "C++" and "Mercury (planet)" need theirs."""
    closing = ")" * (text.count("(", start, end) > text.count(")", start, end))
    return len(text[:start].rstrip(_MARKS)), len(text) - len(text[end:].lstrip(_MARKS + closing))


def _is_noun(typed: str) -> bool:
    words = words_of(typed)
    texts = {word.text for word in words}
    if not words or texts & (classes.OPINIONS | classes.ASKING | classes.RANKING):
        return False
    if words[0].chinese:
        return len(typed) <= 8 and not texts & {"的", "是", ","} and any(word.cost for word in words)
    return (
        len(words) <= 4
        and all(w.cost or w.text == "of" for w in words)
        and bool(words[0].cost and words[-1].cost)
    )


def _is_state(typed: str) -> bool:
    """ "born in", "native to", "a professor at"."""
    *rest, preposition = typed.lower().split()
    if preposition not in PREPOSITIONS or not 0 < len(rest) <= 2:
        return False
    if is_participle(rest[-1]) or rest[-1] in classes.ADJECTIVES:
        return all(word.endswith("ly") or word in ("best", "well") for word in rest[:-1])
    return preposition != "of" and not rest[-1].endswith("ing") and _is_noun(" ".join(rest))


def _is_verb(typed: str) -> bool:
    """ "treats", "flows through", "wrote the music for"."""
    if not typed.isascii():
        words = words_of(typed)
        return typed in classes.CHINESE_VERBS or (len(words) == 1 and len(typed) > 1 and names_doer(words[0]))
    verb, *rest = typed.split()
    inflected = is_past(verb) or (verb.endswith("s") and not verb.endswith(("ss", "us", "is", "'s")))
    if (
        not verb.islower()
        or verb.endswith("ing")
        or not (verb_of(verb) or inflected)
        or verb in classes.FUNCTION - {"has"}
    ):
        return False
    nouns = " ".join(word for word in rest if word not in ARTICLES | PREPOSITIONS)
    return not rest or (
        rest[-1] in PREPOSITIONS and len(rest) <= 3 and (not nouns or (nouns.islower() and _is_noun(nouns)))
    )


_KINDS: dict[str, Callable[[str], bool]] = {"noun": _is_noun, "state": _is_state, "verb": _is_verb}
