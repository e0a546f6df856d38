"""Numbers as people write them: 12, 2.5, 3rd, twenty-one, a hundred and five, third, 两百零五."""

import re
from collections.abc import Sequence

Number = int | float

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_CARDINALS = {word: n for n, word in enumerate(f"{_SMALL} {_TEENS}".split())}
_CARDINALS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
_ORDINALS = {word: n for n, word in enumerate(_ORDINAL.split())}
_ORDINALS |= {f"{word.replace('ty', 'tie')}th": n for word, n in _CARDINALS.items() if n > 12}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}
_IDIOMS = {"once": 1, "single": 1, "twice": 2, "couple": 2, "thrice": 3}
_HAN_DIGITS = dict(zip("零一二三四五六七八九", range(10), strict=True)) | {"两": 2}
_HAN_SCALES = {"十": 10, "百": 100, "千": 1000}
_DIGITS = re.compile(r"(-?\d{1,15})(?:(\.\d{1,15})|st|nd|rd|th)?")
_SIGNS = ("minus", "negative", "负")

NUMBER_WORDS = frozenset([*_CARDINALS, *_ORDINALS, *_SCALES, *_IDIOMS, *_HAN_DIGITS, "十", *_SIGNS])


def starts_number(word: str) -> bool:
    return word in NUMBER_WORDS or word.lstrip("-")[:1].isdecimal()


def is_ordinal(word: str) -> bool:
    return word in _ORDINALS or (word[0].isdecimal() and word[-1].isalpha())


def read_number(words: Sequence[str], start: int = 0) -> tuple[Number, int] | None:
    """The number that begins at `words[start]`, and where it ends."""
    word = words[start] if start < len(words) else ""
    if digits := _DIGITS.fullmatch(word):
        return (float(word) if digits[2] and float(digits[2]) else int(digits[1])), start + 1
    if word in _SIGNS and start + 1 < len(words) and words[start + 1] not in _SIGNS:
        number = read_number(words, start + 1)
        return number and (-number[0], number[1])
    if word in _IDIOMS:
        return _IDIOMS[word], start + 1
    return _chinese(words, start) if word in _HAN_DIGITS or word == "十" else _english(words, start)


def _english(words: Sequence[str], start: int) -> tuple[int, int] | None:
    total, group, end = 0, 0, start
    room = 100  # the next word must be less: "twenty one" is one number, "two three" is two
    for index in range(start, min(len(words), start + 16)):
        word = words[index]
        value = _CARDINALS.get(word, _ORDINALS.get(word))
        if value is not None and value < room:
            group, room, end = group + value, 10 if value >= 20 else 0, index + 1
            if word in _ORDINALS:
                break
        elif word in _SCALES and index == end:
            group, room, end = (group or 1) * _SCALES[word], 0 if word == "dozen" else 100, index + 1
            if group >= 1000:
                total, group = total + group, 0
        elif not (index == end > start and (word, room) in (("-", 10), ("and", 100))):
            break
    return (total + group, end) if end > start else None


def _chinese(words: Sequence[str], start: int) -> tuple[int, int]:
    total, digit, end = 0, 0, start
    for word in words[start : start + 16]:
        if word in _HAN_DIGITS and not digit:
            digit = _HAN_DIGITS[word]
        elif word in _HAN_SCALES:
            total, digit = total + (digit or 1) * _HAN_SCALES[word], 0
        elif word == "万":
            total, digit = (total + digit) * 10_000, 0
        else:
            break
        end += 1
    return total + digit, end
