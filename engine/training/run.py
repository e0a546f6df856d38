"""One training run in its folder: the data, the model, checkpoints, and a record of what it saw."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import torch

from engine.dialogue.corpus import Dialogue, read_dialogues
from engine.dialogue.replying.export import Manifest, find_export
from engine.errors import InputError
from engine.training.config import Architecture, Schedule
from engine.training.exporter import load_weights, save_weights
from engine.training.extension import extended
from engine.training.lexicon import learn_vocabulary, main_language
from engine.training.model import KgDg
from engine.training.parallel import joined, rank
from engine.training.pretrained import start_embeddings
from engine.training.tasks import encode_dialogues
from engine.training.trainer import Trainer
from engine.training.written import written_dialogues

_HELD_OUT = 20  # without a validation file, one dialogue in this many is kept back


@dataclass(frozen=True)
class Run:
    train: Sequence[str]
    valid: str | None
    architecture: Architecture
    schedule: Schedule
    start_from: str | None = None  # an export, whose architecture is kept
    embeddings: str | None = None
    written: int = 0  # how many times an epoch the model-written dialogues are seen


@joined()
def train(run: Run, folder: Path, command: str = "", report: Callable[[str], None] = print) -> None:
    """Leaves the best weights in `folder`. The same run, started again, goes on from its last epoch."""
    files = [(name, read_dialogues(name)) for name in run.train]
    training = [dialogue for _, dialogues in files for dialogue in dialogues]
    training, validation = (
        (training, read_dialogues(run.valid, "valid")) if run.valid else hold_out(training, _HELD_OUT)
    )
    written = written_dialogues(main_language(training))[0] if run.written else []
    files += [("model-written dialogues", written)] if written else []
    checkpoint, first = folder / "checkpoint.pt", rank() == 0
    if first:
        _claim(folder, run)
    model, manifest = _first_model(run, training + written, pretrained=first and not checkpoint.exists())
    training += written * run.written
    trainer = Trainer(model, run.schedule)
    report = report if first else lambda _: None
    if trainer.resume(checkpoint):
        report(f"going on after epoch {len(trainer.progress.perplexities)}")

    def keep() -> None:
        if not first:
            return
        record = describe(command, files, trainer, run.valid)
        save_weights(trainer.best, replace(manifest, history=[*manifest.history, record]), folder)
        trainer.save(checkpoint)
        perplexities = trainer.progress.perplexities
        report(f"epoch {len(perplexities)}: validation perplexity {perplexities[-1]:.2f}")

    report(f"{sum(map(len, training)):,} samples, {model.size:,} weights, on {trainer.device}")
    trainer.fit(
        encode_dialogues(training, model.vocabulary), encode_dialogues(validation, model.vocabulary), keep
    )
    report(f"kept epoch {trainer.progress.best_epoch} in {folder}")


def hold_out(dialogues: list[Dialogue], one_in: int) -> tuple[list[Dialogue], list[Dialogue]]:
    if len(dialogues) < 2:
        raise InputError("at least two dialogues are needed: one to learn from and one to check on")
    return [dialogue for index, dialogue in enumerate(dialogues) if index % one_in], dialogues[::one_in]


def describe(
    command: str, files: list[tuple[str, list[Dialogue]]], trainer: Trainer, valid: str | None = None
) -> dict[str, Any]:
    return {
        "command": command,
        "data": [
            {"name": Path(name).name, "dialogues": len(dialogues), "samples": sum(map(len, dialogues))}
            for name, dialogues in files
        ],
        "valid": valid,
        "schedule": asdict(trainer.schedule),
        "perplexities": [round(value, 3) for value in trainer.progress.perplexities],
        "best_epoch": trainer.progress.best_epoch,
    }


def _claim(folder: Path, run: Run) -> None:
    settings, wanted = folder / "run.json", json.dumps(asdict(run), indent=2)
    if (folder / "model.json").exists() and not (settings.exists() and settings.read_text("utf-8") == wanted):
        raise InputError(
            f"{folder} holds another run or model: repeat its command to resume, or name a new folder"
        )
    folder.mkdir(parents=True, exist_ok=True)
    settings.write_text(wanted, "utf-8")


def _first_model(run: Run, training: list[Dialogue], pretrained: bool) -> tuple[KgDg, Manifest]:
    torch.manual_seed(run.schedule.seed)
    if run.start_from:
        shipped, manifest = load_weights(find_export(run.start_from))
        model = extended(shipped, training)
        return model, replace(manifest, vocabulary=model.vocabulary)
    model = KgDg(run.architecture, learn_vocabulary(training, run.architecture))
    if run.embeddings and pretrained:
        start_embeddings(model, run.embeddings)
    return model, Manifest(model.vocabulary, asdict(run.architecture))
