"""Where training runs: a CPU, a GPU in mixed precision, or the processes that `torchrun` started.

Every process makes the same batches and tasks, and differentiates its share of each. So all methods,
the inner steps of MAML too, update as one process would.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, distributed, nn
from torch.nn.parallel import DistributedDataParallel

from engine.dialogue.replying.example import Example
from engine.training.losses import losses
from engine.training.model import KgDg


def own_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
    return torch.device("cpu")


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


@contextmanager
def joined() -> Iterator[None]:
    """With the other processes, if there are any."""
    if not distributed.is_torchelastic_launched():
        yield
        return
    device = own_device()
    if device.type == "cuda":
        torch.cuda.set_device(device)
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield
    finally:
        distributed.destroy_process_group()


def from_first(value: Any) -> Any:
    """The first process's value. Only it keeps files, and only its validation decides when to stop."""
    shared = [value]
    if distributed.is_initialized():
        distributed.broadcast_object_list(shared)
    return shared[0]


class Loss(nn.Module):
    """bfloat16 has float32's range, so its gradients need no scaling."""

    def __init__(self, model: KgDg):
        super().__init__()
        self.model = model
        self.mixed = model.device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)

    def forward(self, examples: Sequence[Example]) -> Tensor:
        with torch.autocast(self.model.device.type, torch.bfloat16, enabled=self.mixed):
            return losses(self.model, examples).total


class SharedLoss(nn.Module):
    """The loss of this process's share, weighted so that the mean of all gradients is the whole batch's."""

    def __init__(self, model: KgDg):
        super().__init__()
        self.loss = DistributedDataParallel(Loss(model), find_unused_parameters=True)

    def forward(self, examples: Sequence[Example]) -> Tensor:
        processes = distributed.get_world_size()
        start, end = (len(examples) * place // processes for place in (rank(), rank() + 1))
        # A process with no share must still take part in the backward pass.
        return self.loss(examples[start:end] or examples[:1]) * ((end - start) * processes / len(examples))


def loss_of(model: KgDg) -> nn.Module:
    return SharedLoss(model) if distributed.is_initialized() else Loss(model)
