"""Chooses the known relation that a statement is about: strictly, or it would store a wrong fact."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product

from engine.knowledge.understanding.frame import Frame
from engine.knowledge.understanding.grounding import Fit, Grounder
from engine.knowledge.understanding.linker import Likeness
from engine.knowledge.understanding.relation import Relation, relation_named
from engine.knowledge.understanding.schema import Schema, Step, kind_of_value, leads_outward
from engine.knowledge.understanding.words import match


def best_fit(schema: Schema, frames: Iterable[Frame], expected: Sequence[str]) -> Fit | None:
    """`expected` are the relations that the bot has just asked about, known or not."""
    fits = (fit for frame in frames for fit in Grounder(schema, frame, target=True).fits(expected, told=True))
    storable = (fit for fit in fits if _may_store(schema, expected, fit))
    return max(storable, key=partial(_merit, schema, expected), default=None)


def _may_store(schema: Schema, expected: Sequence[str], fit: Fit) -> bool:
    """Words that name a relation loosely will do only where its facts show the names to belong."""
    frame, step = fit.frame, fit.path[0]
    if not fit.sure or len(fit.path) > 1 or frame.other is None:
        return False
    head, tail = (frame.other, frame.topic) if step.inverse else (frame.topic, frame.other)
    forward, relation = Step(step.relation), relation_named(step.relation)
    belongs = {
        m: bool(schema.ends(m.name, way, 1)) for m, way in ((head, forward), (tail, forward.reversed()))
    }
    if any(mention.likeness == Likeness.DOUBTFUL and not held for mention, held in belongs.items()):
        return False
    if step.relation in expected:
        return fit.said > 0
    fitting = belongs[tail] or (kind_of_value(tail.name) or "") == schema.kind(forward)
    named = fit.said > 0.9 and (belongs[head] or _says_plainly(frame, relation))
    if not any(frame.gains[i] > 0.4 for i in frame.counted if match(frame.words[i], relation.content)[0]):
        placed = frame.only_locates or "in" in frame.texts  # nothing but "is in", or "is a"
        return (
            (fitting or (placed and fit.said > 0.9))
            and relation.form != "role"
            and placed == (schema.kind(forward) == "place")
        )
    return fit.exact and (fitting or named)


def _merit(schema: Schema, expected: Sequence[str], fit: Fit) -> float:
    mentions = [m for m in (fit.frame.topic, fit.frame.other) if m]
    known = sum(m.likeness >= Likeness.NEAR for m in mentions)
    literal = {word.stem for word in relation_named(fit.path[0].relation).said} <= {
        word.stem for word in fit.frame.words
    }
    taken = fit.present and leads_outward(fit.path[0])  # it is in a country already, so this is its city
    taken = taken and not schema.ends(mentions[-1].name, fit.path[0].reversed(), 1)
    return fit.score + known + literal - taken + 1.5 * (fit.path[0].relation in expected)


def _says_plainly(frame: Frame, relation: Relation) -> bool:
    """By the relation's own words, or by words whose first meaning is theirs, in the same language."""
    said = [frame.words[i] for i in frame.counted if frame.gains[i]]
    return any(
        word.chinese == named.chinese
        and (word.stem == named.stem or next(iter(word.senses), None) in named.senses)
        for word, named in product(said, relation.said)
    )
