import json

import pytest

from engine import InputError
from engine.dialogue.replying.export import find_export
from engine.dialogue.sample import Sample
from engine.training.written import written_dialogues
from eval.__main__ import main
from eval.support import Support, knowledge_f1

SAMPLE = Sample(
    (("START", "英雄本色", "吴宇森"),),
    (("英雄本色", "导演", "吴宇森"), ("英雄本色", "上映时间", "1986年")),
    (),
)


def test_names_and_numbers_from_nowhere_are_found():
    support = Support([*SAMPLE.knowledge, ("周润发", "性别", "男")])
    assert support.missing("英雄本色是1986年的", SAMPLE) == []
    assert support.missing("周润发在86年演的", SAMPLE) == ["86", "周润发"]
    assert support.missing("It stars Chow.", SAMPLE) == ["chow"]


def test_knowledge_f1_compares_the_values_said():
    sample = Sample(SAMPLE.goal, SAMPLE.knowledge, (), "导演是吴宇森")
    assert knowledge_f1(["吴宇森导演，1986年上映"], [sample]).value == pytest.approx(2 / 3)


def scores(capsys, *arguments):
    main([*arguments, "--json"])
    return {row["system"]: row["metrics"] for row in json.loads(capsys.readouterr().out)["rows"]}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "duconv").mkdir()
    training, held = written_dialogues("zh")
    for name, dialogues in {"train": training[:30], "dev": training[30:34], "test_1": held[:5]}.items():
        samples = (vars(turn) | {"written": False} for turns in dialogues for turn in turns)
        (tmp_path / f"duconv/{name}.txt").write_text("\n".join(map(json.dumps, samples)))
    return str(tmp_path)


def test_the_dialogue_suite(capsys, data):
    rows = scores(capsys, "dialogue", "--set", "duconv", "--data", data, "--compare")
    assert next(iter(rows)) == "Hearsay"
    assert {"ppl", "f1", "bleu1", "bleu2", "distinct1", "distinct2", "knowledge_f1"} < rows["Hearsay"].keys()
    assert rows["Hearsay"]["f1"] > 20
    assert rows["Hearsay"]["unsupported"] == 0 < rows["retrieval"]["unsupported"]


def test_the_adaptation_suite_skips_sizes_that_the_set_lacks(capsys, data):
    assert list(*scores(capsys, "adaptation", "--set", "duconv", "--data", data).values()) == ["f1_0"]


def test_the_goals_suite(capsys):
    rows = scores(capsys, "goals", "--limit", "3", "--split", "valid", "--compare")
    assert rows["Hearsay"]["completion"] == 1 > rows["the bare model"]["completion"]
    assert rows["Hearsay"]["repetition"] == rows["Hearsay"]["unsupported"] == 0
    assert rows["Hearsay"]["plain"] < 0.25


def test_a_file_of_the_models_own_replies_scores_as_the_model_does(capsys, data, tmp_path):
    examples, replies = tmp_path / "examples.jsonl", tmp_path / "replies.txt"
    ours = scores(capsys, "dialogue", "--data", data, "--examples", str(examples))["Hearsay"]
    replies.write_text("".join(json.loads(line)["reply"] + "\n" for line in examples.open()))
    theirs = scores(capsys, "dialogue", "--data", data, "--predictions", str(replies))["replies.txt"]
    assert (theirs["f1"], theirs["knowledge_f1"]) == (ours["f1"], ours["knowledge_f1"])


def test_an_export_is_scored_on_ones_own_dialogues_in_its_language(capsys, data):
    own = ["dialogue", "--labelled", f"{data}/duconv/dev.txt", "--limit", "4", "--model"]
    assert scores(capsys, *own, str(find_export("zh")))["Hearsay"]["f1"] > 10
    with pytest.raises(InputError, match="the model speaks en"):
        main([*own, "en"])
