"""The attention GRU decoder, which either says a word of its own or copies one from the facts.

T is the steps of a reply in training, and the beam's width in search. V counts the sayable words.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from engine.training.config import Architecture
from engine.training.dropout import Dropout
from engine.training.encoder import Embedding


class Memory(NamedTuple):
    """All that the decoder needs to know of a turn."""

    facts: Tensor  # [N, L, D]
    fact_mask: Tensor  # [N, 1, L]
    said_ids: Tensor  # [N, 1, L]
    history: Tensor  # [N, H, D]
    history_mask: Tensor  # [N, 1, H]
    plan: Tensor  # [N, 1, D], from the context and the selected knowledge


class Aim(NamedTuple):
    """What to say next."""

    word: Tensor  # [N, T, E], to be compared with the sayable words' embeddings
    positions: Tensor  # [N, T, L], a score for copying each; L is 0 without copying


class Decoder(nn.Module):
    def __init__(self, shape: Architecture, embedding: Embedding, sayable: int):
        super().__init__()
        width = shape.width
        self.embedding, self.sayable = embedding, sayable
        self.copying, self.scale = shape.copying, width**-0.5
        self.gru = nn.GRU(shape.embedding + width, width, batch_first=True)
        self.queries = nn.Linear(width, 2 * width)
        self.combine = nn.Linear(3 * width, width)
        self.norm = nn.LayerNorm(width)
        self.sizes = [shape.embedding, width, 1, 1]
        self.heads = nn.Linear(width, sum(self.sizes))
        self.word_bias = nn.Parameter(torch.zeros(sayable))
        self.dropout = Dropout(shape.dropout)

    def source(self, memory: Memory, matched: Tensor) -> Tensor:
        """The facts' states where the last word stands (`matched` [N, T, L]), and the plan: [N, T, D]"""
        return matched / matched.sum(-1, keepdim=True).clamp(min=1) @ memory.facts + memory.plan

    def forward(self, memory: Memory, states: Tensor, matched: Tensor, covered: Tensor) -> Aim:
        """From states [N, T, D]. `covered` [N, T, L] marks the positions that this reply has said."""
        states = self.dropout(states)
        for_facts, for_history = (self.queries(states) * self.scale).split(self.gru.hidden_size, -1)
        facts = _attend(for_facts, memory.facts, memory.fact_mask)
        history = _attend(for_history, memory.history, memory.history_mask)
        mixed = self.combine(torch.cat([states, facts, history], -1)) + memory.plan
        heads = self.heads(self.dropout(self.norm(mixed.relu() + states)))
        word, pointer, go_on, repeat = heads.split(self.sizes, -1)
        follows = torch.cat([matched[:, :, :1] * 0, matched[:, :, :-1]], -1)
        return self.aim(memory, word, pointer, go_on * follows + repeat * covered)

    def aim(self, memory: Memory, word: Tensor, pointer: Tensor, bias: Tensor | float = 0.0) -> Aim:
        if not self.copying:
            return Aim(word, word[:, :, :0])
        return Aim(word, (pointer * self.scale) @ memory.facts.transpose(1, 2) + memory.fact_mask + bias)

    def own(self, word: Tensor) -> Tensor:
        """[..., E] → a score for each sayable word, [..., V]"""
        return nn.functional.linear(word, self.embedding.weight[: self.sayable], self.word_bias)

    def probabilities(self, memory: Memory, aim: Aim) -> Tensor:
        """[N, T, V + L], by said id. Words and positions share one softmax; all ways to say a word add up."""
        if not self.copying:
            return self.own(aim.word).softmax(-1)
        shares = torch.cat([self.own(aim.word), aim.positions], -1).softmax(-1)
        own, copied = shares[:, :, : self.sayable], shares[:, :, self.sayable :]
        return torch.cat([own, copied * 0], -1).scatter_add(2, memory.said_ids.expand_as(copied), copied)


def _attend(query: Tensor, states: Tensor, mask: Tensor) -> Tensor:
    return (query @ states.transpose(1, 2) + mask).softmax(-1) @ states
