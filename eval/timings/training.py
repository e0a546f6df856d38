"""A supervised step of training, beside the paper-sized model: in plain PyTorch, and in our own trainer."""

import random
import time
from collections.abc import Iterator
from functools import partial

import torch
from torch import nn

from engine.dialogue.replying.export import Manifest, find_export
from engine.dialogue.sample import Dialogue
from engine.training.config import Architecture, Schedule
from engine.training.losses import losses
from engine.training.model import KgDg
from engine.training.parallel import own_device
from engine.training.tasks import Turns, batches, encode_dialogues
from engine.training.trainer import Trainer
from eval.suite import Request, Row
from eval.timings.measure import Call, paired
from eval.timings.replies import PAPER, dialogues_to_time, paper_sized

_SCHEDULE = Schedule()
_STEPS = 10


def run(request: Request) -> Iterator[Row]:
    manifest = Manifest.read(request.use_model(find_export(request.model or "zh")))
    dialogues, device = dialogues_to_time(request), own_device().type
    torch.set_num_threads(1)
    for title, train in (("in plain PyTorch", _plainly), ("in our trainer", _by_trainer)):
        ours = _by_trainer(KgDg(Architecture(**manifest.architecture), manifest.vocabulary), dialogues)
        theirs = train(KgDg(PAPER, paper_sized(manifest.vocabulary)), dialogues)
        paired(ours[:1], theirs[:1])  # a warm-up
        steps = slice(1, 1 + min(request.limit or _STEPS, len(ours) - 1))
        clock = time.process_time if device == "cpu" else time.perf_counter  # a step waits for its loss
        metrics = paired(ours[steps], theirs[steps], clock, turn=2)
        rate = {"samples_per_second": _SCHEDULE.batch / metrics["seconds"]}
        yield Row(f"a training step on {device.upper()}; the paper-sized model {title}", metrics | rate)


def _by_trainer(model: KgDg, dialogues: list[Dialogue]) -> list[Call]:
    trainer = Trainer(model, _SCHEDULE)
    return [partial(trainer.update, "supervised", batch, 0.5) for batch in _batches(model, dialogues)]


def _plainly(model: KgDg, dialogues: list[Dialogue]) -> list[Call]:
    """With PyTorch's own GRU in single precision, and each sample's facts encoded for it alone."""
    trainer = Trainer(model, _SCHEDULE)
    trainer.updater.loss = lambda examples: losses(model, examples).total
    for module in model.modules():
        if isinstance(module, nn.GRU) and model.device.type == "cpu":
            module.eval()  # which only turns our own recurrence off
    alone = [[turn] for turns in dialogues for turn in turns]
    return [partial(trainer.updater.supervised, batch) for batch in _batches(model, alone)]


def _batches(model: KgDg, dialogues: list[Dialogue]) -> list[Turns]:
    cut = batches(encode_dialogues(dialogues, model.vocabulary), _SCHEDULE.batch, random.Random(0))
    return [batch for batch in cut if len(batch) == _SCHEDULE.batch]
