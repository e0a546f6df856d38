"""Whatever is typed, each skill replies or raises InputError, also in the middle of its own questions.

A conversation is made from its seed alone. HEARSAY_TALKS sets how many each skill has.
"""

import json
import os
from pathlib import Path
from random import Random

import pytest

from engine import App, Chat, Commands, InputError, Knowledge, Store
from engine.store import Guest
from engine.store.starter import load_starter
from engine.text.message import MAX_MESSAGE

APPS = ("blocks", "webpage", "flights")
SETS = Path(__file__).parents[1] / "eval/sets/commands"
TALK = """Who directed Inception?|Is Paris the capital of France?|In what country is Boston located?
|What films did the director of Titanic make?|How many films did he direct?|Zorb is the capital of Quux
|Who composed Zorb?|Quux is a river in Zorb|(Zorb, next to, Quux)|My name is Ann
|I love Titanic|I hate Inception
|No, it is Paris|I watched Zorb in Boston|forget that Zorb is the capital of Quux|Let's talk about London
|Who is in it?|Tell me more|I think Zorb was born in 1970|Which is older, Titanic or Inception?
|What is my name?|Why?
|盗梦空间的导演是谁？|北京是中国的首都吗？|张三的妻子是李四|张三出生在哪里？|我叫小明|我不喜欢泰坦尼克号|不对，是上海
|聊聊周星驰吧|他还演过什么？|Inception的导演是谁|忘掉张三的妻子是李四|把红色的方块向左移动两格"""
ANSWERS = "yes|no|skip|wrong|undo|cancel|1|2|0|the second one|none|Zorb|red|A|(2, 3)|tomorrow|是|不是|不知道"
JOINTS = [
    " and ",
    ", ",
    " then ",
    " or ",
    " of ",
    "'s ",
    " that ",
    " not ",
    "; ",
    ". ",
    "的",
    "和",
    "，",
    " ",
    "",
]
ODD = [
    *"\0\x07\x1b\x85\u200b\u202e\u2028\ufeff\ufe0f\u0301\ud800\udfff\"'“”「」《》()[]{}<>|\\%?？.-=$*_",
    *"²½①٣Ⅷ〇９İßǅﬁﷺ¨´㈱😀𠀀",
    *["{0}", "{name}", "%s", "\\1", "'s", '""', "<b>", "'; DROP TABLE facts", "START", "<end>", "None"],
    *["9" * 15, "9" * 400, "-" + "9" * 30, "1e999", "nan", "0.5", "0", "-0", "1/0", "0th", "99999999th"],
    *["million " * 16, "十" + "万" * 15, "0000-00-00", "9999-12-31", "in 999999999 weeks", "February 30"],
]


def ordinary(skill):
    if skill not in APPS:
        return [sentence.strip() for sentence in TALK.split("|")]
    lines = (SETS / f"{skill}.valid.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line)["sentence"] for line in lines]


def pieces_of(sentence):
    return [f"{word} " for word in sentence.split()] if sentence.isascii() else list(sentence)


def strange(chance, sentences):
    """An ordinary sentence, after up to three accidents."""
    pieces = pieces_of(chance.choice(sentences))
    for _ in range(chance.randrange(4)):
        start = chance.randrange(len(pieces) + 1)
        span = slice(start, start + chance.randrange(4))
        others = pieces_of(chance.choice(sentences))
        repeats = chance.choice([2, 3, 10, MAX_MESSAGE])
        pieces[span] = chance.choice(
            [
                [],
                [chance.choice(ODD) + chance.choice(["", " "])],
                [chance.choice(ODD) * repeats],
                [chr(chance.randrange(0x110000))],
                others[chance.randrange(len(others)) :],
                [chance.choice(JOINTS), *others],
                [*pieces[span], chance.choice(JOINTS)] * repeats,
            ]
        )
    text = "".join(pieces)
    return text if len(text) <= MAX_MESSAGE else text[: MAX_MESSAGE - 40] + text[-40:]


def start(skill, store, user):
    if skill in APPS:
        return Commands(App.load(skill), store, user)
    if skill == "knowledge":
        return Knowledge(store, user)
    return Chat(store, user, ("Inception", "Titanic") if skill == "chat-en" else ("盗梦空间", "泰坦尼克号"))


def converse(skill, store, seed):
    """Returns how many of the sentences answered a question."""
    chance, sentences, said, turn, answered = Random(f"{skill} {seed}"), ordinary(skill), [], None, 0
    bot = start(skill, store, chance.choice(["ann", "bob", "cy", Guest(str(seed))]))
    for _ in range(12):
        if skill == "knowledge" and chance.random() < 0.1:
            turn = bot.verify()
        asked = turn is not None and turn.kind == "question"
        answers = [*ANSWERS.split("|"), *turn.options * 5] if asked and chance.random() < 0.7 else None
        is_plain = answers and chance.random() < 0.6
        said.append(chance.choice(answers) if is_plain else strange(chance, answers or sentences))
        answered += asked
        try:
            turn = bot.say(said[-1])
            assert turn.text.encode()
        except InputError:
            pass
        except Exception as error:
            error.add_note(f"{skill}, seed {seed}, after {said!a}")
            raise
    return answered


@pytest.mark.parametrize("skill", ["knowledge", "chat-en", "chat-zh", *APPS])
def test_no_sentence_raises_anything_but_input_error(skill):
    with Store() as store:
        load_starter(store)
        answered = [converse(skill, store, seed) for seed in range(int(os.environ.get("HEARSAY_TALKS", 4)))]
    assert any(answered) or skill.startswith("chat")
