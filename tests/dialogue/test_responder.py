import json
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError, Responder
from engine.cli import main
from engine.dialogue.replying.export import find_export
from engine.dialogue.replying.faithfulness import rambles, unsupported_numbers, wrong_relation, wrong_topic
from engine.dialogue.replying.scene import Scene
from engine.dialogue.sample import Sample
from engine.training.written import written_dialogues

FILM, STAR = "雾港迷踪", "阿黛拉·文森特"  # made up, so that the model cannot have seen them
GOAL = [["START", FILM, STAR], [FILM, "主演", STAR]]
FACTS = [
    [FILM, "领域", "电影"],
    [FILM, "导演", "欧阳溯"],
    [FILM, "主演", STAR],
    [FILM, "票房", "3.87亿"],
    [STAR, "领域", "明星"],
    [STAR, "性别", "女"],
    [STAR, "身高", "191cm"],
    [STAR, "出生日期", "1931-2-27"],
    [STAR, "毕业院校", "青岚戏剧学院"],
]
NAMED = [f"你看过{FILM}吗？", "看过。", f"它的主演是{STAR}。"]


@pytest.fixture(scope="module")
def responder():
    return Responder.load("zh")


@pytest.mark.parametrize(
    ("history", "value", "relation"),
    [
        ([f"你看过{FILM}吗？", "导演是谁？"], "欧阳溯", "导演"),
        ([*NAMED, "她身高多少？"], "191cm", "身高"),
        ([*NAMED, "她是什么时候出生的？"], "1931年2月27日", "出生日期"),
    ],
)
def test_unseen_values_are_said_whole(responder, history, value, relation):
    reply = responder.reply(GOAL, FACTS, history)
    assert value in reply.text
    assert relation in [fact[1] for fact in reply.facts]
    assert "".join(reply.tokens) == reply.text


@pytest.mark.parametrize("beam", [1, None])
def test_batched_replies_equal_single_ones(responder, beam):
    samples = [vars(turn) for turns in written_dialogues("zh")[1][:6] for turn in turns]
    singles = [responder.reply(s["goal"], s["knowledge"], s["history"], beam) for s in samples]
    assert responder.reply_many(samples, beam) == singles
    assert len({reply.text for reply in singles}) > len(singles) / 2


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"{FILM}的导演是欧阳溯。", None),
        ("这部电影的主演是欧阳溯。", wrong_relation),
        ("她的身高是青岚戏剧学院。", wrong_relation),
        (f"{FILM}，191cm。", wrong_topic),
        (f"{STAR}，你知道是谁吗？", rambles),
        ("1931年2月27日出生，是1931年的。", rambles),
    ],
)
def test_unfaithful_replies_are_caught(responder, text, fault):
    sample = Sample.of({"goal": GOAL, "knowledge": FACTS, "history": []})
    scene = Scene(responder.vocabulary, sample.goal, sample.knowledge)
    found = [check for check in (wrong_relation, wrong_topic, rambles) if check(scene.split(text), scene)]
    assert found == ([fault] if fault else [])


def test_a_number_is_supported_only_as_a_whole_run():
    sample = Sample.of({"goal": GOAL, "knowledge": FACTS, "history": ["我18岁"]})
    assert unsupported_numbers("身高191cm，你18岁，她1cm，1931年", sample) == {"1"}


def test_the_model_cannot_say_a_number_or_a_capitalised_name_unprompted():
    for language in ("zh", "en"):
        vocabulary = Responder.load(language).vocabulary
        assert [w for w in vocabulary.words[: vocabulary.sayable] if re.search(r"\d|[A-HJ-Z][a-z]", w)] == []


text = st.text(max_size=12) | st.sampled_from([FILM, STAR, "1990 - 5 - 16", "。", " ", "<a>", "7.4 分"])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    topics=st.tuples(text, text),
    facts=st.lists(st.tuples(text, text, text), max_size=4),
    history=st.lists(text, max_size=3),
)
def test_any_text_gets_a_reply_or_a_clear_refusal(responder, topics, facts, history):
    try:
        assert responder.reply([("START", *topics)], facts, history).text
    except InputError:
        assert not all(topic.strip() for topic in topics)


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        ({"goal": GOAL, "knowledge": FACTS}, "sample 1: history is missing"),
        ({"goal": [], "knowledge": [], "history": []}, "goal must begin with"),
        ({"goal": GOAL, "knowledge": [["a", "b"]], "history": []}, r"knowledge item 1 must be \[head"),
        ({"goal": GOAL, "knowledge": FACTS, "history": "你好"}, "history must be a list"),
        ({"goal": GOAL, "knowledge": FACTS * 30, "history": []}, "the limit is 200"),
    ],
)
def test_a_bad_sample_is_refused_with_its_cause(responder, sample, cause):
    with pytest.raises(InputError, match=cause):
        responder.reply_many([sample])


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("decoder.onnx", lambda old: old[:900_000] + bytes(64) + old[900_064:], "decoder.onnx is not the"),
        ("vocabulary.json", lambda _: (find_export("en") / "vocabulary.json").read_bytes(), "is damaged"),
        ("model.json", lambda old: old[:200], "is damaged"),
        ("model.json", lambda old: old.replace(b'"beam": 5', b'"beam": "x"'), "beam must be a whole number"),
        ("model.json", lambda _: b'{"format": 99}', "has format 99"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(tmp_path, name, damage, cause):
    path = shutil.copytree(find_export("zh"), tmp_path / "model") / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=cause):
        Responder.load(path.parent)


def test_an_export_without_checksums_opens_unless_it_cannot_run(tmp_path):
    path = shutil.copytree(find_export("zh"), tmp_path / "model") / "model.json"
    path.write_text(json.dumps({k: v for k, v in json.loads(path.read_bytes()).items() if k != "sha256"}))
    assert Responder.load(path.parent).reply(GOAL, FACTS).text
    path.with_name("decoder.onnx").write_text("not a model")
    with pytest.raises(InputError, match="cannot be loaded as a model"):
        Responder.load(path.parent)


def test_the_reply_command_answers_each_line(responder, tmp_path, capsys):
    (tmp_path / "in.jsonl").write_text(json.dumps({"goal": GOAL, "knowledge": FACTS, "history": NAMED[:2]}))
    main(["reply", str(tmp_path / "in.jsonl")])
    assert capsys.readouterr().out == responder.reply(GOAL, FACTS, NAMED[:2]).text + "\n"


def test_serving_never_imports_torch():
    reply = f"engine.Responder.load('zh').reply({GOAL}, {FACTS})"
    code = f"import sys, demo.page, engine; {reply}; print('torch' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
        == "False\n"
    )
