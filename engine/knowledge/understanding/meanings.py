"""What a sentence was taken to mean."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.knowledge.inference import Triple
from engine.knowledge.understanding.frame import Frame
from engine.knowledge.understanding.schema import Step
from engine.store import User


def speaker(user: User) -> str:
    """The entity that stands for a user in what they say of themselves."""
    return user if isinstance(user, str) else "this guest"


class Query(NamedTuple):
    entity: str
    path: tuple[Step, ...]  # none: who or what the entity is, or with a target, how the two are related
    target: str | None = None  # makes it a yes/no question
    among: str | None = None  # answers must be linked to this as well


class Doubt(NamedTuple):
    """What was typed may mean any of these names."""

    typed: str
    names: tuple[str, ...]


class Belief(NamedTuple):
    """A fact to confirm, or to ask for if it has no tail."""

    head: str
    relation: str
    tail: str | None


@dataclass(frozen=True)
class Reading:
    kind: Literal["question", "statement", "neither"] = "neither"
    queries: tuple[Query, ...] = ()  # several where the words fit several relations equally well
    facts: tuple[Triple, ...] = ()
    private: tuple[Triple, ...] = ()  # what the user says of themselves
    beliefs: tuple[Belief, ...] = ()
    names: tuple[str, ...] = ()  # the known entities that it is about
    unknown: tuple[str, ...] = ()
    doubt: Doubt | None = None
    withheld: Literal["negated", "hedged", "complex", None] = None  # why nothing was taken from it
    frame: Frame | None = None  # the wording of a question, to learn from
    solid: bool = False  # the question spells out its relation's own name

    @property
    def told(self) -> list[Triple]:
        """Its facts and whole beliefs: in reply to a question, a belief needs no confirming."""
        return [*self.facts, *((head, relation, tail) for head, relation, tail in self.beliefs if tail)]
