"""What every skill gives back for a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.store import Fact

Kind = Literal["reply", "answer", "done", "learned", "question", "declined"]


@dataclass(frozen=True)
class Turn:
    kind: Kind
    text: str
    options: tuple[str, ...] = ()  # a question's choices; saying one's text picks it
    answers: tuple[str, ...] = ()  # to a wh-question, best first
    verdict: bool | None = None  # on a yes/no question
    facts: tuple[Fact, ...] = ()
    confidence: float | None = None
    inferred: tuple[str, str, str] | None = None  # an inferred answer as a triple; `facts` is then its path
    action: str | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
