"""Fine-tunes a model on new dialogues, and puts it to use only if it is better and has forgotten little."""

import copy
import math
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from engine.dialogue import models
from engine.dialogue.corpus import Dialogue, read_dialogues
from engine.dialogue.replying.export import Manifest
from engine.dialogue.responder import Responder
from engine.dialogue.sample import Sample
from engine.dialogue.scoring import reply_f1
from engine.training.config import Schedule
from engine.training.exporter import export, load_weights, save_weights
from engine.training.extension import extended
from engine.training.graphs import EagerRuntime
from engine.training.model import KgDg
from engine.training.run import describe, hold_out
from engine.training.tasks import encode_dialogues
from engine.training.trainer import Trainer
from engine.training.written import written_dialogues

MAX_LOSS = 1.0  # F1, on the old data
_SHARES = (1.0, 0.75, 0.55, 0.4, 0.25)  # of the way from the old weights to the tuned ones
_ENOUGH_TO_HOLD_OUT = 10  # dialogues; fewer are judged on themselves
_EPOCHS = 3
_REPEATS = 3  # of the new samples in an epoch: fewer if they are many, more if they are very few
_FEWEST, _MOST = 100, 1000  # new samples an epoch, beyond which that changes
_REHEARSED = 4  # one in this many of the chat's own dialogues is mixed in, so that it keeps its wording


def fine_tune(model: KgDg, dialogues: list[Dialogue], seed: int = 0) -> tuple[KgDg, Trainer]:
    """The model with the new words and no training, and the trainer whose `best` is the tuned one."""
    torch.manual_seed(seed)
    start = extended(model, dialogues)
    samples = sum(map(len, dialogues))
    repeats = math.ceil(min(max(_REPEATS * samples, _FEWEST), _MOST) / samples)
    new = encode_dialogues(dialogues, start.vocabulary)
    rehearsed = encode_dialogues(
        written_dialogues(model.vocabulary.language)[0][::_REHEARSED], start.vocabulary
    )
    schedule = Schedule("supervised", 0, _EPOCHS, batch=16, rate=1.5e-3, guided=0, averaging=0.97, seed=seed)
    trainer = Trainer(copy.deepcopy(start), schedule)
    trainer.fit(new * repeats + rehearsed, new[:8])
    return start, trainer


def replies(model: KgDg, manifest: Manifest, samples: list[Sample]) -> list[str]:
    responder = Responder(replace(manifest, vocabulary=model.vocabulary), EagerRuntime(model))
    return [reply.text for reply in responder.reply_many(samples)]


def score(model: KgDg, manifest: Manifest, dialogues: list[Dialogue]) -> float:
    samples = list(chain(*dialogues))
    references = [sample.response for sample in samples]
    return reply_f1(replies(model, manifest, samples), references, model.vocabulary.language)


def adapt_active(language: str, dialogues: list[Dialogue], check: list[Dialogue] | None, source: str) -> str:
    """Says what it decided."""
    old, manifest = load_weights(models.folder(language, models.active(language)))
    check = check or _old_data(manifest)
    training, held = (
        hold_out(dialogues, 5) if len(dialogues) >= _ENOUGH_TO_HOLD_OUT else (dialogues, dialogues)
    )
    start, trainer = fine_tune(old, training)
    before = score(old, manifest, held), score(old, manifest, check)
    for share in _SHARES:
        model = _between(start, trainer.best.cpu(), share)
        after = score(model, manifest, held), score(model, manifest, check)
        on_new, on_old = (f"{was:.1f} → {now:.1f}" for was, now in zip(before, after, strict=True))
        figures = f"F1 {on_new} on the new data, {on_old} on the old"
        if after[0] <= before[0]:
            break
        if after[1] >= before[1] - MAX_LOSS:
            record = describe("python -m engine adapt", [(source, training)], trainer)
            name = _shelve(
                model,
                replace(manifest, vocabulary=model.vocabulary, history=[*manifest.history, record]),
                figures,
            )
            return f"{language}: now using {name} ({figures})"
    return f"{language}: kept {models.active(language)}, as the tuned model is no better overall ({figures})"


def _old_data(manifest: Manifest) -> list[Dialogue]:
    for record in reversed(manifest.history):
        if record["valid"] and Path(record["valid"]).is_file():
            return read_dialogues(record["valid"], "valid")
    return written_dialogues(manifest.vocabulary.language)[1]


@torch.no_grad()
def _between(start: KgDg, tuned: KgDg, share: float) -> KgDg:
    model = copy.deepcopy(start)
    for weight, target in zip(model.parameters(), tuned.parameters(), strict=True):
        weight.lerp_(target, share)
    return model


def _shelve(model: KgDg, manifest: Manifest, figures: str) -> str:
    language, name = manifest.vocabulary.language, f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    with TemporaryDirectory() as scratch:
        save_weights(model, manifest, Path(scratch))
        terms = f"The terms of the model that it was adapted from still apply. Adapting took {figures}."
        export(Path(scratch), models.folder(language, name), terms)
    models.activate(language, name)
    return name
