import pytest
import torch

from engine.training.gru import run_gru


@pytest.mark.parametrize("bidirectional", [False, True])
def test_the_written_out_gradient_is_pytorchs(bidirectional):
    torch.manual_seed(0)
    gru = torch.nn.GRU(5, 4, batch_first=True, bidirectional=bidirectional).double()
    inputs = torch.randn(4, 6, 5, dtype=torch.double, requires_grad=True)
    initial = None if bidirectional else torch.randn(4, 4, dtype=torch.double, requires_grad=True)
    pull = torch.randn(4, 6, 8 if bidirectional else 4, dtype=torch.double)
    leaves = [inputs, *gru.parameters(), *([] if initial is None else [initial])]
    results = []
    for training in (True, False):  # only training takes the written-out path
        states = run_gru(gru.train(training), inputs, torch.tensor([3, 6, 1, 3]), initial)
        results.append([states, *torch.autograd.grad((states * pull).sum(), leaves)])
    for ours, theirs in zip(*results, strict=True):
        torch.testing.assert_close(ours, theirs)
