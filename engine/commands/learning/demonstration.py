"""Works out the call from a change of state, by trying the values that the change and the sentence hold."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import chain, islice, product
from typing import Any

from engine.commands.grounding import parse_as
from engine.commands.impossible import Impossible
from engine.commands.learning.alignment import Aligner
from engine.commands.parsing.grammar import Grammar
from engine.commands.states import leaves
from engine.commands.world import Call, Unresolved, World

MAX_TRIALS = 5000  # for one action
MAX_COMPARED = 200
FEW = 12  # listed values, all of which are worth trying


def explain(grammar: Grammar, sentence: str, world: World, target: Any, today: date) -> Call | None:
    """Of the calls that give `target`, the one that the sentence comes nearest to saying."""
    candidates = _candidates(grammar, sentence, world, World(world.app, target, {}), today)

    def distance(call: Call) -> tuple[int, int, float, int]:
        alignment = Aligner(grammar, call, world, today).align(sentence)
        cost = parse_as(grammar, call.action.name, sentence, today).readings[0].cost
        unsaid = len(call.arguments) - len(alignment.spans)
        return unsaid, alignment.loose, cost, -sum(end - start for start, end in alignment.spans.values())

    calls = (call for call in _trials(world, candidates) if world.after(call) == target)
    return min(islice(calls, MAX_COMPARED), key=distance, default=None)


def _trials(world: World, candidates: dict[str, list[Any]]) -> Iterator[Call]:
    for action in world.app.actions.values():
        if action.takes_state:  # any other would really happen
            options = [
                [None] * (n not in action.required) + candidates.get(k, [])
                for n, k in action.arguments.items()
            ]
            for values in islice(product(*options), MAX_TRIALS):
                yield Call(
                    action, {n: v for n, v in zip(action.arguments, values, strict=True) if v is not None}
                )


def _candidates(
    grammar: Grammar, sentence: str, world: World, target: World, today: date
) -> dict[str, list[Any]]:
    app, before, after = world.app, world.objects(), target.objects()
    changed = [item for item in before if item not in after]
    old, new = list(leaves(_lost(world, target))), list(leaves(_lost(target, world)))
    numbers = [leaf for leaf in new if type(leaf) in (int, float)][:FEW]
    texts = [leaf for leaf in new if isinstance(leaf, str) and leaf]
    found: dict[str, list[Any]] = {
        "number": numbers + [abs(a - b) for a in numbers for b in old[: 2 * FEW] if type(b) in (int, float)],
        "coordinates": [leaf for leaf in new if isinstance(leaf, tuple)],
        "letter": [text for text in texts if len(text) == 1],
        "text": texts,
        "date": [leaf for leaf in new if isinstance(leaf, date)],
        **{kind: [changed] * bool(changed) + [[item] for item in before[:FEW]] for kind in app.object_types},
        **{
            kind: [v for v in values if len(values) <= FEW or v in texts]
            for kind, values in app.values.items()
        },
    }
    for text in texts:
        with suppress(ValueError):
            found["date"].append(date.fromisoformat(text))
    tagged = grammar.tagger.tag(sentence, today)
    for node in chain.from_iterable(grammar.reducer.chart(tagged.shapes)):
        with suppress(Unresolved, Impossible):
            found.setdefault(node.type, []).insert(0, world.value(node, tagged, plural=True))
    return {kind: [v for i, v in enumerate(values) if v not in values[:i]] for kind, values in found.items()}


def _lost(world: World, other: World) -> list[Any]:
    """The objects and fields of one state that another lacks."""
    theirs = other.objects()
    lost = [item for item in world.objects() if item not in theirs]
    if isinstance(world.state, dict):
        lost += [value for key, value in world.state.items() if value != other.state.get(key)]
    return lost
