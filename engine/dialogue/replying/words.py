"""Between text and the model's words. A known name is one word, however it was typed or segmented."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise

from engine.knowledge.understanding.english import with_article
from engine.text.language import HAN
from engine.text.segment import segment

_WIDE = f"{HAN}·\u3000-\u303f\uff00-\uffef“”…"
_HAN_RUN = re.compile(f"[{HAN}]+")
_LATIN = rf"[^\W_{HAN}]"
_WORD = re.compile(rf"[{HAN}]+|(?:{_LATIN}|(?<=\d)[.,:](?=\d)|(?<=\w)'(?!s\b)(?=\w))+|'s\b|\.\.+|\S")
_NOT_KEY = re.compile(r"[^\w.'+#]|_|(?<!\d)\.|\.(?!\d)")
_GRAM = re.compile(rf"(?=([{HAN}]{{2}}))|({_LATIN}+(?:\.\d+)?)")
_WIDE_SPACE = re.compile(rf" (?=[{_WIDE}])|(?<=[{_WIDE}]) ")
_SCORE = re.compile(r"(?<![^ ])(\d[\d.]*)分(?![^ ])")
_DASHED_DATE = re.compile(r"(\d{4}) ?- ?(\d\d?) ?- ?(\d\d?)")
_DATE = re.compile(r"(\d{4}年)(\d\d?月)(\d\d?日)?")
_LONGEST_NAME = 40  # words


@lru_cache(maxsize=1 << 16)
def key(word: str) -> str:
    """What is left of a word without case, spaces and punctuation. Punctuation is its own key."""
    return _NOT_KEY.sub("", word.casefold().replace("’", "'")) or word


def split(text: str, names: Collection[str] = ()) -> list[str]:
    """Segmented Chinese keeps its words. Other text is segmented, but not through one of `names`."""
    if _is_segmented(text):
        return _SCORE.sub(r"\1 分", text).split()
    words: list[str] = []
    for index, part in enumerate(_cut_out(text.replace("’", "'"), names)):
        if index % 2:
            words.append(part)
        else:
            for word in _WORD.findall(part):
                words += segment(word) if len(word) > 1 and _HAN_RUN.match(word) else [word]
    return words


def segmented(text: str) -> tuple[str, ...]:
    """A reference reply in the words that BLEU counts: the data's own, if it has them."""
    return tuple(text.split()) if _is_segmented(text) else tokens(split(text))


def _is_segmented(text: str) -> bool:
    runs = _HAN_RUN.findall(text)
    spaces = text.strip().count(" ")
    return bool(runs) and spaces > 0 and 2 * spaces >= len(runs) and sum(map(len, runs)) <= 5 * (spaces + 1)


def _cut_out(text: str, names: Collection[str]) -> list[str]:
    found = [name for name in names if len(name) > 1 and name in text and _HAN_RUN.search(name)]
    if not found:
        return [text]
    choices = "|".join(map(re.escape, sorted(found, key=len, reverse=True)))
    return re.split(rf"(?<!\d)({choices})(?!(?<=\d)\d)", text)


def merge(words: list[str], names: Collection[str]) -> list[str]:
    """The words' keys, with each longest run that spells one of the keys in `names` made one."""
    keys = [key(word) for word in words]
    initials = {name[:1] for name in names}
    merged, start = [], 0
    while start < len(keys):
        word, end = keys[start], start + 1
        if word[0] in initials:
            spelled = word
            for index in range(end, min(len(keys), start + _LONGEST_NAME)):
                if keys[index][-1].isalnum():
                    spelled += keys[index]
                    if spelled in names:
                        word, end = spelled, index + 1
        merged.append(word)
        start = end
    return merged


@lru_cache(maxsize=4096)
def grams(text: str) -> frozenset[str]:
    """Character pairs of Chinese and the words of other scripts: what overlap is counted in."""
    return frozenset(pair or word for pair, word in _GRAM.findall(unspaced(text).casefold()))


def unspaced(text: str) -> str:
    return _WIDE_SPACE.sub("", text) if " " in text else text


def is_prose(value: str) -> bool:
    """Too long for a name."""
    return len(value) > 70 or ("，" in value and len(unspaced(value)) > 24)


@lru_cache(maxsize=4096)
def spoken(value: str, language: str) -> str:
    """A value as a Chinese sentence says it: 1990-5-16 is 1990年5月16日."""
    date = _DASHED_DATE.fullmatch(value) if language == "zh" else None
    return "{}年{}月{}日".format(*date.groups()) if date else " ".join(value.split())


def date_parts(value: str) -> list[str]:
    """The year, and the rest, which people also say alone."""
    date = _DATE.fullmatch(value)
    return [date[1], date[2] + (date[3] or "")] if date else []


def tokens(words: Iterable[str]) -> tuple[str, ...]:
    """The reply as DuConv would segment it."""
    return tuple(re.sub(r"(?<=\d) 分(?![^ ])", "分", " ".join(words)).split())


def join(words: Iterable[str]) -> str:
    """The reply as one would type it."""
    text, starting = "", True
    for word, following in pairwise([*words, ""]):
        if word in ("a", "an") and following:
            word = with_article(following).split()[0]
        if word.isascii() and word.islower() and starting:
            word = word[0].upper() + word[1:]
        starting = word in (".", "!", "?")
        if word == "." and text.endswith("."):
            continue
        attached = not text or text[-1] in "($" or word in ("'s", *".,!?;:)%") or word.startswith("..")
        text += word if attached else f" {word}"
    return unspaced(text)
