"""Finds the path of one or two relations that best explains the words around a name.

A path earns each word that its relations' names explain and pays for each one left over, so a question
about something the graph does not record fits nothing, instead of fitting the nearest thing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import is_participle
from engine.knowledge.understanding.frame import HARD, Frame
from engine.knowledge.understanding.relation import Relation, relation_named
from engine.knowledge.understanding.roles import name_is_head, prepositions_clash
from engine.knowledge.understanding.schema import Schema, Step, kind_of_value
from engine.knowledge.understanding.words import GUESS, SYNONYM, Word, match, words_of

Path = tuple[Step, ...]
_PLACE = ("place", "location")
SAMPLED = 8  # neighbours whose relations a second step may take

# What is added to, or taken from, the worth of the words explained.
ABSENT, ABSENT_LATER = 0.6, 1.0  # the entity has no such fact; nor has the one it leads to
CHANCE = 0.6  # more for each, times Schema.chance
SECOND_STEP, ODD_ORDER = 0.5, 0.3
BACKWARDS, SURELY_BACKWARDS = 0.4, 2.5
RIGHT_KIND, WRONG_KIND = 0.4, 1.5
UNSAID = 0.6  # for the whole of a relation's name
SHARED = 1.0  # "the same director"


@dataclass(frozen=True)
class Fit:
    frame: Frame
    path: Path
    score: float
    sure: bool
    present: bool  # the entity has facts along the whole path
    said: float = 1.0  # the share of the last relation's name that the sentence says
    exact: bool = False  # no word of weight is left over


@dataclass(frozen=True)
class _Cover:
    """One step against some of the frame's words."""

    score: float
    evidence: float  # from words other than "where" and "when"
    left: float  # the cost of the words not explained
    said: float
    flawed: bool
    anchors: tuple[int, ...]  # the words explained


class Grounder:
    def __init__(self, schema: Schema, frame: Frame, target: bool = False) -> None:
        """With `target`, the frame's other name is where the path should end."""
        self.schema, self.frame = schema, frame
        self.target = frame.other.name if target and frame.other else None
        names = [mention.name for mention in (frame.topic, frame.other) if mention]
        self._in_names = {word.stem for name in names for word in words_of(name) if not word.chinese}
        self._matches = cache(lambda relation: [match(word, relation.content) for word in frame.words])

    def fits(self, also: Sequence[str] = ()) -> Iterator[Fit]:
        """`also` names relations that the graph does not have yet."""
        frame, schema = self.frame, self.schema
        own = self._both_ways(schema.steps_of(frame.topic.name))
        ending = self._both_ways([step.reversed() for step in schema.steps_of(self.target or "")])
        names = [*also, *schema.suggested_by(frame.words[i] for i in frame.counted)]
        others = [Step(name, inverse) for name in names if self._touches(name) for inverse in (False, True)]
        for step in dict.fromkeys([*own, *ending, *others]):
            cover = self._cover(step, frame.counted, last=True)
            here, there = step in own, step in ending
            absent = 1 - (here if self.target is None else 0.4 * here + 0.6 * there)
            score = cover.score - absent * (ABSENT + CHANCE * schema.chance)
            plausible = here or there or step.relation in also or self._stands_alone(step, cover, bool(own))
            only_a_value = own == [step] and step.inverse and frame.class_noun is not None
            sure = (plausible and self._is_sure(cover)) or ((there or only_a_value) and self._is_bare(cover))
            yield Fit(frame, (step,), score, sure, here, cover.said, cover.left < 0.4)
            if here and cover.evidence >= 0.6:
                yield from self._round_trip(step, cover)
                yield from self._continued(step, others)

    def _stands_alone(self, step: Step, cover: _Cover, known_entity: bool) -> bool:
        """Whether the words are enough, where the entity has no fact of this relation to bear them out."""
        if step.inverse and self.schema.kind(step.reversed()) in ("time", "number"):
            return kind_of_value(self.frame.topic.name) is not None
        foreign = relation_named(step.relation).plain.isascii() == self.frame.chinese
        return not (foreign and self.schema.has_names_in(self.frame.chinese)) and (
            cover.said > 0.9 or (cover.left < 0.1 and known_entity)
        )

    def _is_bare(self, cover: _Cover) -> bool:
        """Some need no word for the relation: "Is Heat a thriller?", "Which countries use the euro?"."""
        telling = cover.evidence or self.frame.has_verb or classes.PREPOSITIONS & set(self.frame.texts)
        return not (telling or cover.flawed) and cover.left <= 0.3

    def _round_trip(self, step: Step, cover: _Cover) -> Iterator[Fit]:
        relation = relation_named(step.relation)
        said = set(self.frame.texts) - {word.text for word in relation.words}
        together = said & classes.TOGETHERNESS and step.inverse != relation.doer_is_head
        if (said & classes.SAMENESS or together) and not relation.tagged("both"):
            cover = self._cover(step, self.frame.counted, last=False, directed=not relation.tagged("agent"))
            score = cover.score + SHARED + RIGHT_KIND
            yield Fit(self.frame, (step, step.reversed()), score, self._is_sure(cover), present=True)

    def _continued(self, first: Step, others: Sequence[Step]) -> Iterator[Fit]:
        frame = self.frame
        if sum(frame.gains[i] >= 0.4 for i in frame.counted) < 2:
            return
        middles = self.schema.ends(frame.topic.name, first, SAMPLED)
        own = self._both_ways([step for middle in middles for step in self.schema.steps_of(middle)])
        for odd, order in enumerate(frame.orders[: 1 + (frame.orders[0] != frame.orders[1])]):
            for split in range(1, len(order)):
                if not self._matches_any(first.relation, order[split - 1]):
                    continue
                inner = self._cover(first, order[:split], last=False)
                if inner.evidence < 0.6:
                    continue
                described = all(map(frame.is_apposition, inner.anchors))
                for second in dict.fromkeys(
                    [*filter(lambda step: self._touches(step.relation), own), *others]
                ):
                    outer = self._cover(second, order[split:], last=True)
                    if outer.anchors and self._are_two(first, second, inner, outer):
                        score = inner.score + outer.score - SECOND_STEP - odd * ODD_ORDER - 0.6 * described
                        score -= (second not in own) * (ABSENT_LATER + CHANCE * self.schema.chance)
                        sure = self._is_sure(inner) and self._is_sure(outer) and inner.left + outer.left < 1
                        yield Fit(
                            frame,
                            (first, second),
                            score,
                            sure,
                            second in own,
                            outer.said,
                            inner.left + outer.left < 0.4,
                        )

    def _are_two(self, first: Step, second: Step, inner: _Cover, outer: _Cover) -> bool:
        """Whether the words speak of two steps, and not twice of one, as "the language spoken" does."""
        if first.relation != second.relation:
            return (
                outer.evidence >= 0.6
                or self.frame.word(self.frame.at + 1) in ("'s", "的")
                or self.frame.word(self.frame.at - 1) == "of"
            )
        apart = min(abs(i - j) for i in inner.anchors for j in outer.anchors) > 1
        relation = relation_named(first.relation)
        if first == second:
            return (
                apart
                and outer.evidence >= 0.8
                and (relation.form in ("noun", "role") or relation.tagged("person"))
            )
        wants_the_doer = self.frame.wanted == "person" == self.schema.kind(first)
        return apart and outer.evidence >= 0.6 and relation.tagged("agent") and not wants_the_doer

    def _is_sure(self, cover: _Cover) -> bool:
        if cover.flawed:
            return False
        if self.frame.chinese and cover.evidence:
            return cover.left <= 4 * cover.said - 0.5 or cover.left <= 0.6
        if cover.evidence >= 0.5:
            return cover.left < 0.7 and (cover.said >= 0.45 or cover.left < 0.2 or cover.evidence >= 0.8)
        return bool(cover.anchors) and (cover.left < 0.05 or (cover.said > 0.6 and cover.left < 0.5))

    def _cover(self, step: Step, places: Sequence[int], last: bool, directed: bool = True) -> _Cover:
        covers = (
            self._cover_by(relation, step.inverse == turned, step, places, last, directed)
            for relation, turned in self.schema.names(step.relation)
        )
        return max(covers, key=lambda cover: cover.score)

    def _cover_by(
        self,
        relation: Relation,
        from_head: bool,
        step: Step,
        places: Sequence[int],
        last: bool,
        directed: bool,
    ) -> _Cover:
        frame, matches = self.frame, self._matches(relation)
        score = evidence = left = 0.0
        anchors: list[int] = []
        used: set[Word | None] = set()
        flawed = False
        for i in sorted(places, key=lambda i: -frame.gains[i] * matches[i][0]):
            likeness, partner = matches[i]
            gain = frame.gains[i] * likeness
            left += frame.costs[i] * max(0.0, 1 - likeness / GUESS)
            flawed |= frame.costs[i] >= HARD and not likeness
            if gain:
                twin = partner in used or any(
                    frame.words[i].tagged("agent") and match(frame.words[i], (frame.words[j],))[0]
                    for j in anchors
                )
                repeats = twin and not (frame.words[i].chinese and frame.texts[i] in relation.plain)
                score += gain * (0.3 if repeats else 1)
                evidence += 0 if frame.words[i].asks else gain
                anchors.append(i)
                used.add(partner)
        flawed |= frame.chinese and self._hides_a_step(places, anchors)
        kind = self.schema.kind(step)
        said = self._said(
            relation, tuple(frame.words[i] for i in places if frame.gains[i]), kind if last else None
        )
        if anchors and directed and not relation.tagged("both"):
            penalty = self._misdirection(relation, from_head, anchors)
            score, flawed = score - penalty, flawed or penalty > BACKWARDS
        if last:
            agreement = self._agreement(relation, kind, said)
            score, flawed = score + agreement, flawed or agreement <= -WRONG_KIND
        return _Cover(score - left - UNSAID * (1 - said), evidence, left, said, flawed, tuple(anchors))

    def _hides_a_step(self, places: Sequence[int], anchors: Sequence[int]) -> bool:
        """In Chinese loose words are borne, but not one that the question is about: X的老师的出生地, X的人口密度."""
        frame = self.frame
        for i in set(places) - set(anchors):
            if frame.costs[i] >= 1 and frame.words[i].senses and i > frame.at:
                owned = frame.word(i - 1) == "的" or (
                    i - 1 in anchors and frame.texts[i] not in classes.VALUE_ENDINGS
                )
                if owned and frame.word(i + 1) in ("的", "是", "有", "为", "在", "", ","):
                    return True
        return False

    def _said(self, relation: Relation, words: tuple[Word, ...], kind: str | None) -> float:
        """A type in the relation's name is also said by a name or a value of that type."""
        frame = self.frame
        wanted = kind_of_value(self.target) if self.target else frame.wanted
        total = said = 0.0
        for word in relation.content:
            typed = (
                (word.kind == kind == wanted == "time")
                or (word.text in _PLACE and len(relation.content) > 1 and wanted in (None, "place"))
                or word.stem in self._in_names
            )
            weight = min(word.gain, 4 * word.cost) or 0.1
            total += weight
            said += weight * (1.0 if typed else min(1.0, match(word, words)[0] / GUESS))
        return said / (total or 1)

    def _misdirection(self, relation: Relation, from_head: bool, anchors: Sequence[int]) -> float:
        frame, matches = self.frame, self._matches(relation)
        if any(matches[i][0] >= SYNONYM and prepositions_clash(frame, i, relation) for i in anchors):
            return SURELY_BACKWARDS
        i = max(
            anchors,
            key=lambda i: (
                not frame.words[i].asks,
                matches[i][1] in relation.said,
                frame.gains[i] * matches[i][0],
            ),
        )
        partner = matches[i][1]
        assert partner is not None
        is_head, sure = name_is_head(frame, i, relation, partner)
        return 0.0 if is_head == from_head else SURELY_BACKWARDS if sure else BACKWARDS

    def _agreement(self, relation: Relation, kind: str | None, said: float) -> float:
        """Between the kind of value that the step leads to and the kind that the sentence wants or gives."""
        if self.target is not None:
            given = kind_of_value(self.target)
            if self.schema.steps_of(self.target) and not given:
                return -WRONG_KIND * (kind in ("time", "number") and relation.form != "noun")
            fitting = bool(given) == (kind in ("time", "number")) or (kind is None and not given)
            return (
                0.0
                if fitting or (relation.form == "noun" and said == 1 and kind != "person")
                else -WRONG_KIND
            )
        wanted = self.frame.wanted
        if wanted is None or wanted == kind:
            return RIGHT_KIND * (wanted is not None)
        if wanted == "number":
            return -WRONG_KIND * (
                self.frame.measure is not None and kind != "time" and not relation.tagged("number")
            )
        if relation.form == "noun" and relation.plain in self.frame.text.lower():
            return 0.0
        passive = any(map(is_participle, self.frame.texts))
        wrong = (
            wanted == "time"
            or kind in ("time", "number")
            or (wanted == "place" and kind == "person" and passive)
            or (wanted == "person" and kind == "place" and not self.frame.chinese)
        )
        return -WRONG_KIND if wrong else -0.2 * (kind is not None)

    def _touches(self, relation: str) -> bool:
        return any(self._matches_any(relation, i) for i in self.frame.counted)

    def _matches_any(self, relation: str, i: int) -> bool:
        return any(self._matches(named)[i][0] for named, _ in self.schema.names(relation))

    @staticmethod
    def _both_ways(steps: Sequence[Step]) -> list[Step]:
        """A relation that holds both ways counts once, forwards."""
        forwards = (Step(s.relation) if relation_named(s.relation).tagged("both") else s for s in steps)
        return list(dict.fromkeys(forwards))
