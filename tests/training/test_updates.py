"""One weight w, loss (w - x)² / 2 and plain gradient descent, so each update can be worked out on paper.

With α = 1/2 a step on a support set {s} takes w halfway to s. The two tasks are ({4}, {10}) and ({8}, {2}).
"""

import pytest
import torch

from engine.training.updates import Updater

TASKS = [([4.0], [10.0]), ([8.0], [2.0])]


def updater(inner_steps):
    weight = torch.nn.Parameter(torch.zeros(()))
    outer, inner = torch.optim.SGD([weight], lr=0.1), torch.optim.SGD([weight], lr=0.5)

    def loss(samples):
        return ((weight - torch.tensor(samples)) ** 2).mean() / 2

    return weight, Updater([weight], loss, outer, inner, inner_steps, max_norm=100)


def test_supervised_takes_one_outer_step():
    weight, update = updater(1)
    update.supervised([4.0, 8.0])
    assert weight.item() == pytest.approx(0.6)


@pytest.mark.parametrize(("inner_steps", "expected"), [(1, 5 + 0.1 * (6 - 5)), (2, 6.75 + 0.1 * (6 - 6.75))])
def test_improved_maml_steps_on_from_the_moved_weights(inner_steps, expected):
    """0 → 2 → 5 with one inner step, and 0 → 2 → 3 → 5.5 → 6.75 with two. The queries' mean is 6."""
    weight, update = updater(inner_steps)
    update.improved_maml(TASKS)
    assert weight.item() == pytest.approx(expected)


@pytest.mark.parametrize(("inner_steps", "expected"), [(1, 0.1 * (8 - 2) / 2), (2, 0.1 * (7 - 4) / 2)])
def test_maml_goes_back_to_the_start_for_each_task(inner_steps, expected):
    """The tasks adapt to 2 and 4 (or 3 and 6), where their queries pull by 8 and -2 (or 7 and -4)."""
    weight, update = updater(inner_steps)
    update.maml(TASKS)
    assert weight.item() == pytest.approx(expected)
