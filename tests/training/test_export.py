import math
from dataclasses import replace

import numpy as np
import pytest

from engine import Responder
from engine.dialogue.replying import words
from engine.dialogue.replying.batch import collate
from engine.dialogue.replying.example import encode
from engine.dialogue.replying.export import find_export
from engine.dialogue.replying.runtime import OnnxRuntime
from engine.dialogue.replying.scene import Scene
from engine.dialogue.replying.vocabulary import UNKNOWN
from engine.training.exporter import load_weights
from engine.training.graphs import EagerRuntime
from engine.training.losses import surprisals
from engine.training.written import written_dialogues


@pytest.fixture(scope="module", params=["zh", "en"])
def shipped(request):
    folder = find_export(request.param)
    samples = [
        replace(turn, written=False) for turns in written_dialogues(request.param)[1][:5] for turn in turns
    ]
    return folder, *load_weights(folder), samples


def examples_of(samples, vocabulary):
    return [encode(Scene(vocabulary, sample.goal, sample.knowledge), sample) for sample in samples]


def test_onnx_reads_a_padded_batch_as_pytorch_does(shipped):
    folder, model, manifest, samples = shipped
    batch = collate(examples_of(samples, manifest.vocabulary))
    ours, theirs = OnnxRuntime(folder).read(batch), EagerRuntime(model).read(batch)
    for name in ("start", "bag", "selection"):
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-4)


@pytest.mark.parametrize("beam", [1, None])
def test_onnx_replies_as_pytorch_does(shipped, beam):
    folder, model, manifest, samples = shipped
    eager = Responder(manifest, EagerRuntime(model))
    assert Responder.load(folder).reply_many(samples, beam) == eager.reply_many(samples, beam)


def test_perplexity_through_onnx_is_the_training_loss(shipped):
    folder, model, manifest, samples = shipped
    # Training reads an unsayable word as itself, and scoring reads it as unknown.
    encoded = zip(samples, examples_of(samples, manifest.vocabulary), strict=True)
    samples = [sample for sample, example in encoded if UNKNOWN not in example.reply_said]
    total = sum(surprisals(model, examples_of(samples, manifest.vocabulary)))
    count = sum(len(words.segmented(sample.response)) + 1 for sample in samples)
    assert Responder.load(folder).perplexity(samples) == pytest.approx(math.exp(total / count), rel=1e-3)


def test_a_shipped_model_is_small(shipped):
    assert sum(path.stat().st_size for path in shipped[0].iterdir()) < 15_000_000


def test_io_binding_changes_no_reply(shipped):
    folder, _, manifest, samples = shipped
    runtime = OnnxRuntime(folder)
    runtime.bound = True
    assert Responder(manifest, runtime).reply_many(samples) == Responder.load(folder).reply_many(samples)
