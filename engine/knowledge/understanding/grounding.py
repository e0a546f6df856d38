"""Finds the paths of one or two relations that explain the words around a name.

A question about something that the graph does not record then fits nothing, instead of the nearest thing.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.cover import RIGHT_KIND, Cover, Coverer
from engine.knowledge.understanding.frame import Frame
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.schema import Schema, Step, kind_of_value, leads_outward

Path = tuple[Step, ...]
SAMPLED = 8  # neighbours whose relations a second step may take
NAMED = 0.6  # the evidence that it takes for a step of a longer path

# On the scale of one word explained.
ABSENT, ABSENT_LATER = 0.6, 1.0  # the entity has no such fact; nor has the one that it leads to
CHANCE = 0.6  # more for each, times Schema.chance
SECOND_STEP, ODD_ORDER = 0.5, 0.3
TITLE = 0.6  # "the director Ang Lee" seldom asks for a step
LOCATED = 0.5  # "is in", for a relation such as `city`
SHARED = 1.0  # "the same director"


class Fit(NamedTuple):
    frame: Frame
    path: Path
    score: float
    sure: bool
    present: bool  # the entity has facts along the whole path
    said: float = 1.0  # the share of the last relation's name that the sentence says
    left: float = 0.0  # the cost of the words not explained
    learned: bool = False

    @property
    def exact(self) -> bool:
        return self.left < 0.4


class Grounder:
    def __init__(self, schema: Schema, frame: Frame, target: bool = False) -> None:
        """With `target`, the frame's other name is where the path should end."""
        self._schema, self._frame = schema, frame
        self._target = frame.other.name if target and frame.other else None
        self._coverer = Coverer(schema, frame, self._target)

    def fits(self, also: Sequence[str] = (), told: bool = False) -> Iterator[Fit]:
        """`also` names relations that the graph may not have yet. `told`: the frame is a statement."""
        frame, schema = self._frame, self._schema
        own = _once(schema.steps_of(frame.topic.name))
        ending = _once(step.reversed() for step in schema.steps_of(self._target)) if self._target else []
        names = filter(
            self._is_spoken_of, [*also, *schema.suggested_by(frame.words[i] for i in frame.counted)]
        )
        others = [Step(name, inverse) for name in names for inverse in (False, True)]
        for step in dict.fromkeys([*own, *ending, *others, *map(Step, also)]):
            cover = self._coverer.cover(step, frame.counted)
            here, there = step in own, step in ending
            absent = 1 - (here if self._target is None else 0.4 * here + 0.6 * there)
            score = cover.score - absent * (ABSENT + CHANCE * schema.chance)
            borne_out = here or there or step.relation in also
            if (there or step.relation in also) and frame.only_locates and leads_outward(step):
                yield Fit(
                    frame, (step,), max(score, LOCATED - absent * ABSENT), True, here, max(cover.said, 0.1)
                )
                continue
            if not borne_out and all(frame.texts[i] in classes.PREPOSITIONS for i in cover.anchors):
                continue
            only_a_value = own == [step] and step.inverse and frame.class_noun is not None
            sure = cover.sure and (borne_out or self._stands_alone(step, cover, bool(own)))
            sure = sure and (bool(own) or told or self._is_unmistakable(step, cover, others))
            sure = sure or ((there or only_a_value) and self._is_bare(cover))
            yield Fit(frame, (step,), score, sure, here, cover.said, cover.left)
            if here and cover.evidence >= NAMED:
                yield from self._round_trip(step)
                yield from self._continued(step, others)

    def _is_spoken_of(self, relation: str) -> bool:
        return self._coverer.explains(relation, self._frame.counted)

    def _stands_alone(self, step: Step, cover: Cover, known_entity: bool) -> bool:
        """Whether the words are enough, where the entity has no fact of this relation to bear them out."""
        chinese = self._frame.chinese
        if step.inverse and self._schema.kind(step.reversed()) in ("time", "number"):
            return kind_of_value(self._frame.topic.name) is not None
        if relation_named(step.relation).plain.isascii() == chinese and self._schema.has_names_in(chinese):
            return False
        return cover.said > 0.9 or (cover.left < 0.1 and known_entity)

    def _is_unmistakable(self, step: Step, cover: Cover, others: Sequence[Step]) -> bool:
        """A new name has no facts to tell "citizen of" from `country`, so the words alone must."""
        frame = self._frame
        named = relation_named(step.relation).content
        plain = any(
            frame.words[i].stem == word.stem or next(iter(word.senses), None) in frame.words[i].senses
            for i in cover.anchors
            for word in named
        )
        rest = [
            i
            for i in frame.counted
            if i not in cover.anchors and frame.gains[i] > NAMED and not frame.is_apposition(i)
        ]
        return (
            plain
            and not any(map(frame.is_verb, rest))
            and not any(self._coverer.explains(other.relation, rest) for other in others)
        )

    def _is_bare(self, cover: Cover) -> bool:
        """Some need no word for the relation: "Is Heat a thriller?", "Which countries use the euro?"."""
        telling = cover.evidence or self._frame.has_verb or classes.PREPOSITIONS & set(self._frame.texts)
        return not (telling or cover.flawed) and cover.left <= 0.3

    def _round_trip(self, step: Step) -> Iterator[Fit]:
        frame, relation = self._frame, relation_named(step.relation)
        said = set(frame.texts) - {word.text for word in relation.words}
        together = said & classes.TOGETHERNESS and step.inverse != relation.doer_is_head
        if (said & classes.SAMENESS or together) and not relation.tagged("both"):
            cover = self._coverer.cover(
                step, frame.counted, last=False, directed=not relation.tagged("agent")
            )
            score = cover.score + SHARED + RIGHT_KIND
            yield Fit(frame, (step, step.reversed()), score, cover.sure, True, cover.said, cover.left)

    def _continued(self, first: Step, others: Sequence[Step]) -> Iterator[Fit]:
        """The words nearest to the name go to the first step, and the rest to the second."""
        frame, schema = self._frame, self._schema
        if sum(frame.gains[i] >= 0.4 for i in frame.counted) < 2:
            return
        middles = schema.ends(frame.topic.name, first, SAMPLED)
        own = _once(step for middle in middles for step in schema.steps_of(middle))
        seconds = dict.fromkeys([*(step for step in own if self._is_spoken_of(step.relation)), *others])
        for inner, rest, doubt in self._splits(first):
            for second in seconds:
                outer = self._coverer.cover(second, rest)
                if outer.anchors and self._are_two(first, second, inner, outer):
                    absence = (second not in own) * (ABSENT_LATER + CHANCE * schema.chance)
                    score, left = (
                        inner.score + outer.score - SECOND_STEP - doubt - absence,
                        inner.left + outer.left,
                    )
                    sure = inner.sure and outer.sure and left < 1
                    yield Fit(frame, (first, second), score, sure, second in own, outer.said, left)

    def _splits(self, first: Step) -> Iterator[tuple[Cover, list[int], float]]:
        for odd, order in enumerate(map(list, dict.fromkeys(map(tuple, self._frame.orders)))):
            for split in range(1, len(order)):
                if self._coverer.explains(first.relation, order[split - 1 : split]):
                    inner = self._coverer.cover(first, order[:split], last=False)
                    titled = all(map(self._frame.is_apposition, inner.anchors))
                    if inner.evidence >= NAMED:
                        yield inner, order[split:], odd * ODD_ORDER + titled * TITLE

    def _are_two(self, first: Step, second: Step, inner: Cover, outer: Cover) -> bool:
        """Whether the words speak of two steps, and not twice of one, as "the language spoken" does."""
        frame, relation = self._frame, relation_named(first.relation)
        if outer.anchors == (frame.class_noun,) and relation_named(second.relation).form == "active":
            return False  # "which company" does not ask whom it `works for`
        if first.relation != second.relation:
            owned = frame.word(frame.at + 1) in ("'s", "的") or frame.word(frame.at - 1) == "of"
            return owned or outer.evidence >= NAMED
        if outer.evidence < NAMED or min(abs(i - j) for i in inner.anchors for j in outer.anchors) == 1:
            return False
        if first == second:
            return not any(map(frame.is_verb, inner.anchors[:1])) and (
                relation.tagged("person") or not frame.is_verb(outer.anchors[0])
            )
        return relation.tagged("agent") and not frame.wanted == "person" == self._schema.kind(first)


def _once(steps: Iterable[Step]) -> list[Step]:
    """A relation that holds both ways counts once, forwards."""
    forwards = (
        Step(step.relation) if relation_named(step.relation).tagged("both") else step for step in steps
    )
    return list(dict.fromkeys(forwards))
