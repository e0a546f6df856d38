"""One model to train, at a size for two cores, or at the paper's own.

Within a table every system takes as many gradient steps. At the small size a supervised batch, a support set
and an outer step's query sets are also equally large, so all methods differentiate about as many samples.
"""

from dataclasses import dataclass, replace
from typing import Any

from engine.training.config import ARCHITECTURES, SCHEDULES, Architecture, Schedule


@dataclass(frozen=True)
class Trial:
    architecture: Architecture
    schedule: Schedule
    steps: int  # inner and outer ones alike
    samples: int | None = None  # drawn from the training file by the schedule's seed; by default all
    corpus: str = "duconv"
    warm: float = 0.0  # the share of the steps that are supervised, before the schedule's method
    start: "Trial | None" = None  # whose model it goes on from
    checks: int = 5  # on the validation set; the best is kept
    curves: bool = False  # each check also scores replies

    def by(self, **settings: Any) -> "Trial":
        return replace(self, schedule=replace(self.schedule, **settings))


@dataclass(frozen=True)
class Size:
    width: int
    words: int  # that a model without copying can say
    small_network: str  # of every table but the first
    whole: Schedule  # for all the training data
    whole_steps: int
    part: Schedule  # for some hundred samples
    part_steps: dict[int, int]  # by number of samples

    def network(self, name: str) -> Architecture:
        shape = ARCHITECTURES[name]
        if shape.tracking:  # its attention needs a multiple of 8
            return replace(shape, width=self.width // 8 * 8, embedding=self.width)
        return replace(shape, width=self.width, embedding=self.width, words=self.words)

    def on_all(self, network: str, method: str, seed: int) -> Trial:
        schedule = self._schedule(self.whole, method, seed)
        return Trial(self.network(network), schedule, self.whole_steps, checks=8, curves=True)

    def on_some(self, samples: int, method: str, seed: int) -> Trial:
        schedule = self._schedule(self.part, method, seed)
        return Trial(self.network(self.small_network), schedule, self.part_steps[samples], samples)

    def _schedule(self, schedule: Schedule, method: str, seed: int) -> Schedule:
        """The inner rate is the outer one, as in the paper, but for MAML, which does better with less."""
        inner_rate = min(schedule.rate, 1e-3) if method == "maml" else schedule.rate
        return replace(schedule, method=method, inner_rate=inner_rate, seed=seed)


def _matched(batch: int) -> Schedule:
    return Schedule(batch=batch, tasks=2, support=batch, query=batch // 2, averaging=0.0)


PAPER = replace(SCHEDULES["paper"], batch=11)  # its episode differentiates 230 samples in 21 steps
SMALL = Size(128, 6000, "hearsay", _matched(48), 1440, _matched(16), {300: 240, 900: 480, 3000: 1080})
FULL = Size(300, 30_000, "kgdg", PAPER, 441_000, PAPER, {300: 2100, 900: 6300, 3000: 21_000})
