"""Where a relation's paths break off for one question: the facts most worth asking the user for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.knowledge.inference.index import View
from engine.knowledge.inference.paths import Path
from engine.knowledge.inference.rows import Ints, spread

FRONTIER = 16
GUESSES = 3  # with more entities that could close a gap, an open question is the better one


class Link(NamedTuple):
    """A fact to ask for. An end that is None is for the user to name."""

    head: str | None
    relation: str
    tail: str | None


def broken_links(view: View, path: Path, source: int, target: int | None) -> Iterator[Link]:
    """The first step of the path that cannot be taken, from each entity where it stops."""
    frontiers = _frontiers(view, source, path)
    gap = len(frontiers) - 1
    if gap == len(path):
        return
    step = path[gap]
    beyond = np.arange(0) if target is None else _leading_to(view, target, path[gap + 1 :])
    if len(beyond) > GUESSES:
        beyond = _lacking(view, beyond, step ^ 1)
    for entity in frontiers[-1][:GUESSES].tolist():
        if 0 < len(beyond) <= GUESSES:
            yield from (
                Link(*view.triple(entity, step, other)) for other in beyond.tolist() if other != entity
            )
        else:
            yield _open_link(view, entity, step)


def neighbours_links(view: View, bridges: list[int], source: int, step: int) -> list[Link]:
    """The same question about the source's neighbours, the best known first: a user is likelier to know."""
    around = {near for by in bridges for near in spread(view.neighbours(source, by), FRONTIER).tolist()}
    lacking = _lacking(view, np.array(sorted(around - {source})), step).tolist()
    return [_open_link(view, near, step) for near in sorted(lacking, key=lambda near: -view.degree(near))]


def anchors(view: View, path: Path, target: int) -> Ints:
    """The few entities that a new source would be tied to, if this path led from it to the target."""
    if len(path) < 2:
        return np.arange(0)
    found = _leading_to(view, target, path[1:])
    if not len(found):  # the path is broken further on too: look for its loose end
        found = _lacking(view, np.unique(view.ends(path[0], 256)[1]), path[1])
    return found if len(found) <= GUESSES else found[:0]


def _open_link(view: View, entity: int, step: int) -> Link:
    name, relation, _ = view.triple(entity, step, entity)
    return Link(None, relation, name) if step & 1 else Link(name, relation, None)


def _frontiers(view: View, start: int, path: Path) -> list[Ints]:
    frontiers = [np.array([start])]
    for step in path:
        around = [spread(view.neighbours(entity, step), FRONTIER) for entity in frontiers[-1]]
        reached = np.setdiff1d(np.concatenate(around), [start])
        if not len(reached):
            break
        frontiers.append(spread(reached, FRONTIER))
    return frontiers


def _leading_to(view: View, target: int, path: Path) -> Ints:
    frontiers = _frontiers(view, target, tuple(step ^ 1 for step in reversed(path)))
    return frontiers[-1] if len(frontiers) > len(path) else np.arange(0)


def _lacking(view: View, entities: Ints, step: int) -> Ints:
    return entities[[not len(view.neighbours(entity, step)) for entity in entities]]
