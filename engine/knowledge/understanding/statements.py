"""Reads a plain statement as facts, even where both its names and its relation are new.

Its shape gives the edges of the names. The relation is then a known one that the words fit, or else a new one
named by those words.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product

from engine.knowledge.inference import Triple
from engine.knowledge.understanding.english import singular
from engine.knowledge.understanding.frame import Frame
from engine.knowledge.understanding.known_relations import best_fit
from engine.knowledge.understanding.linker import Likeness, Mention
from engine.knowledge.understanding.meanings import Doubt
from engine.knowledge.understanding.new_names import could_be_name, is_proper, is_reference
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Schema, Step
from engine.knowledge.understanding.shapes import Shape, shapes_of
from engine.matching.vectors import word_vectors
from engine.text.language import language_of
from engine.text.segment import holds_proper_noun, segment

Resolve = Callable[[str], list[Mention]]
MAX_FACTS = 20
_LIST = re.compile(r",? and |, (?!\d{4}\b)|[、和]")


@dataclass(frozen=True)
class Statement:
    facts: tuple[Triple, ...]
    frame: Frame
    sure: bool  # else it is to be confirmed
    doubt: Doubt | None = None


class StatementReader:
    def __init__(self, schema: Schema, resolve: Resolve, expected: Sequence[str] = ()) -> None:
        """`expected` are the relations that the bot has just asked about, known or not."""
        self._schema, self._resolve, self._expected = schema, cache(resolve), expected

    def read(self, text: str) -> Statement | None:
        shapes = shapes_of(text, partial(self._is_name, text))
        found = [scored for shape in shapes if (scored := self._statement(text, shape))]
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def _is_name(self, text: str, typed: str) -> bool:
        if is_reference(typed) and not text.startswith(typed):
            return False
        parts = self._parts(text, typed)
        return _is_quoted(text, typed) or all(could_be_name(part) or self._is_known(part) for part in parts)

    def _is_known(self, typed: str) -> bool:
        return any(mention.likeness >= Likeness.PRONOUN for mention in self._resolve(typed))

    def _parts(self, text: str, typed: str) -> list[str]:
        """A list such as "Leo and Kate" is several names, unless the graph has it as one."""
        parts = [part.removeprefix("the ") for part in _LIST.split(typed)]
        listed = (
            len(parts) > 1
            and all(parts)
            and (" and " in typed or "、" in typed or all(map(self._is_known, parts)))
        )
        return parts if listed and not (self._is_known(typed) or _is_quoted(text, typed)) else [typed]

    def _statement(self, text: str, shape: Shape) -> tuple[float, Statement] | None:
        spans, name = shape.spans, shape.relation
        pairs = list(product(*(self._parts(text, text[start:end]) for start, end in spans)))[:MAX_FACTS]
        # A Chinese verb such as 导演 names a relation as a noun, which runs the other way.
        turned = bool(shape.verb) and not name.isascii() and relation_named(name).form == "noun"
        named = Step(self._schema.spelt(name) or name, turned)
        statements, fitted = zip(*(self._fact(text, spans, pair, named) for pair in pairs), strict=True)
        if not name and not all(fitted):
            return None
        known = sum(self._is_known(name) + is_proper(name) / 2 for name in pairs[0])
        score = known + 2 * fitted[0] + shape.literals / 4 + len(shape.verb) / 100
        # "Sense and Sensibility"
        may_be_a_title = len(pairs) > 1 and any(
            len({*side}) > 1
            and all(part.istitle() and " " not in part and not self._is_known(part) for part in side)
            for side in zip(*pairs, strict=True)
        )
        return score, Statement(
            tuple(statement.facts[0] for statement in statements),
            statements[0].frame,
            all(statement.sure for statement in statements) and not may_be_a_title,
            next((statement.doubt for statement in statements if statement.doubt), None),
        )

    def _fact(
        self, text: str, spans: Sequence[tuple[int, int]], typed: Sequence[str], named: Step
    ) -> tuple[Statement, bool]:
        """One fact, and whether its relation is one that was known or asked about."""
        choices = [
            [replace(m, start=start, end=end) for m in self._candidates(name)]
            for name, (start, end) in zip(typed, spans, strict=True)
        ]
        frames = [Frame(text, *sorted(pair, key=lambda m: m.start)) for pair in product(*choices)]
        fit = best_fit(self._schema, frames, self._expected)
        if fit and fit.frame.other:
            frame, fact = fit.frame, fit.path[0].triple(fit.frame.topic.name, fit.frame.other.name)
        else:
            head, tail = (next(m for m in c if m.likeness != Likeness.DOUBTFUL) for c in choices)
            frame = Frame(text, *sorted((head, tail), key=lambda m: m.start))
            fact = named.triple(head.name, tail.name)
        used = [next(m for m in c if m in (frame.topic, frame.other)) for c in choices]
        doubt = next(filter(None, map(_doubt, typed, used, choices)), None)
        everyday = all(_is_everyday(mention) for mention in used)
        sure = (fit is not None or not everyday) and all(m.likeness != Likeness.PRONOUN for m in used)
        return Statement((fact,), frame, sure and fact[0] != fact[2], doubt), fit is not None

    def _candidates(self, typed: str) -> list[Mention]:
        found = self._resolve(typed)[:4]
        if found and found[0].likeness >= Likeness.PRONOUN:
            return [mention for mention in found if mention.likeness == found[0].likeness]
        return [*found, Mention(typed, 0, 0, Likeness.NEW)]


def _is_quoted(text: str, typed: str) -> bool:
    return any(f"{left}{typed}{right}" in text for left, right in ("《》", '""', "“”"))


def _doubt(typed: str, used: Mention, choices: Sequence[Mention]) -> Doubt | None:
    names = tuple(m.name for m in choices if m.likeness == used.likeness)
    guessed = used.likeness in (Likeness.NEAR, Likeness.DOUBTFUL)
    return Doubt(typed, names) if guessed or (len(names) > 1 and used.likeness != Likeness.PRONOUN) else None


def _is_everyday(mention: Mention) -> bool:
    """Unknown, and just as likely a word of small talk as a name."""
    if mention.likeness != Likeness.NEW:
        return False
    if language_of(mention.name) == "zh":
        return len(segment(mention.name)) == 1 and not holds_proper_noun(mention.name)
    first_word = (
        mention.start == 0 and " " not in mention.name and singular(mention.name.lower()) in word_vectors()
    )
    return first_word or mention.name.islower()
