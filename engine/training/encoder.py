"""KgDg's three encoders: history, goal and facts.

Shapes are named in `engine.dialogue.replying.batch`; D is the width.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from engine.dialogue.replying.example import FREE, TRACKED, TURNS
from engine.dialogue.replying.scene import ROLES
from engine.dialogue.replying.vocabulary import PAD, SPECIALS, UNKNOWN
from engine.training.config import Architecture
from engine.training.dropout import Dropout
from engine.training.gru import run_gru

HIDDEN = -1e4  # added to the score of padding
Batch = dict[str, Tensor]


class Encoded(NamedTuple):
    context: Tensor  # [N, D], the paper's x
    entries: Tensor  # [N, F, D], the paper's k
    entry_mask: Tensor  # [N, F], 0 or HIDDEN
    facts: Tensor  # [N, L, D]
    history: Tensor  # [N, H, D]


def mask_of(real: Tensor) -> Tensor:
    return torch.where(real, 0.0, HIDDEN)


def rows_at(table: Tensor, index: Tensor) -> Tensor:
    """table [N, A, D], index [N, B] → [N, B, D]"""
    offsets = torch.arange(table.shape[0], device=index.device)[:, None] * table.shape[1]
    return nn.functional.embedding(index + offsets, table.flatten(0, 1))


class Embedding(nn.Embedding):
    """In training some words read as unknown, as many will in use."""

    def __init__(self, words: int, shape: Architecture):
        super().__init__(words, shape.embedding)
        self.forgetting = 0.08 if shape.dropout else 0.0
        nn.init.normal_(self.weight, std=0.15)

    def forward(self, words: Tensor) -> Tensor:
        if self.training:
            forgotten = torch.rand_like(words, dtype=torch.float) < self.forgetting
            words = words.masked_fill(forgotten & (words >= len(SPECIALS)), UNKNOWN)
        return super().forward(words)


class SentenceEncoder(nn.Module):
    def __init__(self, shape: Architecture):
        super().__init__()
        self.gru = nn.GRU(shape.embedding, shape.width // 2, batch_first=True, bidirectional=True)
        self.dropout = Dropout(shape.dropout)

    def forward(self, embedded: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """[N, T, E] → each word's state [N, T, D], and both directions' last states [N, D]"""
        lengths = (words != PAD).sum(1)
        states = run_gru(self.gru, self.dropout(embedded), lengths)
        half = self.gru.hidden_size
        return states, torch.cat([rows_at(states, lengths[:, None] - 1)[:, 0, :half], states[:, 0, half:]], 1)


class Tracker(nn.Module):
    """Beyond the paper: marks what was said already, then lets the entries and the context see each other."""

    HEADS = 4

    def __init__(self, shape: Architecture):
        super().__init__()
        width = shape.width
        self.said = nn.Linear(TRACKED, width)
        self.turn = nn.Embedding(TURNS, width)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2))
        self.projection = nn.Linear(width, 3 * (width // 2))
        self.merge = nn.Linear(width // 2, width)
        self.mix = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width))
        self.dropout = Dropout(shape.dropout / 2)
        nn.init.normal_(self.turn.weight, std=0.2)

    def forward(self, context: Tensor, entries: Tensor, mask: Tensor, batch: Batch) -> Tensor:
        """The first entry, which stands for no fact, carries the context."""
        context = context + self.turn(batch["turn"])
        entries = entries + self.said(batch["tracked"])
        entries = torch.cat([context[:, None], entries[:, 1:]], 1)
        size = self.merge.in_features // self.HEADS
        heads = self.projection(self.norms[0](entries)).view(-1, entries.shape[1], 3 * self.HEADS, size)
        query, key, value = heads.transpose(1, 2).split(self.HEADS, 1)  # [N, heads, F, size]
        weights = (query @ key.transpose(2, 3) * size**-0.5 + mask[:, None, None]).softmax(-1)
        entries = entries + self.dropout(self.merge((weights @ value).transpose(1, 2).flatten(2)))
        return entries + self.dropout(self.mix(self.norms[1](entries + 0.5 * context[:, None])))


class Encoder(nn.Module):
    def __init__(self, shape: Architecture, embedding: Embedding):
        super().__init__()
        self.embedding = embedding
        self.role = nn.Embedding(ROLES, shape.embedding)
        self.history, self.goal, self.facts = (SentenceEncoder(shape) for _ in range(3))
        self.context = nn.Linear(2 * shape.width, shape.width)
        self.direct = nn.Linear(shape.embedding, shape.width, bias=False)
        self.norm = nn.LayerNorm(shape.width)
        self.dropout = Dropout(shape.dropout)
        self.tracker = Tracker(shape) if shape.tracking else None
        self.heard = nn.Embedding(3, shape.width)
        self.told = nn.Embedding(6, shape.width)  # by manner, and by whether the entry is in focus
        for table in (self.role, self.heard, self.told):
            nn.init.normal_(table.weight, std=0.2)

    def forward(self, batch: Batch) -> Encoded:
        scene = batch["scene"]
        embedded = self.embedding(batch["facts"]) + self.role(batch["roles"])
        facts = self.dropout(self.facts(embedded, batch["facts"])[0] + self.direct(embedded))  # [S, L, D]
        goal = self.goal(self.embedding(batch["goal"]), batch["goal"])[1]
        history, summary = self.history(self.embedding(batch["history"]), batch["history"])
        context = self.context(self.dropout(torch.cat([summary, goal.index_select(0, scene)], 1)))
        entries = rows_at(facts, batch["values"].clamp(min=0)).index_select(0, scene)
        entry_mask = mask_of(batch["values"] >= 0).index_select(0, scene)
        facts = facts.index_select(0, scene)
        if self.tracker:
            entries = self.norm(self.tracker(context, entries, entry_mask, batch))
            context = entries[:, 0]
            manner = batch["manner"][:, None]
            told = self.told(2 * manner + ((batch["focus"] > 0) & (manner != FREE)).long())
            shared = rows_at(0.5 * entries + told, batch["entry_of"].index_select(0, scene))
            facts = facts + self.heard(batch["heard"]) + shared
        return Encoded(context, entries, entry_mask, facts, history)
