"""KL + NLL + BOW (equations 4 to 7), each summed over a reply and averaged over the batch."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, embedding
from torch.nn.functional import pad as pad_tensor

from engine.dialogue.replying.batch import collate, pad
from engine.dialogue.replying.example import Example
from engine.dialogue.replying.vocabulary import END, PAD, UNKNOWN
from engine.training.decoder import Decoder, Memory
from engine.training.encoder import Batch, mask_of
from engine.training.gru import run_gru
from engine.training.model import KgDg

_GROUP = 16  # replies of like length attend together, so that little of it is padding
_BAG_WEIGHT = 0.3  # with tracking; the paper's losses are unweighted


class Losses(NamedTuple):
    kl: Tensor
    nll: Tensor
    bow: Tensor

    @property
    def total(self) -> Tensor:
        return self.kl + self.nll + self.bow


def as_batch(examples: Sequence[Example], device: torch.device) -> Batch:
    arrays = collate(examples)
    arrays["reply_read"] = pad([example.reply_read for example in examples])  # [N, T], from <start>
    arrays["reply_said"] = pad([example.reply_said for example in examples])  # [N, T], to <end>
    return {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}


def losses(model: KgDg, examples: Sequence[Example]) -> Losses:
    batch = as_batch(sorted(examples, key=lambda example: -len(example.reply_said)), model.device)
    encoded = model.encoder(batch)
    prior = model.prior(encoded)
    selection = model.select(prior, batch)
    if not model.shape.selection:
        nothing = prior.new_zeros(())
        return Losses(nothing, _nll(model, model.remember(encoded, selection, batch), batch).mean(), nothing)
    posterior = model.posterior(encoded, batch)
    kl = (posterior.exp().detach() * (posterior.detach() - prior)).sum(1).mean()
    memory = model.remember(encoded, selection if model.shape.tracking else posterior.exp(), batch)
    sources = posterior.exp()[:, None] @ encoded.entries
    if model.shape.tracking:  # search also wants a bag of words that has not seen the reply
        sources = torch.cat([sources, memory.plan], 1)
    bags = model.decoder.probabilities(memory, model.bag(memory, sources))
    words = batch["reply_said"][:, None].expand(-1, sources.shape[1], -1)
    bow = -((bags.gather(2, words) + 1e-9).log() * (words > END)).sum() / len(words)
    return Losses(kl, _nll(model, memory, batch).mean(), bow * (_BAG_WEIGHT if model.shape.tracking else 1))


@torch.no_grad()
def surprisals(model: KgDg, examples: Sequence[Example]) -> list[float]:
    """Each reply's NLL as in use, where the facts are chosen without a look at it."""
    found: list[float] = []
    for start in range(0, len(examples), 64):
        batch = as_batch(examples[start : start + 64], model.device)
        encoded = model.encoder(batch)
        memory = model.remember(encoded, model.select(model.prior(encoded), batch), batch)
        found += _nll(model, memory, batch).tolist()
    return found


def _nll(model: KgDg, memory: Memory, batch: Batch) -> Tensor:
    """[N]. Only the R real words of all the replies meet the vocabulary."""
    decoder, said = model.decoder, batch["reply_said"]
    stands_at = (said[:, :, None] == memory.said_ids) & (said > UNKNOWN)[:, :, None]  # [N, T, L]
    matched, real = pad_tensor(stands_at[:, :-1], (0, 0, 1, 0)).float(), said != PAD
    inputs = torch.cat([model.embedding(batch["reply_read"]), decoder.source(memory, matched)], -1)
    states = run_gru(decoder.gru, decoder.dropout(inputs), real.sum(1), model.start(memory)[:, 0])
    words, copied = [], []
    for parts in zip(*(part.split(_GROUP) for part in (real, matched, states, *memory)), strict=True):
        longest = int(parts[0].sum(1).max())
        kept, last, hidden = (part[:, :longest] for part in parts[:3])
        word, positions = decoder(Memory(*parts[3:]), hidden, last, last.cumsum(1).clamp(max=1))
        rows = kept.flatten().nonzero()[:, 0]
        words.append(word.flatten(0, 1).index_select(0, rows))
        copied.append(positions.flatten(0, 1).index_select(0, rows))
    each = _word_nll(decoder, torch.cat(words), torch.cat(copied), said[real], stands_at[real])
    return each.new_zeros(len(said)).index_add(0, real.nonzero()[:, 0], each)


def _word_nll(decoder: Decoder, word: Tensor, copied: Tensor, said: Tensor, stands_at: Tensor) -> Tensor:
    """[R]: `Decoder.probabilities` at the right words, without the cost of joining [R, V] to [R, L]."""
    sayable = said < decoder.sayable
    target = said * sayable
    own = -cross_entropy(decoder.own(word), target, reduction="none")[:, None]
    if not decoder.copying:
        return -own[:, 0]
    score = (word * embedding(target, decoder.embedding.weight)).sum(1) + decoder.word_bias[target]
    copied = copied - (score[:, None] - own)  # on the scale where all sayable words add up to 1
    right = torch.cat([own, copied], 1) + mask_of(torch.cat([sayable[:, None], stands_at], 1))
    return pad_tensor(copied, (1, 0)).logsumexp(1) - right.logsumexp(1)
