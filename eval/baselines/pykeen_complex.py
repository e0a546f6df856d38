"""PyKEEN's ComplEx (Trouillon et al. 2016), set up to reach a good MRR on CoDEx-S as soon as it can.

As in the CoDEx paper's best run, it has inverse relations and a softmax over all entities for each fact. As
in Lacroix et al. 2018, it has Adagrad and an N3 penalty. The numbers were chosen on the validation facts.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from pykeen.losses import CrossEntropyLoss
from pykeen.models import ERModel
from pykeen.training import LCWATrainingLoop, TrainingCallback
from pykeen.triples import TriplesFactory

from engine.knowledge.inference import Triple

BATCH = 256
RATE = 0.2
_VECTORS = {
    "shape": 128,
    "dtype": torch.cfloat,
    "initializer": "normal",
    "initializer_kwargs": {"std": 0.01},
    "regularizer": "powersum",
    "regularizer_kwargs": {"weight": 0.1, "p": 3},
}


class _EveryFact(CrossEntropyLoss):
    """Counts each fact once. PyKEEN's own counts each question once, and then stalls near an MRR of 0.33."""

    def process_lcwa_scores(
        self, predictions: torch.Tensor, labels: torch.Tensor, *_: Any, **__: Any
    ) -> torch.Tensor:
        return torch.nn.functional.cross_entropy(predictions, labels)


class ComplEx:
    def __init__(self, facts: Sequence[Triple], seed: int) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        self._facts = TriplesFactory.from_labeled_triples(np.array(facts), create_inverse_triples=True)
        self._model: Any = ERModel(
            triples_factory=self._facts,
            interaction="complex",
            entity_representations_kwargs=_VECTORS,
            relation_representations_kwargs=_VECTORS,
            loss=_EveryFact(),
            random_seed=seed,
        )

    def train(self, epochs: int, is_done: Callable[[], bool]) -> None:
        """`is_done` is asked after each epoch."""

        class Check(TrainingCallback):
            def post_epoch(self, epoch: int, epoch_loss: float, **_: Any) -> None:
                self.training_loop._should_stop = is_done()  # a `Stopper` would also write checkpoints

        optimizer = torch.optim.Adagrad(self._model.parameters(), lr=RATE)
        loop = LCWATrainingLoop(
            model=self._model,
            triples_factory=self._facts,
            optimizer=optimizer,
            automatic_memory_optimization=False,
        )
        loop.train(self._facts, epochs, BATCH, use_tqdm=False, callbacks=Check(), pin_memory=False)

    @torch.no_grad()
    def scores(self, head: str | None, relation: str, tail: str | None) -> dict[str, float]:
        entities, kind = self._facts.entity_to_id, self._facts.relation_to_id[relation]
        if head is None:
            scores = self._model.predict_h(torch.tensor([[kind, entities[str(tail)]]]))
        else:
            scores = self._model.predict_t(torch.tensor([[entities[head], kind]]))
        return dict(zip(entities, scores[0].tolist(), strict=True))
