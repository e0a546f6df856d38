"""Reads a plain statement as facts, even where both its names and its relation are new.

The shared matcher finds the edges of the names. The relation is then a known one that the words fit, or else
a new one named by those words.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from pathlib import Path

import yaml

from engine.knowledge.inference import Triple
from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import is_participle, is_past, singular, verb_of, with_s
from engine.knowledge.understanding.frame import Frame
from engine.knowledge.understanding.grounding import Fit, Grounder
from engine.knowledge.understanding.linker import Likeness, Mention
from engine.knowledge.understanding.meanings import Doubt
from engine.knowledge.understanding.new_names import could_be_name, is_proper, is_reference
from engine.knowledge.understanding.relation import Relation, names_doer, relation_named
from engine.knowledge.understanding.schema import Schema, Step, kind_of_value, leads_outward
from engine.knowledge.understanding.vocabulary import ARTICLES, PREPOSITIONS
from engine.knowledge.understanding.words import match, words_of
from engine.matching import Match, Matcher
from engine.matching.vectors import word_vectors
from engine.text.language import language_of
from engine.text.segment import holds_proper_noun, segment

Resolve = Callable[[str], list[Mention]]
MAX_SHAPES = 12  # readings of one sentence that are weighed
MAX_FACTS = 20
_MARKS = "$£€¥+#%°@=<>/"
_LIST = re.compile(r",? and |, (?!\d{4}\b)|[、和]")


@dataclass(frozen=True)
class Statement:
    facts: tuple[Triple, ...]
    frame: Frame
    sure: bool  # else it is to be confirmed
    doubt: Doubt | None = None


@cache
def _shapes() -> Matcher[str]:
    matcher: Matcher[str] = Matcher()
    for shape in yaml.safe_load(Path(__file__).with_name("statements.yaml").read_bytes()):
        for pattern in shape["patterns"]:
            matcher.add(pattern, shape["relation"])
    return matcher


class StatementReader:
    def __init__(self, schema: Schema, resolve: Resolve, expected: Sequence[str] = ()) -> None:
        """`expected` are the relations that the bot has just asked about, known or not."""
        self._schema, self._resolve, self._expected = schema, cache(resolve), expected

    def read(self, text: str) -> Statement | None:
        matches = _shapes().match(text, partial(self._accepts, text))[:MAX_SHAPES]
        found = [scored for shape in matches if (scored := self._statement(text, shape))]
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def _accepts(self, text: str, slot: str, typed: str) -> bool:
        if slot not in ("head", "tail"):
            return _KINDS[slot](typed)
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

    def _statement(self, text: str, shape: Match[str]) -> tuple[float, Statement] | None:
        spans = [_with_own_marks(text, *shape.spans[slot]) for slot in ("head", "tail")]
        pairs = list(product(*(self._parts(text, text[start:end]) for start, end in spans)))[:MAX_FACTS]
        name = _relation_name(shape.meaning.format(**shape.slots), "verb" in shape.slots)
        # A Chinese verb such as 导演 names a relation as a noun, which runs the other way.
        turned = "verb" in shape.slots and not name.isascii() and relation_named(name).form == "noun"
        named = Step(self._schema.spelt(name) or name, turned)
        statements, fitted = zip(*(self._fact(text, spans, pair, named) for pair in pairs), strict=True)
        if not name and not all(fitted):
            return None
        known = sum(self._is_known(name) + is_proper(name) / 2 for name in pairs[0])
        score = known + 2 * fitted[0] + shape.literals / 4 + len(shape.slots.get("verb", "")) / 100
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
        fits = [
            fit
            for f in frames
            for fit in Grounder(self._schema, f, target=True).fits(self._expected, told=True)
        ]
        fit = max(filter(self._may_store, fits), key=self._merit, default=None)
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

    def _may_store(self, fit: Fit) -> bool:
        """Words that name a relation loosely will do only where its facts show the names to belong."""
        frame, step = fit.frame, fit.path[0]
        if not fit.sure or len(fit.path) > 1 or frame.other is None:
            return False
        head, tail = (frame.other, frame.topic) if step.inverse else (frame.topic, frame.other)
        forward, relation = Step(step.relation), relation_named(step.relation)
        belongs = {
            m: bool(self._schema.ends(m.name, way, 1))
            for m, way in ((head, forward), (tail, forward.reversed()))
        }
        if any(mention.likeness == Likeness.DOUBTFUL and not held for mention, held in belongs.items()):
            return False
        if step.relation in self._expected:
            return fit.said > 0
        fitting = belongs[tail] or (kind_of_value(tail.name) or "") == self._schema.kind(forward)
        named = fit.said > 0.9 and (belongs[head] or _says_plainly(frame, relation))
        if not any(frame.gains[i] > 0.4 for i in frame.counted if match(frame.words[i], relation.content)[0]):
            placed = frame.only_locates or "in" in frame.texts  # nothing but "is in", or "is a"
            return (
                (fitting or (placed and fit.said > 0.9))
                and relation.form != "role"
                and placed == (self._schema.kind(forward) == "place")
            )
        return fit.exact and (fitting or named)

    def _merit(self, fit: Fit) -> float:
        mentions = [m for m in (fit.frame.topic, fit.frame.other) if m]
        known = sum(m.likeness >= Likeness.NEAR for m in mentions)
        literal = {word.stem for word in relation_named(fit.path[0].relation).said} <= {
            word.stem for word in fit.frame.words
        }
        taken = fit.present and leads_outward(fit.path[0])  # it is in a country already, so this is its city
        taken = taken and not self._schema.ends(mentions[-1].name, fit.path[0].reversed(), 1)
        return fit.score + known + literal - taken + 1.5 * (fit.path[0].relation in self._expected)


def _is_quoted(text: str, typed: str) -> bool:
    return any(f"{left}{typed}{right}" in text for left, right in ("《》", '""', "“”"))


def _says_plainly(frame: Frame, relation: Relation) -> bool:
    """By the relation's own words, or by words whose first meaning is theirs, in the same language."""
    said = [frame.words[i] for i in frame.counted if frame.gains[i]]
    return any(
        word.chinese == named.chinese
        and (word.stem == named.stem or next(iter(word.senses), None) in named.senses)
        for word, named in product(said, relation.said)
    )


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
