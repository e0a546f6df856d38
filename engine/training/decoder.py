"""The attention GRU decoder, which either says a word of its own or copies one from the facts.

T is the steps of a reply in training, and the beam's width in search. V counts the sayable words.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from engine.training.config import Architecture
from engine.training.encoder import Embedding


class Memory(NamedTuple):
    """All that the decoder needs to know of a turn."""

    facts: Tensor  # [N, L, D]
    fact_mask: Tensor  # [N, 1, L]
    said_ids: Tensor  # [N, 1, L]
    history: Tensor  # [N, H, D]
    history_mask: Tensor  # [N, 1, H]
    plan: Tensor  # [N, 1, D], from the context and the selected knowledge


class Decoder(nn.Module):
    def __init__(self, shape: Architecture, embedding: Embedding, sayable: int):
        super().__init__()
        width = shape.width
        self.embedding, self.sayable, self.copying, self.scale = (
            embedding,
            sayable,
            shape.copying,
            width**-0.5,
        )
        self.gru = nn.GRU(shape.embedding + width, width, batch_first=True)
        self.queries = nn.Linear(width, 2 * width)
        self.combine = nn.Linear(3 * width, width)
        self.norm = nn.LayerNorm(width)
        self.sizes = [shape.embedding, width, 1, 1]
        self.heads = nn.Linear(width, sum(self.sizes))
        self.word_bias = nn.Parameter(torch.zeros(sayable))
        self.dropout = nn.Dropout(shape.dropout)

    def source(self, memory: Memory, matched: Tensor) -> Tensor:
        """The facts' states where the last word stands (`matched` [N, T, L]), and the plan: [N, T, D]"""
        return matched / matched.sum(-1, keepdim=True).clamp(min=1) @ memory.facts + memory.plan

    def forward(self, memory: Memory, states: Tensor, matched: Tensor, covered: Tensor) -> Tensor:
        """states [N, T, D] → scores [N, T, V + L]. `covered` marks the positions this reply has said."""
        states = self.dropout(states)
        for_facts, for_history = (self.queries(states) * self.scale).split(self.gru.hidden_size, -1)
        facts = (for_facts @ memory.facts.transpose(1, 2) + memory.fact_mask).softmax(-1) @ memory.facts
        history = (for_history @ memory.history.transpose(1, 2) + memory.history_mask).softmax(
            -1
        ) @ memory.history
        mixed = self.combine(torch.cat([states, facts, history], -1)) + memory.plan
        heads = self.heads(self.dropout(self.norm(mixed.relu() + states)))
        word, pointer, go_on, repeat = heads.split(self.sizes, -1)
        follows = torch.cat([matched[:, :, :1] * 0, matched[:, :, :-1]], -1)
        return self.score(memory, word, pointer, go_on * follows + repeat * covered)

    def score(self, memory: Memory, word: Tensor, pointer: Tensor, bias: Tensor | float = 0.0) -> Tensor:
        """One score for each sayable word and each position, to share one softmax."""
        own = nn.functional.linear(word, self.embedding.weight[: self.sayable], self.word_bias)
        if not self.copying:
            return own
        copied = (pointer * self.scale) @ memory.facts.transpose(1, 2) + memory.fact_mask + bias
        return torch.cat([own, copied], -1)

    def probabilities(self, memory: Memory, scores: Tensor) -> Tensor:
        """[N, T, V + L], by said id: all the ways to say a word add up."""
        shares = scores.softmax(-1)
        if not self.copying:
            return shares
        own, copied = shares[:, :, : self.sayable], shares[:, :, self.sayable :]
        return torch.cat([own, copied * 0], -1).scatter_add(2, memory.said_ids.expand_as(copied), copied)
