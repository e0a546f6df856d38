"""Trains a trial and has its model answer. Each outcome is kept in HEARSAY_HOME, so a long table resumes."""

import copy
import hashlib
import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cache, partial
from itertools import chain, count
from typing import Any

import torch

from engine import __version__
from engine.dialogue.corpus import read_dialogues
from engine.dialogue.replying.vocabulary import Vocabulary
from engine.dialogue.sample import Dialogue, Sample, first_samples
from engine.home import home
from engine.store.replacing import replacing
from engine.training.extension import extended
from engine.training.lexicon import learn_vocabulary
from engine.training.model import KgDg
from engine.training.parallel import own_device
from engine.training.tasks import Turns, encode_dialogues
from engine.training.trainer import Trainer
from eval.datasets.sources import DUCONV
from eval.papers.answers import Answer, TestTask, answer, answer_adapted, measures, perplexity
from eval.papers.trials import Trial
from eval.progress import Progress
from eval.suite import Request

_FILES = {
    "duconv": DUCONV,
    "travel": {
        **dict.fromkeys(("train", "valid"), "kdconv/travel/dev.json"),
        "test": "kdconv/travel/test.json",
    },
}
_HELD_OUT = 20  # dialogues of KdConv's dev file, whose others train


class Lab:
    def __init__(self, request: Request):
        self._request = request
        self._dialogues = cache(self._read)

    def samples(self, corpus: str, split: str) -> list[Sample]:
        return list(chain(*self._dialogues(corpus, split)))

    def outcome(self, trial: Trial) -> dict[str, Any]:
        """The best `weights`, their `vocabulary`, the `curves`, and the `steps` and `samples` it took."""
        return self._kept(("trained", trial), partial(self._train, trial), trial)

    def answers(self, trial: Trial, samples: list[Sample], served: bool = False) -> list[Answer]:
        return self._kept(
            (trial, samples, served), lambda: answer(self._model(trial), samples, served), trial
        )

    def adapted_answers(self, trial: Trial, tasks: list[TestTask]) -> list[Answer]:
        def work() -> list[Answer]:
            model = self._model(trial)
            torch.manual_seed(trial.schedule.seed)
            return [
                found
                for task in self._request.track(tasks, "adapting")
                for found in answer_adapted(model, task)
            ]

        return self._kept((trial, tasks), work, trial)

    def _kept(self, question: object, work: Callable[[], Any], trial: Trial) -> Any:
        digest = hashlib.sha256(repr((question, __version__)).encode())
        for corpus in sorted({trial.corpus, (trial.start or trial).corpus}):
            for split in ("train", "valid"):
                digest.update(self._request.file(_FILES[corpus][split]).read_bytes())
        path = home() / "trials" / f"{digest.hexdigest()[:24]}.pt"
        if not path.exists():
            found = work()
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft, draft.open("wb") as file:
                torch.save(found, file)
        return torch.load(path, "cpu", weights_only=True)

    def _read(self, corpus: str, split: str) -> list[Dialogue]:
        dialogues = read_dialogues(self._request.file(_FILES[corpus][split]))
        if corpus == "duconv" or split == "test":
            return dialogues
        return dialogues[:_HELD_OUT] if split == "valid" else dialogues[_HELD_OUT:]

    def _model(self, trial: Trial) -> KgDg:
        outcome = self.outcome(trial)
        model = KgDg(trial.architecture, Vocabulary(**outcome["vocabulary"]))
        model.load_state_dict(outcome["weights"])
        return model.to(own_device()).eval()

    def _train(self, trial: Trial) -> dict[str, Any]:
        training, valid = self._dialogues(trial.corpus, "train"), self.samples(trial.corpus, "valid")
        if trial.samples:
            shuffled = random.Random(trial.schedule.seed).sample(training, len(training))
            training = first_samples(shuffled, trial.samples)
        start, shape = trial.start and self._model(trial.start).cpu(), trial.architecture
        torch.manual_seed(trial.schedule.seed)
        model = extended(start, training) if start else KgDg(shape, learn_vocabulary(training, shape))
        trainer, curves = Trainer(model, trial.schedule), defaultdict(list)
        checked, best, weights = trainer.averaged, math.inf, None
        for steps in self._checks(trainer, encode_dialogues(training, model.vocabulary), trial):
            found = (
                measures(answer(checked, valid), valid)
                if trial.curves
                else {"ppl": perplexity(checked, valid)}
            )
            for name, measure in found.items():
                curves[name].append((steps, measure.value))
            if found["ppl"].value < best:
                best, weights = found["ppl"].value, copy.deepcopy(checked.state_dict())
        effort = {"steps": trainer.updater.steps, "samples": trainer.updater.samples}
        return {"weights": weights, "vocabulary": asdict(model.vocabulary), "curves": dict(curves), **effort}

    def _checks(self, trainer: Trainer, training: list[Turns], trial: Trial) -> Iterator[int]:
        """Trains, and pauses at each check with its step, which an episode may have overrun."""
        updater, checks, warm_steps = trainer.updater, 0, trial.warm * trial.steps
        for number in count():
            warm = updater.steps < warm_steps
            method = "supervised" if warm else trial.schedule.method
            for samples in trainer.one_pass(method, training, number):
                trainer.update(method, samples, (updater.steps + 0.5) / trial.steps)
                self._request.report(Progress(f"training, {method}", updater.steps, trial.steps))
                if updater.steps * trial.checks >= (checks + 1) * trial.steps:
                    checks += 1
                    yield checks * trial.steps // trial.checks
                if updater.steps >= trial.steps:
                    return
                if warm and updater.steps >= warm_steps:
                    break
