import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.dialogue.corpus import read_dialogues
from engine.dialogue.replying import words

GOAL = [["START", "英雄", "张艺谋"], ["英雄", "导演", "张艺谋"]]
SAID = ["你看过英雄这部电影吗？", "看过，很好看。", "它的导演是张艺谋。", "我知道他。"]
LINE = json.dumps({"goal": GOAL, "knowledge": GOAL[1:], "conversation": SAID}, ensure_ascii=False)


def read(tmp_path, text, name="data.txt", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_dialogues(tmp_path / name)


def test_a_dialogue_gives_a_sample_for_each_bot_turn(tmp_path):
    [[first, second]] = read(tmp_path, LINE)
    assert (first.history, first.response) == ((), SAID[0])
    assert (second.history, second.response, second.topics) == (tuple(SAID[:2]), SAID[2], ("英雄", "张艺谋"))
    sample = json.dumps({"goal": GOAL, "knowledge": GOAL[1:], "history": SAID[:2], "response": SAID[2]})
    assert read(tmp_path, sample) == [[second]]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"{LINE}\r\n\r\n{LINE}\r\n", "utf-8-sig"),
        (f"{LINE}\n{LINE}", "utf-16"),
        (f"{LINE}\n{LINE}", "gb18030"),
        (f"[{LINE},\n{LINE.replace('goal', 'Goal')}]", "utf-8"),
    ],
)
def test_files_as_people_save_them(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding=encoding) == read(tmp_path, LINE) * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE[:-5], "not JSON"),
        ("7", "expected an object"),
        (LINE.replace("knowledge", "facts"), "knowledge is missing"),
        (LINE.replace('"START", ', ""), r"goal item 1 must be \[head, relation, tail\]"),
        (LINE.replace("conversation", "history"), "no reply to learn from"),
        ('{"goal":' + "[" * 100_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"data.txt, line 3: .*{cause}"):
        read(tmp_path, f"{LINE}\n\n{line}\n")


def test_opendialkg_is_split_by_dialogue_with_goals_from_its_paths(tmp_path):
    with (tmp_path / "o.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["Messages", "User Rating"])
        for number in range(60):
            path = [0, [[f"Author {number}", "~written_by", "Emma"]], ""]
            events = [
                {"type": "chat", "sender": "user", "message": "Any books?"},
                {"type": "action", "sender": "assistant", "metadata": {"path": path}},
                {"type": "chat", "sender": "assistant", "message": "Emma."},
            ]
            rows.writerow([json.dumps(events), "{}"])
    parts = [
        {turns[0] for turns in read_dialogues(tmp_path / "o.csv", split)}
        for split in ("train", "valid", "test")
    ]
    assert sum(map(len, parts)) == len(set().union(*parts)) == 60
    sample = parts[0].pop()
    assert sample.goal == (("START", sample.topics[0], "Emma"), ("Emma", "written_by", sample.topics[0]))


def test_kdconv_gives_both_speakers_turns(tmp_path):
    used = [{"name": "故宫（北京）", "attrname": "周边景点", "attrvalue": "景山"}]
    dialogue = {"messages": [{"message": "故宫旁边有什么？"}, {"message": "有景山。", "attrs": used}]}
    [turns] = read(tmp_path, json.dumps([dialogue], indent=2), "dev.json")
    assert [turn.response for turn in turns] == ["故宫旁边有什么？", "有景山。"]
    assert turns[0].knowledge == (("故宫", "周边景点", "景山"),)


@pytest.mark.parametrize("text", ["我喜欢托马斯·桑斯特演的电影", "我 喜欢 托马斯 · 桑斯特 演 的 电影"])
def test_a_name_is_one_word_segmented_or_not(text):
    split = words.split(text, ["托马斯·桑斯特"])
    assert words.merge(split, {"托马斯桑斯特"}) == ["我", "喜欢", "托马斯桑斯特", "演", "的", "电影"]


def test_words_are_joined_as_people_type():
    assert (
        words.join(["it", "'s", "a", "action", "film", ",", "by", "R. Scott Jr.", ".", "ok", "?"])
        == "It's an action film, by R. Scott Jr. Ok?"
    )
    assert words.join(["Ran Levy", "主演", "的", "，", "7.4", "分"]) == "Ran Levy主演的，7.4分"
    assert words.tokens(["休 · 劳瑞", "7.4", "分"]) == ("休", "·", "劳瑞", "7.4分")


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text("英雄电影 ab'.1，·-", max_size=20))
def test_splitting_loses_nothing_but_spaces(text):
    assert "".join(words.split(text, ["英雄"])) == text.replace(" ", "")
