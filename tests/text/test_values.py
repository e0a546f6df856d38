from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.text.coordinates import read_coordinates
from engine.text.dates import find_dates
from engine.text.numbers import read_number
from engine.text.replies import read_reply
from engine.text.tokens import tokenize, words

MONDAY = date(2027, 3, 1)


def tokens(text):
    return [token.word for token in tokenize(text)]


def test_tokens_are_folded_and_contractions_opened():
    assert words("DON’T move Ｂ's café, 把A移-3") == (
        "do",
        "not",
        "move",
        "b",
        "'s",
        "café",
        "把",
        "a",
        "移",
        "3",
    )


@pytest.mark.parametrize(
    ("text", "number", "length"),
    [
        ("-2.5", -2.5, 1),
        ("twenty-one", 21, 3),
        ("two three", 2, 1),
        ("one hundred and five", 105, 4),
        ("two and three", 2, 1),
        ("two thousand twenty seven", 2027, 4),
        ("minus four", -4, 2),
        ("3rd", 3, 1),
        ("十二", 12, 2),
        ("两百零五", 205, 4),
    ],
)
def test_numbers(text, number, length):
    assert read_number(tokens(text)) == (number, length)


@pytest.mark.parametrize("text", ["(2, 3)", "[2 3]", "2,3", "（2，3）", "x=2, y=3", "row three column two"])
def test_coordinates(text):
    assert read_coordinates(tokens(text), 0) == ((2, 3), len(tokens(text)))


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2027-03-05", "2027-03-05"),
        ("Friday, March 5th", "2027-03-05"),
        ("twenty-first of Feb", "2028-02-21"),
        ("Monday", "2027-03-08"),
        ("in two weeks", "2027-03-15"),
        ("3/25", "2027-03-25"),
        ("三月五日", "2027-03-05"),
        ("下周三", "2027-03-10"),
    ],
)
def test_dates(text, day):
    assert find_dates(tokens(text), MONDAY)[0] == (date.fromisoformat(day), len(tokens(text)))


@pytest.mark.parametrize("text", ["February 30", "3/4", "may I"])
def test_impossible_and_ambiguous_dates_are_not_read(text):
    assert not find_dates(tokens(text), MONDAY)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("Yes please!", "yes"),
        ("是的", "yes"),
        ("nope", "no"),
        ("No, that's wrong.", "wrong"),
        ("不对", "wrong"),
        ("I don't know", "skip"),
        ("no idea", "skip"),
        ("never mind", "cancel"),
        ("ok move it", None),
        ("note", None),
    ],
)
def test_replies(text, reply):
    assert read_reply(text) == reply


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(max_size=30))
def test_any_text_has_ordered_tokens_that_every_reader_takes(text):
    found = tokenize(text)
    assert all(0 <= token.start < token.end <= len(text) for token in found)
    assert [token.start for token in found] == sorted(token.start for token in found)
    said = tokens(text)
    assert all(start < end <= len(said) for start, (_, end) in find_dates(said, MONDAY).items())
    for start in range(len(said)):
        for value in (read_number(said, start), read_coordinates(said, start)):
            assert value is None or start < value[1] <= len(said)
