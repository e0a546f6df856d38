"""Weighs one relation, in one direction, against some of a frame's words.

It earns each word that its name explains and pays for each one left over. It also pays for what its name
holds that the sentence does not say, for running against the word order, and for the wrong kind of value.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import is_participle
from engine.knowledge.understanding.frame import HARD, Frame
from engine.knowledge.understanding.relation import Relation
from engine.knowledge.understanding.roles import name_is_head, prepositions_clash
from engine.knowledge.understanding.schema import Schema, Step, kind_of_value
from engine.knowledge.understanding.words import GUESS, SYNONYM, Word, match, words_of

# On the scale of one word explained.
BACKWARDS, SURELY_BACKWARDS = 0.4, 2.5
RIGHT_KIND, WRONG_KIND = 0.4, 1.5
UNSAID = 0.6  # for the whole of a relation's name
REPEATED = 0.3  # the share that a word earns for saying what another has said
_LITERALS = ("time", "number")
_AFTER_A_NOUN = ("的", "是", "有", "为", "在", "", ",")


class Cover(NamedTuple):
    score: float
    anchors: tuple[int, ...]  # the words explained
    evidence: float  # their worth, "where" and "when" aside
    left: float  # the cost of the others
    said: float  # the share of the relation's name that the words say
    sure: bool
    flawed: bool  # something rules it out


class Coverer:
    def __init__(self, schema: Schema, frame: Frame, target: str | None) -> None:
        self._schema, self._frame, self._target = schema, frame, target
        names = [mention.name for mention in (frame.topic, frame.other) if mention]
        self._in_names = {word.stem for name in names for word in words_of(name) if not word.chinese}
        self._matched: dict[Relation, list[tuple[float, Word | None]]] = {}
        self._wanted = kind_of_value(target) if target else frame.wanted

    def explains(self, relation: str, places: Sequence[int]) -> bool:
        return any(self._matches(name)[i][0] for name, _ in self._schema.names(relation) for i in places)

    def cover(self, step: Step, places: Sequence[int], last: bool = True, directed: bool = True) -> Cover:
        """Under the best of the relation's names. Only a path's `last` step must lead to the right kind."""
        kind = self._schema.kind(step)
        directed = directed and self._schema.kind(Step(step.relation)) not in _LITERALS  # the values tell
        covers = (
            self._cover(name, step.inverse == turned if directed else None, places, kind, last)
            for name, turned in self._schema.names(step.relation)
        )
        return max(covers, key=lambda cover: cover.score)

    def _matches(self, relation: Relation) -> list[tuple[float, Word | None]]:
        if relation not in self._matched:
            self._matched[relation] = [match(word, relation.content) for word in self._frame.words]
        return self._matched[relation]

    def _cover(
        self, relation: Relation, from_head: bool | None, places: Sequence[int], kind: str | None, last: bool
    ) -> Cover:
        frame, matches = self._frame, self._matches(relation)
        gains = {i: gain for i in places if (gain := frame.gains[i] * matches[i][0])}
        anchors = sorted(gains, key=lambda i: -gains[i])
        earned = sum(
            gains[i] * (REPEATED if self._repeats(relation, i, anchors[:n]) else 1)
            for n, i in enumerate(anchors)
        )
        evidence = sum(gain for i, gain in gains.items() if not frame.words[i].asks)
        left = sum(frame.costs[i] * max(0.0, 1 - matches[i][0] / GUESS) for i in places)
        said = self._said(relation, places, kind if last else None)
        directed = anchors and from_head is not None and not relation.tagged("both")
        backwards = self._backwards(relation, bool(from_head), anchors) if directed else 0.0
        agreement = self._agreement(relation, kind, said) if last else 0.0
        flawed = backwards > BACKWARDS or agreement <= -WRONG_KIND
        # X's father's father takes two steps.
        nouns = [frame.texts[i] for i in anchors if frame.costs[i] >= 1]
        flawed = flawed or (len(set(nouns)) < len(nouns) and relation.tagged("person"))
        flawed = flawed or any(self._is_crucial(i, anchors) for i in places if not matches[i][0])
        score = earned - left - UNSAID * (1 - said) - backwards + agreement
        sure = bool(anchors) and not flawed and self._suffices(evidence, left, said)
        return Cover(score, tuple(anchors), evidence, left, said, sure, flawed)

    def _suffices(self, evidence: float, left: float, said: float) -> bool:
        """Chinese leaves more over, since its unlisted words fall apart into characters."""
        if self._frame.chinese and evidence:
            return left <= max(0.6, 4 * said - 0.5)
        if evidence >= 0.5:
            return left < 0.7 and (said >= 0.45 or left < 0.2 or evidence >= 0.8)
        return left < 0.05 or (said > 0.6 and left < 0.5)

    def _repeats(self, relation: Relation, i: int, earlier: Sequence[int]) -> bool:
        words, matches = self._frame.words, self._matches(relation)
        if words[i].chinese and words[i].text in relation.plain:
            return any(words[i] is words[j] for j in earlier)
        same_doer = words[i].tagged("agent") and match(words[i], tuple(words[j] for j in earlier))[0] > 0
        return same_doer or any(matches[i][1] is matches[j][1] for j in earlier)

    def _is_crucial(self, i: int, anchors: Sequence[int]) -> bool:
        """A word that cannot be left over. In Chinese: X的老师的出生地, X的人口密度."""
        frame, word = self._frame, self._frame.words[i]
        if frame.costs[i] >= HARD:
            return True
        owned = frame.word(i - 1) == "的" or (
            i - 1 in anchors and i - 1 != frame.class_noun and word.text not in classes.VALUE_ENDINGS
        )
        is_noun = word.chinese and bool(word.senses) and frame.word(i + 1) in _AFTER_A_NOUN
        return owned and is_noun and frame.costs[i] >= 1 and i > frame.at

    def _said(self, relation: Relation, places: Sequence[int], kind: str | None) -> float:
        """A type in the relation's name is also said by a name or a value of that type."""
        words = tuple(self._frame.words[i] for i in places if self._frame.gains[i])
        wanted, total, said = self._wanted, 0.0, 0.0
        for word in relation.content:
            is_place = word.text in ("place", "location") and len(relation.content) > 1
            typed = word.kind == kind == wanted == "time" or (is_place and wanted in (None, "place"))
            weight = min(word.gain, 4 * word.cost) or 0.1
            total += weight
            said += weight * (
                1.0 if typed or word.stem in self._in_names else min(1.0, match(word, words)[0] / GUESS)
            )
        return said / (total or 1)

    def _backwards(self, relation: Relation, from_head: bool, anchors: Sequence[int]) -> float:
        frame, matches = self._frame, self._matches(relation)
        if any(matches[i][0] >= SYNONYM and prepositions_clash(frame, i, relation) for i in anchors):
            return SURELY_BACKWARDS
        i = min(anchors, key=lambda i: (frame.words[i].asks, matches[i][1] not in relation.said))
        partner = matches[i][1]
        assert partner is not None
        is_head, sure = name_is_head(frame, i, relation, partner)
        return 0.0 if is_head == from_head else SURELY_BACKWARDS if sure else BACKWARDS

    def _agreement(self, relation: Relation, kind: str | None, said: float) -> float:
        """Between the kind of value that the step leads to and the kind that the sentence gives or wants."""
        frame, wanted = self._frame, self._frame.wanted
        if self._target is not None:
            fitting = (self._wanted is not None) == (kind in _LITERALS)
            if kind is None and self._schema.graph.has_entity(self._target):
                return 0.0
            return 0.0 if fitting or (relation.form == "noun" and said == 1) else -WRONG_KIND
        if wanted is None or wanted == kind:
            return RIGHT_KIND * (wanted is not None)
        if wanted == "number":
            return -WRONG_KIND * (
                frame.measure is not None and kind != "time" and relation.tail_kind != "number"
            )
        if relation.form == "noun" and relation.plain in frame.text.lower():
            return 0.0
        wrong = {
            "time": True,
            "place": kind == "person"
            and any(map(is_participle, frame.texts)),  # but one works at an employer
            "person": kind == "place" and not frame.chinese,
        }
        return -WRONG_KIND if kind in _LITERALS or wrong[wanted] else -0.2 * (kind is not None)
