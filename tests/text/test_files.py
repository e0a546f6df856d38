"""The readers that any package uses for a user's table or JSON Lines file."""

import pytest

from engine import InputError
from engine.text.files import read_lines, read_text
from engine.text.json_lines import read_json_lines
from engine.text.tables import read_table

ROWS = 'sentence,action\n"把红色的方块移到左边, please",move\n删除蓝色的方块,remove\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize(
    "text",
    [
        ROWS.replace("\n", "\r\n\r\n"),
        "My sentences;\n;\nSentence;ACTION\n把红色的方块移到左边, please;move\n删除蓝色的方块;remove",
        "Action\tSentence\nmove\t把红色的方块移到左边, please\naction\tsentence\nremove\t删除蓝色的方块",
    ],
    ids=["spaced", "titled", "tabs"],
)
def test_a_table_as_people_save_it(tmp_path, text, encoding):
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    assert [row for _, row in read_table(tmp_path / "a.csv", ("sentence", "action"))] == [
        {"sentence": "把红色的方块移到左边, please", "action": "move"},
        {"sentence": "删除蓝色的方块", "action": "remove"},
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROWS.replace("action", "intent"), "a header row that names sentence, action"),
        (ROWS.replace("action", "action,Action"), "line 1: two columns are called action"),
        (ROWS.replace('"', ""), "line 2: expected 2 columns, but found 3"),
        (ROWS + '"open,move', "line 4: a quotation mark"),
    ],
    ids=range(4),
)
def test_a_bad_table_names_its_fault(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        list(read_table(tmp_path / "a.csv", ("sentence", "action")))


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("蓝色", "gb18030"), ("藍色的方塊", "big5"), ("Köln", "cp1252"), ("blue", "utf-16-le")],
)
def test_one_word_among_english_decides_the_encoding(tmp_path, word, encoding):
    text = "the colours of the blocks are red and green\n" * 5 + f"color: [red, {word}]\n"
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a") == text


def test_lines_keep_their_numbers(tmp_path):
    (tmp_path / "a").write_bytes('{"Say": {"A": "\u2028"}}\r\n \r\n[1]\r'.encode() + b"9" * 5000)
    assert [line for line, _ in read_lines(tmp_path / "a")] == [1, 3, 4]
    values = read_json_lines(tmp_path / "a")
    assert [next(values), next(values)] == [(1, {"say": {"A": "\u2028"}}), (3, [1])]
    with pytest.raises(InputError, match="line 4: a number has too many digits"):
        next(values)
