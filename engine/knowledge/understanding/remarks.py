"""Reads what users say about themselves: by a distillation pattern, or else as one private fact."""

import re
from collections.abc import Iterable
from functools import cache

from engine.knowledge.inference import Triple
from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.distillation import ME, Rule, best_match, filled
from engine.knowledge.understanding.linker import Likeness, Mention
from engine.knowledge.understanding.meanings import Belief, Reading
from engine.knowledge.understanding.new_names import could_be_name, is_proper
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Schema, Step
from engine.knowledge.understanding.statements import Resolve, StatementReader
from engine.knowledge.understanding.words import words_of
from engine.matching import Match, Matcher
from engine.matching.vectors import word_vectors
from engine.text.language import language_of

_STAND_IN = "Xself"
_FIRST_PERSON = (
    ("my ", "{}'s "),
    ("i am ", "{} is "),
    ("i'm ", "{} is "),
    ("i have ", "{} has "),
    ("i ", "{} "),
    ("我", "{}"),
)


class RemarkReader:
    def __init__(self, schema: Schema, rules: Matcher[Rule], me: str) -> None:
        self._schema, self._rules, self._me = schema, rules, me

    def read(self, text: str, resolve: Resolve) -> Reading | None:
        @cache
        def known(typed: str) -> str | None:
            return next((m.name for m in resolve(typed) if m.likeness >= Likeness.VARIANT), None)

        def is_name(typed: str) -> bool:
            if language_of(typed) == "zh":  # no spaces: a name must reach the end of its clause
                ends = re.search(rf"{re.escape(typed)}(\W|$|[的了玩]|旅游)", text)
                return bool(known(typed) or (ends and could_be_name(typed)))
            return bool(known(typed)) or (could_be_name(typed) and (is_proper(typed) or text.islower()))

        if match := best_match(self._rules, text, is_name):
            values = {slot: known(typed) or typed for slot, typed in match.slots.items()}
            return self._distilled(
                match, values | {"me": self._me}, careless=text.islower() and text.isascii()
            )
        return self._own_statement(text, resolve)

    def _distilled(self, match: Match[Rule], values: dict[str, str], careless: bool) -> Reading:
        """Typed without capitals, "stayed in bed" looks like a hotel too, so its facts are only beliefs."""
        implied: list[Triple] = []
        private: list[Triple] = []
        beliefs: list[Belief] = []
        for rule in match.meaning.facts:
            head, relation, tail = self._filled(rule, values)
            if head and relation and tail:
                (private if ME in rule else implied).append((head, relation, tail))
        if not self._suits(match.slots.values(), implied):
            return Reading("statement", private=tuple(private))
        for rule in match.meaning.beliefs:
            head, relation, tail = self._filled(rule, values)
            if head and relation and not self._is_settled(head, relation, tail):
                beliefs.append(Belief(head, relation, tail))
        if careless:
            implied, beliefs = [], [*(Belief(*fact) for fact in implied), *beliefs]
        return Reading("statement", (), tuple(implied), tuple(private), tuple(beliefs))

    def _suits(self, names: Iterable[str], implied: list[Triple]) -> bool:
        """What a pattern implies of a hotel or a sight is not so of "Aunt Hilda", nor of Paris."""
        classed = [
            (head, noun) for head, relation, noun in implied if relation_named(relation).form == "class"
        ]
        someone = any(word.tagged("person") for name in names for word in words_of(name))
        return not (someone or any(self._is_something_else(*pair) for pair in classed))

    def _filled(self, triple: Triple, values: dict[str, str]) -> tuple[str | None, str | None, str | None]:
        head, relation, tail = (filled(term, values) for term in triple)
        return head, relation and self._known_as(relation), tail

    def _known_as(self, name: str) -> str:
        """The graph's own name for a pattern's relation: `address` for `has-address`."""
        wanted = relation_named(name)
        for known in self._schema.suggested_by(wanted.words):
            other = relation_named(known)
            if (
                (other.form, other.phrase) == (wanted.form, wanted.phrase)
                and not other.tail_noun
                and known.isascii() == name.isascii()
            ):
                return known
        return name

    def _is_something_else(self, name: str, noun: str) -> bool:
        """Whether the "hotel" of "I stayed in Paris" is a place that hotels are in."""
        for step in self._schema.steps_of(name):
            if self._schema.kind(step) == "place" and (
                step.inverse or relation_named(step.relation).form == "role"
            ):
                return True
            if step.inverse and self._schema.kind(step.reversed()) == "place":
                return True
        vectors, word = word_vectors(), name.lower()
        if word not in vectors or noun not in vectors or words_of(noun)[0].kind == "place":
            return False
        likeness = [
            float(vectors.of_word(word) @ vectors.of_word(other)) for other in (noun, "city", "country")
        ]
        return max(likeness[1:]) > max(0.45, likeness[0] + 0.1)

    def _is_settled(self, head: str, relation: str, tail: str | None) -> bool:
        if tail is not None:
            return bool(self._schema.graph.link(head, tail))
        steps = self._schema.steps_of(head)
        if any(word.text in ("located", "位于") for word in relation_named(relation).words):
            return any(
                "place" in (self._schema.kind(step), self._schema.kind(step.reversed())) for step in steps
            )
        return Step(relation) in steps

    def _own_statement(self, text: str, resolve: Resolve) -> Reading | None:
        """Reads "I was born in Oslo" as it would "Ann was born in Oslo"."""
        opening = next(((a, b) for a, b in _FIRST_PERSON if text.lower().startswith(a)), None)
        if opening is None or any(m.likeness >= Likeness.VARIANT for m in resolve(text.split("的")[0])):
            return None

        def with_me(typed: str) -> list[Mention]:
            return [Mention(self._me, 0, 0, Likeness.EXACT)] if typed == _STAND_IN else resolve(typed)

        rest = text[len(opening[0]) :]
        statement = StatementReader(self._schema, with_me).read(opening[1].format(_STAND_IN) + rest)
        if statement is None or not all(self._me in fact[::2] for fact in statement.facts):
            return None
        chatter = {word.text for word in statement.frame.words} & (classes.OPINIONS | {"need", "mean", "see"})
        return None if chatter else Reading("statement", private=statement.facts)
