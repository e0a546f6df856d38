"""CML's matcher: the ways in which one clause can mean an action, cheapest first.

A reading picks nodes of the chart for the action's arguments, in any order, and compares the words left
over with the action's seeds. Whatever it cannot explain is a doubt, and a reading with a doubt is never
run without asking.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter, itemgetter

from engine.commands.app import Function
from engine.commands.parsing import lexicon
from engine.commands.parsing.context import DOUBT, MARGIN, MISSING, Context
from engine.commands.parsing.lexemes import Shape, Shapes
from engine.commands.parsing.placement import least_cost, placements
from engine.commands.parsing.reduction import Chart, Node
from engine.commands.parsing.seeds import MUTE, Profile
from engine.commands.parsing.vocabulary import Vocabulary
from engine.matching import Ranker

UNANCHORED = 0.8
SKIPPING = 0.5


@dataclass(slots=True)
class Reading:
    """Sentences of one shape share their readings, so one is never changed."""

    cost: float
    action: Function
    nodes: Mapping[str, Node]
    implied: Mapping[str, str]
    exact: bool  # word for word a seed, in any order
    verbatim: bool  # found with no search, so it may have rivals that were not looked for
    missing: tuple[str, ...] = ()
    unexplained: tuple[int, ...] = ()  # lexemes
    anchored: bool = True  # it has the action's verb, or another word that says as much
    doubtful: bool = False
    veto: str | None = None  # the role of a word that forbids acting
    guessed: bool = False  # unknown words were taken for an object's text, which holds only if there is one

    @property
    def sure(self) -> bool:
        return not (self.doubtful or self.missing)


class Reader:
    def __init__(self, profiles: Mapping[str, Profile], ranker: Ranker, vocabulary: Vocabulary) -> None:
        self._profiles, self._ranker, self._vocabulary = profiles, ranker, vocabulary

    def read(self, shapes: Shapes, chart: Chart) -> list[Reading]:
        """The best reading and its near rivals. A search that admits no doubt is short, so it goes first."""
        plain = self.rank(shapes, chart, self._suspects(shapes, chart), MARGIN, DOUBT)
        if plain and plain[0].cost + MARGIN <= DOUBT:
            return plain
        return self.rank(shapes, chart, self._profiles, MARGIN)

    def rank(
        self, shapes: Shapes, chart: Chart, actions: Iterable[str], reach: float, limit: float = math.inf
    ) -> list[Reading]:
        """The readings that cost less than `limit`, and are within `reach` of the best."""
        contexts = [Context(self._profiles[name], shapes, chart, self._vocabulary) for name in actions]
        readings = []
        for bound, context in sorted([(least_cost(c), c) for c in contexts], key=itemgetter(0)):
            required = context.profile.action.required
            for cost, doubt, nodes in placements(context, limit) if bound < limit else ():
                missing = tuple([name for name in required if name not in nodes])
                if cost + (0 if context.profile.implied else MISSING * len(missing)) < limit:
                    readings.append(self._reading(context, cost, doubt, nodes, missing))
                    limit = min(limit, readings[-1].cost + reach)
        return sorted([reading for reading in readings if reading.cost < limit], key=attrgetter("cost"))

    def _suspects(self, shapes: Shapes, chart: Chart) -> Iterable[str]:
        """The actions that could explain every word that lies in no node."""
        profiles, reach = self._profiles, 0
        for index, shape in enumerate(shapes):
            if chart[index]:
                reach = max(reach, chart[index][-1].end)
            if reach <= index and shape.role == "content":
                senses = self._vocabulary.senses.get(shape.word, ())
                profiles = {
                    name: profile
                    for name, profile in profiles.items()
                    if "text" in profile.by_type or not profile.words.keys().isdisjoint(senses)
                }
        return profiles

    def _reading(
        self, context: Context, cost: float, doubt: bool, nodes: dict[str, Node], missing: tuple[str, ...]
    ) -> Reading:
        profile, shapes = context.profile, context.shapes
        used = {index for node in nodes.values() for index in range(node.start, node.end)}
        left = [index for index in range(len(shapes)) if index not in used]
        unexplained = tuple([index for index in left if context.skips[index] >= DOUBT])
        said = [shapes[index].word for index in left if _counts(shapes[index], context)]
        words = [context.sense(word) or word for word in said]
        bag = profile.bag(words + _absorbed(context, nodes), list(nodes))
        similarity = self._ranker.score(bag, profile.action.name)
        implied = profile.implied.get(bag, {})
        missing = tuple(name for name in missing if name not in implied)
        anchored = profile.is_anchored(set(said), self._senses(said, nodes, shapes), nodes.keys())
        forbidding = [shapes[index] for index in left if shapes[index].role in lexicon.VETOES]
        veto = next((x.role for x in forbidding if context.sense(x.word) not in profile.vetoes), None)
        doubtful = doubt or bool(unexplained) or not anchored or bool(veto)
        as_written = words == said and all(node.how != "text" for node in nodes.values())
        exact = similarity > 0.9999 and as_written and not doubtful
        cost += 1 - similarity + (0 if anchored else UNANCHORED if nodes else 2 * UNANCHORED)
        if missing:
            cost += MISSING * len(missing) + SKIPPING * _skips_ahead(context, nodes, missing)
        guessed = any(inner.how == "guess" for node in nodes.values() for inner in node.inside())
        return Reading(
            cost,
            profile.action,
            nodes,
            implied,
            exact,
            False,
            missing,
            unexplained,
            anchored,
            doubtful,
            veto,
            guessed,
        )

    def _senses(self, said: list[str], nodes: dict[str, Node], shapes: Shapes) -> set[str]:
        senses = {sense for word in said for sense in self._vocabulary.senses.get(word, ())}
        if senses & lexicon.LIGHT_VERBS:  # "make the lamp red" speaks of its color
            senses.update(lexicon.root(name) for name, node in nodes.items() if _is_telling(node, shapes))
        return senses


def _is_telling(node: Node, shapes: Shapes) -> bool:
    """Any word could be text, and any letter a name."""
    return shapes[node.start].capital if node.how == "text" else node.type != "letter"


def _skips_ahead(context: Context, nodes: dict[str, Node], missing: tuple[str, ...]) -> bool:
    """ "rename A" names the block, and "rename to A" the new name."""
    profile = context.profile
    return any(
        (absent, name) in profile.orders
        and (name, absent) not in profile.orders
        and profile.cues[name].next_to.isdisjoint(context.neighbours(node.start - 1, -1)[:1])
        for absent in missing
        for name, node in nodes.items()
    )


def _absorbed(context: Context, nodes: dict[str, Node]) -> list[str]:
    """ "above B" needs no "to" before it, and is not the worse for lacking one."""
    profile, shapes = context.profile, context.shapes
    return [
        profile.prepositions[name]
        for name, node in nodes.items()
        if node.children and name in profile.prepositions and node.type not in context.vocabulary.object_types
        if not any(
            shape.word in profile.cues[name].next_to
            for shape in shapes[max(node.start - 2, 0) : node.start]
            if shape.role == "function"
        )
    ]


def _counts(shape: Shape, context: Context) -> bool:
    if shape.role in ("filler", "function"):
        return context.sense(shape.word) is not None
    return bool(shape.word) and shape.role not in MUTE and shape.role != "pronoun"
