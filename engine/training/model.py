"""KgDg (section 4.1): encoders, knowledge selection and a decoder. The baselines are parts of it."""

import torch
from torch import Tensor, nn

from engine.dialogue.replying.example import FREE
from engine.dialogue.replying.vocabulary import PAD, Vocabulary
from engine.training.config import Architecture
from engine.training.decoder import Aim, Decoder, Memory
from engine.training.encoder import Batch, Embedding, Encoded, Encoder, mask_of


class KgDg(nn.Module):
    def __init__(self, shape: Architecture, vocabulary: Vocabulary):
        super().__init__()
        self.shape, self.vocabulary = shape, vocabulary
        width = shape.width
        self.embedding = Embedding(len(vocabulary.words), shape)
        self.encoder = Encoder(shape, self.embedding)
        self.decoder = Decoder(shape, self.embedding, vocabulary.sayable)
        self.prior_query = nn.Linear(width, width)
        self.posterior_query = nn.Sequential(nn.Linear(2 * width, width), nn.Tanh())
        self.planner = nn.Linear(2 * width, width)
        self.manner = nn.Embedding(3, width)
        self.first_state = nn.Linear(width, width)
        self.bag_heads = nn.Linear(width, shape.embedding + width)
        nn.init.normal_(self.manner.weight, std=0.2)

    @property
    def size(self) -> int:
        return sum(weight.numel() for weight in self.parameters())

    @property
    def device(self) -> torch.device:
        return self.embedding.weight.device

    def prior(self, encoded: Encoded) -> Tensor:
        """log p(k | x), [N, F] (equation 3)"""
        return self._relevance(encoded, self.prior_query(encoded.context)).log_softmax(-1)

    def posterior(self, encoded: Encoded, batch: Batch) -> Tensor:
        """log p(k | x, y), [N, F] (equation 2). With tracking it is also shown which facts y quotes."""
        reply = self.encoder.history(self.embedding(batch["reply_read"]), batch["reply_read"])[1]
        scores = self._relevance(encoded, self.posterior_query(torch.cat([encoded.context, reply], 1)))
        return (
            scores.tanh() + encoded.entry_mask + 6 * batch["focus"] if self.shape.tracking else scores
        ).log_softmax(-1)

    def select(self, prior: Tensor, batch: Batch) -> Tensor:
        """The weights [N, F] of the facts to speak from: the planner's choice if there is one."""
        if not self.shape.tracking:
            return prior.exp()
        chosen = batch["focus"] / batch["focus"].sum(1, keepdim=True)
        return torch.where(batch["manner"][:, None] == FREE, prior.exp(), chosen)

    def remember(self, encoded: Encoded, selection: Tensor, batch: Batch) -> Memory:
        knowledge = selection[:, None] @ encoded.entries * float(self.shape.selection)
        plan = self.planner(torch.cat([encoded.context[:, None], knowledge], -1))
        if self.shape.tracking:
            plan = plan + self.manner(batch["manner"])[:, None]
        read_ids, said_ids = (batch[name].index_select(0, batch["scene"]) for name in ("facts", "said_ids"))
        fact_mask, history_mask = mask_of(read_ids != PAD)[:, None], mask_of(batch["history"] != PAD)[:, None]
        return Memory(encoded.facts, fact_mask, said_ids[:, None], encoded.history, history_mask, plan.tanh())

    def start(self, memory: Memory) -> Tensor:
        """The decoder's first state, [N, 1, D]"""
        return self.first_state(memory.plan).tanh()

    def bag(self, memory: Memory, source: Tensor) -> Aim:
        """The words that a reply will hold, in any order, from `source` [N, 1, D]."""
        word, pointer = self.bag_heads(source).split([self.shape.embedding, self.shape.width], -1)
        return self.decoder.aim(memory, word, pointer)

    def _relevance(self, encoded: Encoded, query: Tensor) -> Tensor:
        return (encoded.entries @ query[:, :, None])[:, :, 0] * self.decoder.scale + encoded.entry_mask
