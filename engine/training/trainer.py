"""The training loop: a supervised warm start, then the chosen method, with validation and checkpoints."""

import copy
import math
import random
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from engine.training.config import Schedule
from engine.training.losses import surprisals
from engine.training.model import KgDg
from engine.training.parallel import from_first, loss_of, own_device, rank
from engine.training.tasks import Turns, batches, episodes, with_guidance
from engine.training.updates import Updater

_WARM_UP = 0.03  # of the whole schedule


@dataclass
class Progress:
    perplexities: list[float] = field(default_factory=list)  # on the validation set, after each epoch
    best_epoch: int = 0
    updates: int = 0


class Trainer:
    """`best` is the model worth keeping: the averaged weights at the method's best epoch."""

    def __init__(self, model: KgDg, schedule: Schedule):
        self.device = own_device()
        torch.set_flush_denormal(True)  # they make a CPU many times slower
        self.model, self.schedule, self.progress = model.to(self.device), schedule, Progress()
        loss = loss_of(model)  # before the copies: it gives every process the first one's weights
        self.averaged, self.best = copy.deepcopy(model).eval(), copy.deepcopy(model).eval()
        weights = list(model.parameters())
        outer, inner = (
            torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=0.05, fused=True) for _ in range(2)
        )
        self.updater = Updater(weights, loss, outer, inner, schedule.inner_steps)

    @property
    def finished(self) -> bool:
        done, schedule = len(self.progress.perplexities), self.schedule
        stalled = done > schedule.warm_epochs and done - self.progress.best_epoch >= schedule.patience
        return stalled or done >= schedule.warm_epochs + schedule.epochs

    def fit(
        self, training: list[Turns], validation: list[Turns], after_epoch: Callable[[], None] = lambda: None
    ) -> KgDg:
        progress = self.progress
        while not self.finished:
            epoch = len(progress.perplexities) + 1
            self._run_epoch(epoch, training)
            score = from_first(perplexity(self.averaged, validation))
            if (
                epoch <= self.schedule.warm_epochs + 1
                or score < progress.perplexities[progress.best_epoch - 1]
            ):
                progress.best_epoch = epoch
                self.best.load_state_dict(self.averaged.state_dict())
            progress.perplexities.append(score)
            after_epoch()
        return self.best

    def one_pass(self, method: str, training: list[Turns], number: int) -> list[Any]:
        """What each of its updates takes: a batch, or a list of tasks."""
        rng = random.Random(f"{self.schedule.seed} {number}")  # so that a resumed run equals an unbroken one
        torch.manual_seed(rng.getrandbits(32) + rank())
        if self.model.shape.tracking:
            training = with_guidance(training, self.schedule.guided, rng)
        if method == "supervised":
            return batches(training, self.schedule.batch, rng)
        return episodes(training, self.schedule, rng)

    def update(self, method: str, samples: Any, done: float) -> float:
        """`done` is the share of the whole schedule that lies behind."""
        self.model.train()
        self._set_rates(done)
        loss: float = getattr(self.updater, method.replace("-", "_"))(samples)
        self._average()
        return loss

    def _run_epoch(self, epoch: int, training: list[Turns]) -> None:
        schedule = self.schedule
        method = "supervised" if epoch <= schedule.warm_epochs else schedule.method
        updates = self.one_pass(method, training, epoch)
        with tqdm(updates, desc=f"epoch {epoch}, {method}", leave=False, disable=rank() > 0 or None) as bar:
            for index, samples in enumerate(bar):
                done = (epoch - 1 + (index + 0.5) / len(updates)) / (schedule.warm_epochs + schedule.epochs)
                bar.set_postfix(loss=f"{self.update(method, samples, done):.1f}", refresh=False)

    def _set_rates(self, done: float) -> None:
        factor = min(done / _WARM_UP, 1.05 - done) if self.schedule.decay else 1.0
        self.updater.outer.param_groups[0]["lr"] = factor * self.schedule.rate
        self.updater.inner.param_groups[0]["lr"] = factor * self.schedule.inner_rate

    @torch.no_grad()
    def _average(self) -> None:
        self.progress.updates += 1
        decay = min(self.schedule.averaging, self.progress.updates / (self.progress.updates + 9))
        for average, weight in zip(self.averaged.parameters(), self.updater.weights, strict=True):
            average.lerp_(weight, 1 - decay)

    def _parts(self) -> dict[str, Any]:
        models = {"model": self.model, "averaged": self.averaged, "best": self.best}
        return {**models, "outer": self.updater.outer, "inner": self.updater.inner}

    def save(self, path: Path) -> None:
        state = {name: part.state_dict() for name, part in self._parts().items()}
        torch.save({**state, "progress": asdict(self.progress)}, path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)

    def resume(self, path: Path) -> bool:
        """Whether there was a checkpoint to go on from."""
        saved = torch.load(path, "cpu", weights_only=True) if rank() == 0 and path.exists() else None
        if state := from_first(saved):
            for name, part in self._parts().items():
                part.load_state_dict(state[name])
            self.progress = Progress(**state["progress"])
        return bool(state)


def perplexity(model: KgDg, dialogues: list[Turns]) -> float:
    """Over the model's own words, where a whole value is one."""
    examples = list(chain(*dialogues))
    return math.exp(sum(surprisals(model, examples)) / sum(len(example.reply_said) for example in examples))
