import json

import pytest
import sacrebleu

from engine.dialogue.sample import Sample
from engine.dialogue.scoring import reply_f1
from engine.training.written import written_dialogues
from eval.__main__ import main
from eval.metrics import bleu, distinct
from eval.support import Support, knowledge_f1

REPLIES = ["你 看 过 英雄 吗", "导演 是 张艺谋 导演", "好"]
REFERENCES = ["你 看 过 这部 电影 吗", "导演 是 张艺谋 啊", "好 的 呀"]
SAMPLE = Sample(
    (("START", "英雄本色", "吴宇森"),),
    (("英雄本色", "导演", "吴宇森"), ("英雄本色", "上映时间", "1986年")),
    (),
)


@pytest.mark.parametrize("order", [1, 2])
def test_bleu_is_sacrebleus(order):
    theirs = sacrebleu.BLEU(tokenize="none", smooth_method="none", max_ngram_order=order).corpus_score(
        REPLIES, [REFERENCES]
    )
    ours = bleu([text.split() for text in REPLIES], [text.split() for text in REFERENCES], order)
    assert ours == pytest.approx(theirs.score / 100)


def test_f1_pools_characters_over_the_set():
    # Hits 4 + 6 + 1, of 6 + 8 + 1 said and 8 + 7 + 3 expected.
    assert reply_f1(REPLIES, REFERENCES, "zh") == pytest.approx(100 * 2 * 11 / (15 + 18))


def test_distinct():
    assert distinct([["a", "b", "a"], ["a", "b"]], 1) == 2 / 5
    assert distinct([["a", "b", "a"], ["a", "b"]], 2) == 2 / 3


def test_names_and_numbers_from_nowhere_are_found():
    support = Support([*SAMPLE.knowledge, ("周润发", "性别", "男")])
    assert support.missing("英雄本色是1986年的", SAMPLE) == []
    assert support.missing("周润发在86年演的", SAMPLE) == ["86", "周润发"]
    assert support.missing("It stars Chow.", SAMPLE) == ["chow"]


def test_knowledge_f1_compares_the_values_said():
    sample = Sample(SAMPLE.goal, SAMPLE.knowledge, (), "导演是吴宇森")
    assert knowledge_f1(["吴宇森导演，1986年上映"], [sample]) == pytest.approx(2 / 3)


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
    assert next(iter(rows)) == "hearsay"
    assert {"ppl", "f1", "bleu1", "bleu2", "distinct1", "distinct2", "knowledge_f1"} < rows["hearsay"].keys()
    assert rows["hearsay"]["f1"] > 20
    assert rows["hearsay"]["unsupported"] == 0 < rows["retrieval"]["unsupported"]


def test_the_adaptation_suite_skips_sizes_that_the_set_lacks(capsys, data):
    assert scores(capsys, "adaptation", "--set", "duconv", "--data", data)["hearsay"].keys() == {"f1_0"}


def test_the_goals_suite(capsys):
    rows = scores(capsys, "goals", "--limit", "3", "--split", "valid", "--compare")
    assert rows["hearsay"]["completion"] == 1 > rows["the bare model"]["completion"]
    assert rows["hearsay"]["repetition"] == rows["hearsay"]["unsupported"] == 0
    assert rows["hearsay"]["plain"] < 0.25
