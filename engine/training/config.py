"""What a model is made of and how it is trained, with the paper's choices as presets."""

from dataclasses import dataclass, replace

from engine.errors import InputError


def _require(holds: bool, rule: str) -> None:
    if not holds:
        raise InputError(rule)


@dataclass(frozen=True)
class Architecture:
    width: int = 192
    embedding: int = 192
    words: int = 2600  # that it can say unprompted
    dropout: float = 0.22
    knowledge: bool = True  # reads the facts
    selection: bool = True  # prior and posterior knowledge selection, with the KL and BOW losses
    copying: bool = True
    markers: bool = True
    tracking: bool = True  # knows what was said, and can be told what to say

    def __post_init__(self) -> None:
        _require(
            self.width > 0 and self.width % (8 if self.tracking else 2) == 0, "width must be a multiple of 8"
        )
        _require(min(self.embedding, self.words) > 0, "embedding and words must be at least 1")
        _require(0 <= self.dropout < 1, "dropout must be from 0 to under 1")


_KGDG = Architecture(copying=False, markers=False, tracking=False)
ARCHITECTURES = {
    "hearsay": Architecture(),
    "no-copying": Architecture(copying=False, words=6000),
    "kgdg": replace(_KGDG, words=6000),
    "kgdg-paper": replace(_KGDG, width=300, embedding=300, words=30_000),
    "gen": replace(_KGDG, words=6000, markers=True),
    "gen-no-knowledge": replace(_KGDG, words=6000, markers=True, knowledge=False),
    "s2s": replace(_KGDG, words=6000, markers=True, selection=False),
    "s2s-no-knowledge": replace(_KGDG, words=6000, markers=True, selection=False, knowledge=False),
}
METHODS = ("improved-maml", "maml", "supervised")
GROUPINGS = ("goal", "types", "nothing")  # the topics' types and their link; the types alone


@dataclass(frozen=True)
class Schedule:
    method: str = "improved-maml"
    warm_epochs: int = 12  # supervised, before the method takes over
    epochs: int = 2
    patience: int = 3  # epochs without a better validation loss
    batch: int = 48  # samples of a supervised step
    rate: float = 3e-3  # β, at its peak
    inner_rate: float = 1e-3  # α, at its peak
    decay: bool = True  # warm both rates up, then let them fall to nothing
    tasks: int = 2
    support: int = 24
    query: int = 24
    inner_steps: int = 1
    grouping: str = "goal"  # what a task's dialogues share
    guided: float = 0.2  # share of turns in which the model is told which facts to say
    averaging: float = 0.995  # decay of the moving average of weights that is validated and exported
    seed: int = 0

    def __post_init__(self) -> None:
        for name in (
            "epochs",
            "patience",
            "batch",
            "tasks",
            "support",
            "query",
            "inner_steps",
            "rate",
            "inner_rate",
        ):
            _require(getattr(self, name) > 0, f"{name} must be more than 0")
        _require(self.grouping in GROUPINGS, f"grouping must be one of {', '.join(GROUPINGS)}")
        _require(self.warm_epochs >= 0, "warm_epochs cannot be negative")
        _require(0 <= self.guided <= 1, "guided must be from 0 to 1")
        _require(0 <= self.averaging < 1, "averaging must be from 0 to under 1")


SCHEDULES = {
    "hearsay": Schedule(),
    "paper": Schedule(
        warm_epochs=0,
        epochs=30,
        batch=110,
        rate=1e-4,
        inner_rate=1e-4,
        decay=False,
        tasks=5,
        support=8,
        query=14,
        inner_steps=4,
        averaging=0.0,
    ),
}
