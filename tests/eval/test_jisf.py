"""The BERT baseline, with a tiny random BERT in place of the pretrained one."""

from random import Random

import pytest

from engine import App
from eval.runner import run_suite
from eval.suite import Request


def test_it_learns_the_seeds_and_its_commands_run(tmp_path, monkeypatch):
    transformers = pytest.importorskip("transformers")
    from eval.baselines import jisf
    from eval.baselines.jisf import model
    from eval.baselines.jisf.sentences import Writer

    writer = Writer(App.load("flights"), Random(1))
    words = {word for _ in range(2000) for word in writer.command().sentence.lower().split()}
    vocabulary = {
        word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words)])
    }
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    transformers.set_seed(0)
    transformers.BertTokenizer(vocabulary).save_pretrained(tmp_path)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(vocabulary), **shape)).save_pretrained(
        tmp_path
    )
    monkeypatch.setattr(model, "HEAD_RATE", 0.01)
    for module in jisf, model:
        monkeypatch.setattr(module, "STEPS", 500)
    monkeypatch.setattr(model, "PRETRAINED", tmp_path)
    monkeypatch.setattr(model, "RATE", 0.005)

    result = run_suite("table5", Request("flights", split="valid", systems=["CML-vsm", "BERT-JISF"]))
    bert = result.rows[-1].metrics
    assert bert["seed_accuracy"] > 0.4 and bert["argument_f1"] > 0.2
    assert "CML-vsm over BERT-JISF" in result.note
