import subprocess
import sys
from dataclasses import replace

import pytest
import torch

from engine.dialogue.corpus import read_dialogues
from engine.training.config import ARCHITECTURES
from engine.training.lexicon import learn_vocabulary
from engine.training.model import KgDg
from engine.training.parallel import Loss
from engine.training.tasks import encode_dialogues

# A batch of 17 is shared unevenly, and a query set of one sample leaves a process with nothing.
OPTIONS = ["--warm-epochs", "1", "--epochs", "1", "--batch", "17", "--tasks", "1", "--query", "1"]


def trained(folder):
    return torch.load(folder / "checkpoint.pt", weights_only=True)


def test_two_processes_agree_with_one_through_improved_maml(train, arguments, tmp_path):
    train(tmp_path / "one", *OPTIONS)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    loopback = ["--rdzv-backend", "c10d", "--rdzv-endpoint", "127.0.0.1:0", "--local-addr", "127.0.0.1"]
    command = [*torchrun, *loopback, "-m", "engine", *arguments(tmp_path / "two", *OPTIONS)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.count("kept epoch 2") == 1
    one, two = trained(tmp_path / "one"), trained(tmp_path / "two")
    assert two["progress"]["perplexities"] == pytest.approx(one["progress"]["perplexities"], rel=1e-3)
    for optimiser in ("inner", "outer"):  # Adam hides a gradient's scale, but keeps it in its moments
        moments = [[state["exp_avg"] for state in run[optimiser]["state"].values()] for run in (one, two)]
        torch.testing.assert_close(*moments, atol=2e-3, rtol=1e-2)
    torch.testing.assert_close(
        two["model"]["embedding.weight"], one["model"]["embedding.weight"], atol=1e-3, rtol=0
    )


def test_mixed_precision_gives_nearly_the_same_gradient(corpus):
    torch.manual_seed(0)
    shape, dialogues = replace(ARCHITECTURES["hearsay"], width=32, dropout=0), read_dialogues(corpus)[:8]
    loss = Loss(KgDg(shape, learn_vocabulary(dialogues, shape)))
    examples = [turn for turns in encode_dialogues(dialogues, loss.model.vocabulary) for turn in turns]
    gradients = []
    for loss.mixed in (False, True):
        parts = torch.autograd.grad(loss(examples), list(loss.parameters()), materialize_grads=True)
        gradients.append(torch.cat([part.flatten() for part in parts]))
    assert 0 < (gradients[0] - gradients[1]).norm() < 0.1 * gradients[0].norm()
