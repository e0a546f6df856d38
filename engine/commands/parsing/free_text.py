"""Where a free-text argument may lie, by rule: it begins after one of its cues and ends at another."""

from collections.abc import Iterator

from engine.commands.parsing import lexicon
from engine.commands.parsing.context import DOUBT, Context
from engine.commands.parsing.lexemes import Shape, Shapes
from engine.commands.parsing.reduction import Node

SWALLOWED = 0.3  # a word that would mean something outside the text


def free_texts(context: Context, name: str, start: int) -> Iterator[tuple[Node, float]]:
    """Each stretch from `start` that could be the text, with DOUBT if it may have swallowed too much."""
    shapes, cues, first = context.shapes, context.profile.cues[name], context.shapes[start]
    if first.role == "pinned" and first.word == name:
        yield Node("text", start, start + 1, "value"), 0.0
    opening = _opening(context, name, start)
    if opening is None or first.word == "'s":
        return
    doubt = opening >= DOUBT or (not start and first.role in lexicon.VETOES)
    loose = opening > 0 and not first.capital  # no cue of its own stands before it
    cost = 0.0 if doubt else opening
    if not first.capital and (first.role == "function" or first.word in context.profile.articles[name]):
        cost += SWALLOWED
    hollow, past_cue = True, False  # hollow text has only the app's own words: "put the image on the title"
    for end, shape in enumerate(shapes[start:], start + 1):
        if shape.role in ("quoted", "pinned"):
            return
        sense, plain = context.sense(shape.word), shape.role == "content" and not shape.capital
        value = shape.role == "content" and _is_value(shape, first)
        if value and opening >= DOUBT:  # text with no cue at all is a guess, and stops at the first value
            return
        known = value or (plain and shape.word in context.vocabulary.words)
        cost += SWALLOWED if value or (plain and sense) or shape.role == "thanks" else 0.01
        doubt |= _opens_command(context, end - 1) or (shape.role == "negation" and not first.capital)
        doubt |= (loose and known) or (past_cue and plain and sense in cues.after)
        if sense in cues.after and not past_cue and end > start + 1:
            cost, past_cue = cost + 0.2 * (not _prepositions(shapes[end - 1 : end + 1])), True
        if shape.capital or "number" in shape.types or (shape.role in ("content", "filler") and not known):
            hollow &= shape.role == "indefinite"
        closing = _closing(context, name, end)
        if closing is not None and shape.role != "link":
            node = Node("text", start, end, "text", cost=cost + closing + _raggedness(shapes, start, end))
            yield node, DOUBT * (doubt or hollow)


def _raggedness(shapes: Shapes, start: int, end: int) -> float:
    """A text should not end on "the", nor part a verb from its particle: "remind me to turn it | off"."""
    last = shapes[end - 1]
    dangling = last.role in ("function", *lexicon.DETERMINERS) and not last.capital
    if any(" " in shape.word and shape.role == "content" for shape in shapes[start:end]):
        torn = any(shape.role == "particle" for shape in shapes[end:])
    else:
        torn = last.role == "particle"
    return SWALLOWED * (torn + (dangling and not _prepositions(shapes[end - 1 : end + 1])) / 2)


def _prepositions(pair: Shapes) -> bool:
    """The first of two belongs to the text: "write Sign in on the button"."""
    return [shape.role for shape in pair] == ["function", "function"]


def _is_value(shape: Shape, first: Shape) -> bool:
    """Not "Red" in "Red Alert", nor "2" in "Chapter 2"."""
    types = set(shape.types) - {"letter", "number"} if first.capital else shape.types
    return bool(types) and not (shape.capital and first.capital and "date" not in types)


def _opening(context: Context, name: str, start: int) -> float | None:
    cues = context.profile.cues[name].next_to
    if not start:
        return 0.1 if "" in cues else None
    previous = context.shapes[start - 1]
    if start > 1 and previous.word in context.profile.articles[name] and not previous.capital:
        previous = context.shapes[start - 2]
    if previous.word in cues - {""}:
        return 0.0
    if not cues.isdisjoint(context.vocabulary.senses.get(previous.word, ())):
        return 0.05
    ended = (node for nodes in context.chart[:start] for node in nodes if node.end == start)
    if "{}" in cues and any(_is_argument(context, node) for node in ended):
        return 0.15
    name_begins = context.shapes[start].capital and not previous.capital
    strange_verb = (
        start == 1 and previous.role == "content" and previous.word not in context.vocabulary.senses
    )
    return DOUBT if name_begins or strange_verb else None


def _closing(context: Context, name: str, end: int) -> float | None:
    rest, cues = context.shapes[end:], context.profile.cues
    if all(shape.role in ("thanks", "link") for shape in rest) or rest[0].role == "particle":
        return 0.0
    word = context.sense(rest[0].word)
    cued = word in cues[name].after or any(word in others.before for n, others in cues.items() if n != name)
    if cued and rest[0].role == "function" and len(rest) > 1:
        return SWALLOWED * _prepositions(rest[:2])
    if cued and (len(rest) > 1 or lexicon.ROLES.get(word or "") != "function"):  # "to Log in"
        return 0.0
    if rest[0].role == "link" or any(_is_argument(context, node) for node in context.chart[end]):
        return 0.15
    return None


def _is_argument(context: Context, node: Node) -> bool:
    return node.type in context.profile.by_type and node.how != "guess"


def _opens_command(context: Context, index: int) -> bool:
    link, *following = context.shapes[index : index + 2]
    return link.role == "link" and any(
        s.word in context.vocabulary.verbs and not s.capital for s in following
    )
