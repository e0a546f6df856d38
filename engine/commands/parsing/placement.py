"""Which nodes fill an action's arguments: a beam search from left to right."""

from collections import defaultdict
from collections.abc import Iterator

from engine.commands.parsing import lexicon
from engine.commands.parsing.context import DOUBT, MISSING, STRAY, Context
from engine.commands.parsing.free_text import free_texts
from engine.commands.parsing.reduction import Node

BEAM = 12
ALIKE = 3  # of the beam, placements that fill the same arguments

Placement = tuple[
    float, bool, dict[str, Node]
]  # its cost, whether it is in doubt, and its arguments in order


def least_cost(context: Context) -> float:
    """No placement is cheaper, so most actions need no search."""
    profile, cost, reach = context.profile, 0.0, 0
    if "text" in profile.by_type:
        return 0.0
    wanted = {profile.action.arguments[name] for name in profile.action.required} - {"number"}
    for index, skip in enumerate(context.skips):
        for node in context.chart[index]:
            if node.type in profile.by_type:
                reach = max(reach, node.end)
                wanted.discard(node.type)
        if reach <= index:
            cost += skip
    return cost + (MISSING if wanted and not profile.implied else 0)


def placements(context: Context, limit: float) -> list[Placement]:
    """The cheapest few under `limit`. Their costs leave out what is missing."""
    beams: list[list[Placement]] = [[(0.0, False, {})], *([] for _ in context.shapes)]
    for start, skip in enumerate(context.skips):
        beam = beams[start] if len(beams[start]) <= BEAM else _best(context, beams[start])
        beams[start + 1] += [
            (cost + skip, doubt, nodes) for cost, doubt, nodes in beam if cost + skip < limit
        ]
        for name, node, price in _candidates(context, start) if beam else ():
            for cost, doubt, nodes in beam:
                if name not in nodes:
                    step = price + _disorder(context, nodes, name, node) if nodes else price
                    if (total := cost + node.cost + step) < limit:
                        beams[node.end].append((total, doubt or step >= DOUBT, {**nodes, name: node}))
    return _best(context, beams[-1]) if len(beams[-1]) > 1 else beams[-1]


def _best(context: Context, beam: list[Placement]) -> list[Placement]:
    required, kept, alike = context.profile.action.required, [], defaultdict[frozenset[str], int](int)
    for placement in sorted(beam, key=lambda placed: placed[0] - MISSING * len(placed[2].keys() & required)):
        names = frozenset(placement[2])
        alike[names] += 1
        if alike[names] <= ALIKE:
            kept.append(placement)
    return kept[:BEAM]


def _candidates(context: Context, start: int) -> Iterator[tuple[str, Node, float]]:
    shape, by_type = context.shapes[start], context.profile.by_type
    for node in context.chart[start]:
        for name in by_type.get(node.type, ()) if node.how != "guess" else ():
            yield name, node, _misfit(context, name, node)
    if shape.role == "indefinite" and "number" in shape.types and start + 1 < len(context.shapes):
        unit = context.shapes[start + 1]
        for name in by_type.get("number", ()):  # "a step left"
            if unit.role == "content" and context.sense(unit.word) in context.profile.cues[name].after:
                yield name, Node("number", start, start + 1, "value"), 0.1
    for name in by_type.get("text", ()):
        yield from ((name, node, price) for node, price in free_texts(context, name, start))


def _misfit(context: Context, name: str, node: Node) -> float:
    """How ill the words around a node suit the argument."""
    profile, objects = context.profile, context.vocabulary.object_types
    cues, before = profile.cues[name], context.neighbours(node.start - 1, -1)
    if before and before[0] not in cues.next_to:
        if not cues.next_to.isdisjoint(lexicon.OPPOSITES.get(before[0], ())):
            return DOUBT
        if _is_anothers(context, before[0], node):
            return 2 * DOUBT
    articles = [s.role for s in context.shapes[max(node.start - 2, 0) : node.start] if s.word or not s.types]
    if node.type in objects:
        cost = 0.4 * ("indefinite" in articles)
    elif node.how == "pronoun" and all(lexicon.ROLES.get(cue) == "function" for cue in cues.next_to):
        return DOUBT
    else:
        cost = DOUBT * (articles[-1:] == ["definite"] and context.exists_already(node.start))
    return cost + (_miscue(context, name, node, before) if len(profile.by_type[node.type]) > 1 else 0)


def _is_anothers(context: Context, word: str, node: Node) -> bool:
    """In "turn the cube into a red circle", "into" says that the circle is the shape and not the block."""
    if lexicon.ROLES.get(word) != "function":
        return False
    profile = context.profile
    inside = {kind for shape in context.shapes[node.start : node.end] for kind in shape.types} - {node.type}
    return any(
        word in profile.cues[name].next_to for kind in inside for name in profile.by_type.get(kind, ())
    )


def _miscue(context: Context, name: str, node: Node, before: list[str]) -> float:
    """Between arguments of one type, the nearest word that tells them apart decides: "from", "wide"."""
    cues = context.profile.cues
    siblings = [other for other in context.profile.by_type[node.type] if other != name]
    leading = {word for others in cues.values() for word in others.before}
    after = [word for word in context.neighbours(node.end, 1) if word not in leading][:2]
    trailing = [(word, cues[name].after, [cues[other].after for other in siblings]) for word in after]
    preceding = [(word, cues[name].before, [cues[other].before for other in siblings]) for word in before]
    naming = [(word, {lexicon.root(name)}, [{lexicon.root(other)} for other in siblings]) for word in before]
    for word, ours, theirs in (*trailing[:1], *naming, *preceding, *trailing[1:]):
        if (word in ours) != any(word in words for words in theirs):
            return 0.0 if word in ours else DOUBT
    return 0.02


def _disorder(context: Context, placed: dict[str, Node], name: str, node: Node) -> float:
    """The cost of an order that no seed has."""
    (previous, earlier), orders = next(reversed(placed.items())), context.profile.orders
    if (previous, name) in orders or (name, previous) not in orders:
        return 0.0
    if earlier.end == node.start and any(whole.end == node.end for whole in context.chart[earlier.start]):
        return STRAY  # "make a red cube" does not make a cube red
    return 0.2 if earlier.type == node.type else 0.02
