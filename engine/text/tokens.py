"""Sentences as tokens: case and width folded, contractions opened, one token to a Chinese character.

A token remembers where it came from, so that a name or a free text can be given back as it was typed.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from engine.text.language import HAN

_LETTER = rf"(?:[^\W\d_{HAN}]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""[A-Za-z]+(?![^\W\d_]|['’\u0300-\u036f])
    | {_LETTER}+(?:['’](?i:s|t|m|d|re|ve|ll)(?!{_LETTER}))?
    | (?:(?<![\w)])-)?\d+(?:\.\d+|(?i:st|nd|rd|th)\b)?
    | (?<!\s)['’]s\b(?!['’])
    | \S""",
    re.VERBOSE,
)
_PUNCTUATION = str.maketrans("’‘“”「」。、−", '\'\'"""".,-')
_ENDINGS = {"m": "am", "d": "would", "re": "are", "ve": "have", "ll": "will", "s": "'s"}
_AUXILIARIES = ["do", "does", "did", "is", "are", "was", "were", "have", "has", "should", "would", "could"]
_SUBJECTS = ["it", "that", "what", "who", "where", "how", "there", "here", "he", "she"]
_SHORT_FORMS = {
    **{f"{verb}n{end}": f"{verb} not" for verb in _AUXILIARIES for end in ("'t", "t")},
    **{f"{subject}'s": f"{subject} is" for subject in _SUBJECTS},
    **dict.fromkeys(["can't", "cant", "cannot"], "can not"),
    **dict.fromkeys(["won't", "wont"], "will not"),
    **dict.fromkeys(["let's", "lets"], "let us"),
    "ain't": "is not",
    "mustn't": "must not",
    "needn't": "need not",
    "thats": "that is",
    "whats": "what is",
    "wheres": "where is",
    "whos": "who is",
    "im": "i am",
    "wanna": "want to",
    "gonna": "going to",
    "gimme": "give me",
}


class Token(NamedTuple):
    word: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """Punctuation included. The words of a contraction share its span; a possessive `'s` has its own."""
    tokens = []
    for match in _TOKEN.finditer(text):
        parts = _normalised(match[0])
        start, end = match.span()
        if len(parts) == 1:
            tokens.append(Token(parts[0], start, end))
        elif parts[1:] == ("'s",):
            tokens += [Token(parts[0], start, end - 2), Token("'s", end - 2, end)]
        else:
            tokens += [Token(word, start, end) for word in parts]
    return tokens


def is_word(word: str) -> bool:
    return any(map(str.isalnum, word))


def words(text: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokenize(text) if is_word(token.word))


@lru_cache(maxsize=50_000)
def _normalised(raw: str) -> tuple[str, ...]:
    word = unicodedata.normalize("NFKC", raw).casefold().translate(_PUNCTUATION)
    if word in _SHORT_FORMS:
        return tuple(_SHORT_FORMS[word].split())
    head, _, ending = word.partition("'")
    return (head, _ENDINGS[ending]) if head and ending in _ENDINGS else (word,)
