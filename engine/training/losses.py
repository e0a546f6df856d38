"""KL + NLL + BOW (equations 4 to 7), each summed over a reply and averaged over the batch."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from engine.dialogue.replying.batch import collate, pad
from engine.dialogue.replying.example import Example
from engine.dialogue.replying.vocabulary import END, PAD, UNKNOWN
from engine.training.decoder import Memory
from engine.training.encoder import Batch
from engine.training.gru import run_gru
from engine.training.model import KgDg

_GROUP = 16  # replies of like length are scored together, so that little padding meets the vocabulary
_BAG_WEIGHT = 0.3  # with tracking; the paper's losses are unweighted


class Losses(NamedTuple):
    kl: Tensor
    nll: Tensor
    bow: Tensor

    @property
    def total(self) -> Tensor:
        return self.kl + self.nll + self.bow


def as_batch(examples: Sequence[Example], device: torch.device) -> Batch:
    examples = sorted(examples, key=lambda example: -len(example.reply_said))
    arrays = collate(examples)
    arrays["reply_read"] = pad([example.reply_read for example in examples])  # [N, T], from <start>
    arrays["reply_said"] = pad([example.reply_said for example in examples])  # [N, T], to <end>
    return {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}


def losses(model: KgDg, batch: Batch) -> Losses:
    encoded = model.encoder(batch)
    prior = model.prior(encoded)
    selection = model.select(prior, batch)
    kl = bow = prior.new_zeros(())
    if not (model.shape.selection and model.training):
        return Losses(kl, _nll(model, model.remember(encoded, selection, batch), batch), bow)
    posterior = model.posterior(encoded, batch)
    kl = (posterior.exp().detach() * (posterior.detach() - prior)).sum(1).mean()
    memory = model.remember(encoded, selection if model.shape.tracking else posterior.exp(), batch)
    sources = posterior.exp()[:, None] @ encoded.entries
    if model.shape.tracking:  # search also wants a bag of words that has not seen the reply
        sources = torch.cat([sources, memory.plan], 1)
    bags = model.decoder.probabilities(memory, model.bag(memory, sources))
    words = batch["reply_said"][:, None].expand(-1, sources.shape[1], -1)
    bow = -((bags.gather(2, words) + 1e-9).log() * (words > END)).sum() / len(words)
    return Losses(kl, _nll(model, memory, batch), bow * (_BAG_WEIGHT if model.shape.tracking else 1))


def _nll(model: KgDg, memory: Memory, batch: Batch) -> Tensor:
    decoder, said = model.decoder, batch["reply_said"]
    stands_at = (said[:, :, None] == memory.said_ids) & (said > UNKNOWN)[:, :, None]  # [N, T, L]
    matched = torch.nn.functional.pad(stands_at[:, :-1], (0, 0, 1, 0)).float()
    lengths = (said != PAD).sum(1)
    inputs = decoder.dropout(
        torch.cat([model.embedding(batch["reply_read"]), decoder.source(memory, matched)], -1)
    )
    states = run_gru(decoder.gru, inputs, lengths, model.start(memory)[:, 0])
    total = states.new_zeros(())
    groups = zip(
        *(part.split(_GROUP) for part in (lengths, said, stands_at, matched, states, *memory)), strict=True
    )
    for group_lengths, *parts in groups:
        targets, positions, last, hidden = (part[:, : int(group_lengths[0])] for part in parts[:4])
        shares = decoder(Memory(*parts[4:]), hidden, last, last.cumsum(1).clamp(max=1)).softmax(-1)
        own, copied = shares.split([decoder.sayable, shares.shape[-1] - decoder.sayable], -1)
        right = own.gather(2, targets.clamp(max=decoder.sayable - 1)[:, :, None])[:, :, 0] * (
            targets < decoder.sayable
        )
        if decoder.copying:
            right = right + (copied * positions).sum(-1)
        total = total - ((right + 1e-9).log() * (targets != PAD)).sum()
    return total / len(said)
