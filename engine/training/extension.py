"""Gives a trained model the words of new dialogues, without changing what it knows."""

from dataclasses import replace

import torch

from engine.dialogue.replying.vocabulary import SPECIALS, UNKNOWN, Vocabulary
from engine.dialogue.replying.words import key
from engine.dialogue.sample import Dialogue
from engine.training.frames import with_frames_of
from engine.training.lexicon import learn_vocabulary
from engine.training.model import KgDg


@torch.no_grad()
def extended(model: KgDg, dialogues: list[Dialogue]) -> KgDg:
    old, vocabulary = model.vocabulary, _merged(model.vocabulary, learn_vocabulary(dialogues, model.shape))
    grown = KgDg(model.shape, replace(vocabulary, phrasing=with_frames_of(dialogues, vocabulary)))
    for name, weight in grown.named_parameters():
        if name not in ("embedding.weight", "decoder.word_bias"):
            weight.copy_(model.get_parameter(name))
    rows = torch.tensor([*range(len(SPECIALS)), *(old.ids.get(word, UNKNOWN) for word in vocabulary.ids)])
    known = (rows != UNKNOWN) | (torch.arange(len(rows)) == UNKNOWN)
    table = model.embedding.weight[rows]
    grown.embedding.weight.copy_(torch.where(known[:, None], table, 0.5 * table + grown.embedding.weight))
    grown.decoder.word_bias.fill_(-2.0)[: old.sayable] = model.decoder.word_bias
    return grown.eval()


def _merged(old: Vocabulary, new: Vocabulary) -> Vocabulary:
    sayable = old.words[: old.sayable]
    sayable += [
        word
        for word in new.words[len(SPECIALS) : new.sayable]
        if old.ids.get(key(word), old.sayable) >= old.sayable
    ]
    taken = set(map(key, sayable[len(SPECIALS) :]))
    others = [word for word in old.words[old.sayable :] if key(word) not in taken]
    return replace(
        old, words=sayable + others, sayable=len(sayable), quoted=sorted({*old.quoted, *new.quoted})
    )
