import json
import random
from dataclasses import replace

import pytest

from engine import InputError, Responder
from engine.cli import main
from engine.dialogue.corpus import read_dialogues
from engine.training import trainer
from engine.training.config import ARCHITECTURES, SCHEDULES
from engine.training.exporter import export, load_weights
from engine.training.lexicon import learn_vocabulary
from engine.training.losses import losses
from engine.training.model import KgDg
from engine.training.tasks import encode_dialogues, episodes, kind_of_goal


def test_a_trained_model_says_unseen_values_whole_and_under_their_relation(tiny_export, unseen):
    responder = Responder.load(tiny_export)
    for dialogue in unseen:
        said = dialogue["conversation"]
        for turn in (0, 2, 4):
            assert responder.reply(dialogue["goal"], dialogue["knowledge"], said[:turn]).text == said[turn]


def test_the_card_says_what_the_model_saw(tiny_export):
    card = (tiny_export / "README.md").read_text("utf-8")
    assert "| train.txt | 80 | 240 |" in card
    assert "python -m engine train" in card
    assert "of improved-maml" in card


def test_an_interrupted_run_resumes_to_the_same_weights(train, tmp_path, monkeypatch, capsys):
    options = ("--warm-epochs", "1", "--epochs", "2")
    train(tmp_path / "whole", *options)
    run_epoch = trainer.Trainer._run_epoch

    def interrupted(self, epoch, training):
        if epoch == 3:
            raise KeyboardInterrupt
        run_epoch(self, epoch, training)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(trainer.Trainer, "_run_epoch", interrupted)
        train(tmp_path / "broken", *options)
    train(tmp_path / "broken", *options)
    assert "going on after epoch 2" in capsys.readouterr().out
    assert (tmp_path / "whole/weights.safetensors").read_bytes() == (
        tmp_path / "broken/weights.safetensors"
    ).read_bytes()
    with pytest.raises(SystemExit, match="holds another run"):
        train(tmp_path / "broken", *options, "--seed", "1")


def test_training_stops_when_validation_no_longer_improves(train, tmp_path, monkeypatch):
    scores = iter([5.0, 4.0, 4.5, 4.6, 1.0])
    monkeypatch.setattr(trainer, "perplexity", lambda *_: next(scores))
    train(tmp_path, "--method", "supervised", "--warm-epochs", "0", "--epochs", "9", "--patience", "2")
    [record] = json.loads((tmp_path / "model.json").read_text("utf-8"))["history"]
    assert (record["perplexities"], record["best_epoch"]) == ([5.0, 4.0, 4.5, 4.6], 2)


def test_training_goes_on_from_a_shipped_model(corpus, tmp_path):
    main(
        ["train", str(corpus), "--from", "zh", "--warm-epochs", "0", "--epochs", "1", "--out", str(tmp_path)]
    )
    _, manifest = load_weights(tmp_path)
    assert len(manifest.history) == 2
    assert manifest.history[-1]["perplexities"][0] < 3  # from scratch, one epoch gives more than 10


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_every_architecture_has_the_papers_losses(name, corpus):
    shape = replace(ARCHITECTURES[name], width=16, embedding=8)
    dialogues = read_dialogues(corpus)[:10]
    model = KgDg(shape, learn_vocabulary(dialogues, shape))
    examples = [turn for turns in encode_dialogues(dialogues, model.vocabulary) for turn in turns]
    parts = losses(model, examples)
    assert parts.nll > 0
    assert (parts.kl > 0, parts.bow > 0) == (shape.selection, shape.selection)
    parts.total.backward()
    assert all(weight.grad.isfinite().all() for weight in model.parameters() if weight.grad is not None)


def test_a_baseline_trains_by_maml_and_is_served_like_any_model(train, tmp_path, unseen):
    train(
        tmp_path / "run",
        "--architecture",
        "kgdg",
        "--method",
        "maml",
        "--warm-epochs",
        "4",
        "--epochs",
        "1",
        "--rate",
        "0.02",
    )
    export(tmp_path / "run", tmp_path / "export")
    reply = Responder.load(tmp_path / "export").reply(unseen[0]["goal"], unseen[0]["knowledge"], [])
    assert reply.text.endswith("。")


def test_the_papers_tasks_keep_support_and_query_apart(corpus):
    dialogues = read_dialogues(corpus)
    turns = encode_dialogues(dialogues, learn_vocabulary(dialogues, ARCHITECTURES["hearsay"]))
    [first, *_] = episodes(turns, SCHEDULES["paper"], random.Random(0))
    assert [(len(task.support), len(task.query)) for task in first].count((8, 14)) >= 4
    assert len(first) == 5
    for support, query in first:
        assert {turn.scene for turn in support}.isdisjoint(turn.scene for turn in query)
        assert len({kind_of_goal(turn.scene) for turn in support + query}) == 1


def test_bad_settings_are_refused(train, tmp_path):
    with pytest.raises(SystemExit, match="width must be a multiple of 8"):
        train(tmp_path, "--width", "30")


def test_an_export_never_replaces_other_files(tiny_export, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        export(tiny_export, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]
