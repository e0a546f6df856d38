"""CML's matcher: the ways in which one clause can mean an action, cheapest first.

A reading picks nodes of the chart for the action's arguments, in any order, and compares the words left
over with the action's seeds. Whatever it cannot explain is a doubt, and a reading with a doubt is never
run without asking.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.commands import lexicon
from engine.commands.app import Function
from engine.commands.lexemes import Shape, Shapes
from engine.commands.placement import DOUBT, MISSING, Filled, Placer
from engine.commands.reduction import Chart, Node, Reducer
from engine.commands.seeds import MUTE, Profile
from engine.commands.vocabulary import Vocabulary
from engine.matching import Ranker

MARGIN = 0.12  # readings nearer than this in cost are rivals
UNANCHORED = 0.8


class Reading(NamedTuple):
    cost: float
    action: Function
    nodes: Mapping[str, Node]
    missing: tuple[str, ...]
    unexplained: tuple[int, ...]  # lexemes
    anchored: bool  # it has the action's verb, or another word that says as much
    doubtful: bool
    exact: bool  # word for word a seed, in any order
    veto: str | None  # the role of a word that forbids acting
    implied: Mapping[str, str]

    @property
    def sure(self) -> bool:
        return not (self.doubtful or self.missing)


class Reader:
    def __init__(
        self, profiles: Mapping[str, Profile], reducer: Reducer, ranker: Ranker[str], vocabulary: Vocabulary
    ) -> None:
        self._profiles, self._reducer, self._ranker, self._vocabulary = profiles, reducer, ranker, vocabulary

    def read(self, shapes: Shapes) -> list[Reading]:
        """The best reading and its near rivals."""
        return self.rank(shapes, self._profiles, MARGIN)

    def rank(self, shapes: Shapes, actions: Iterable[str], reach: float = 99.0) -> list[Reading]:
        chart = self._reducer.chart(shapes)
        placers = [Placer(self._profiles[name], shapes, chart, self._vocabulary) for name in actions]
        readings: list[Reading] = []
        limit = 99.0
        for bound, placer in sorted(
            ((placer.bound(), placer) for placer in placers), key=lambda pair: pair[0]
        ):
            for cost, doubt, filled in placer.placements() if bound < limit else ():
                if cost < limit:
                    readings.append(self._reading(placer, shapes, chart, cost, doubt, filled))
                    limit = min(limit, readings[-1].cost + reach)
        return sorted((reading for reading in readings if reading.cost < limit), key=lambda r: r.cost)

    def _reading(
        self, placer: Placer, shapes: Shapes, chart: Chart, cost: float, doubt: bool, filled: Filled
    ) -> Reading:
        profile, nodes = placer.profile, dict(filled)
        used = {index for node in nodes.values() for index in range(node.start, node.end)}
        left = [index for index in range(len(shapes)) if index not in used]
        unexplained = tuple(index for index in left if placer.skips[index] >= DOUBT)
        spoken = [shapes[index] for index in left if _counts(shapes[index], profile)]
        senses = {sense for shape in spoken for sense in self._vocabulary.senses.get(shape.word, ())}
        words = [placer.sense(shape.word) or shape.word for shape in spoken]
        if senses & lexicon.LIGHT_VERBS:  # "make the lamp red" is about its color
            senses |= {lexicon.root(name) for name in nodes}
        anchored = profile.is_anchored(senses, nodes.keys())
        bag = profile.bag(words, list(nodes))
        similarity = self._ranker.score(bag, profile.action.name)
        implied = profile.implied.get(bag, {})
        missing = tuple(name for name in profile.action.required if name not in nodes)
        cost += 1 - similarity + (0 if anchored else UNANCHORED) - MISSING * len(implied.keys() & missing)
        vetoes = (
            shapes[i].role
            for i in left
            if shapes[i].role in lexicon.VETOES and shapes[i].word not in profile.vetoes
        )
        veto = next(vetoes, None)
        doubtful = doubt or bool(unexplained) or not anchored or bool(veto)
        as_written = words == [shape.word for shape in spoken] and all(
            n.how != "text" for n in nodes.values()
        )
        return Reading(
            cost,
            profile.action,
            nodes,
            tuple(name for name in missing if name not in implied),
            unexplained,
            anchored,
            doubtful,
            similarity > 0.9999 and as_written and not doubtful,
            veto,
            implied,
        )


def _counts(shape: Shape, profile: Profile) -> bool:
    if shape.role == "filler":
        return shape.word in profile.words
    return bool(shape.word) and shape.role not in MUTE and shape.role != "pronoun"
