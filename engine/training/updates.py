"""One update by each of the three methods. They know a model only as weights and a loss."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

Samples = list[Any]
Tasks = Sequence[tuple[Samples, Samples]]  # each a support set and a query set


@dataclass
class Updater:
    weights: list[nn.Parameter]
    loss: Callable[[Samples], Tensor]  # the mean over the samples
    outer: Optimizer  # at rate β
    inner: Optimizer  # at rate α
    inner_steps: int
    max_norm: float = 10.0
    steps: int = 0  # of either optimiser, so far
    samples: int = 0  # differentiated, so far

    def supervised(self, samples: Samples) -> float:
        return self._descend(self.outer, samples)

    def improved_maml(self, tasks: Tasks) -> float:
        """Algorithm 1: the inner updates stay, and the outer step starts from there (equation 12)."""
        for support, _ in tasks:
            self._adapt(support)
        return self._descend(self.outer, [sample for _, query in tasks for sample in query])

    def maml(self, tasks: Tasks) -> float:
        """First order: each task adapts from the same weights, which then take the query sets' gradients."""
        start = [weight.detach().clone() for weight in self.weights]
        gradients = [torch.zeros_like(weight) for weight in self.weights]
        queries, total = sum(len(query) for _, query in tasks), 0.0
        for support, query in tasks:
            self._adapt(support)
            share = len(query) / queries
            total += share * self._differentiate(query)
            for weight, original, gradient in zip(self.weights, start, gradients, strict=True):
                if weight.grad is not None:
                    gradient.add_(weight.grad, alpha=share)
                weight.detach().copy_(original)
        for weight, gradient in zip(self.weights, gradients, strict=True):
            weight.grad = gradient
        self._step(self.outer)
        return total

    def _adapt(self, support: Samples) -> None:
        """Equation 8."""
        for _ in range(self.inner_steps):
            self._descend(self.inner, support)

    def _descend(self, optimizer: Optimizer, samples: Samples) -> float:
        loss = self._differentiate(samples)
        self._step(optimizer)
        return loss

    def _differentiate(self, samples: Samples) -> float:
        self.outer.zero_grad()
        loss = self.loss(samples)
        loss.backward()
        self.samples += len(samples)
        return loss.item()

    def _step(self, optimizer: Optimizer) -> None:
        nn.utils.clip_grad_norm_(self.weights, self.max_norm, foreach=True)
        optimizer.step()
        self.steps += 1
