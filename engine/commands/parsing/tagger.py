"""CML's rephraser and tagger: a sentence becomes lexemes, each a known word or a typed value.

A lexeme's shape leaves out its value, so "move A to (1, 2)" and "move B to (3, 4)" have the same shapes
and are parsed once.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Any

from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Lexeme, Shape, Tagged, shape_of
from engine.commands.parsing.lexicon import root
from engine.commands.parsing.mood import mark_mood
from engine.commands.parsing.vocabulary import Vocabulary
from engine.matching import Trie
from engine.text.coordinates import COORDINATE_WORDS, read_coordinates
from engine.text.dates import find_dates
from engine.text.numbers import is_ordinal, read_number, starts_number
from engine.text.tokens import Token, is_word, tokenize

Values = Mapping[str, Any]  # by type
Found = tuple[Shape, Values, int]  # and the token at which it ends
Pins = Mapping[str, tuple[int, int]]  # the characters that fill a free-text argument

_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+(\.\d+)?(?![\w.]\d|\w)")
_QUOTES = frozenset("\"'`")
_TEXT = shape_of("", "quoted", ("text",))
_LETTER = shape_of("", "content", ("letter",))
_POINT = shape_of("", "content", ("coordinates",))
_DATE = shape_of("", "content", ("date",))
_TYPED, _SPELLING = itemgetter(0), attrgetter("spelling")


@dataclass(slots=True)
class _Word:
    spelling: str
    stem: str
    shape: Shape | None  # None for punctuation that means nothing
    values: Values
    phrases: Trie[str] | None  # the longer phrases that it begins
    special: bool  # it may begin a number, coordinates or a quotation


class Tagger:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._types = vocabulary.types
        self._word = lru_cache(maxsize=20_000)(self._look_up)
        self._entry = lru_cache(maxsize=20_000)(self._describe)

    def refresh(self) -> None:
        """After the vocabulary has grown."""
        self._word.cache_clear()
        self._entry.cache_clear()

    def tag(self, sentence: str, today: date, pins: Pins | None = None) -> Tagged:
        return mark_mood(sentence, self.lexemes(sentence, today, pins), self.vocabulary)

    def lexemes(self, sentence: str, today: date | None = None, pins: Pins | None = None) -> list[Lexeme]:
        tokens = tokenize(sentence)
        known = list(map(self._word, map(_TYPED, tokens)))
        words = list(map(_SPELLING, known))
        found: dict[int, Found] = {}
        if pins:
            found = dict(_pinned(sentence, tokens, pins))
        elif today and "date" in self._types:
            found = {i: (_DATE, {"date": day}, end) for i, (day, end) in find_dates(words, today).items()}
        lexemes, end = [], 0
        for start, word in enumerate(known):
            if start < end:
                continue
            shape, values, end = word.shape, word.values, start + 1
            if start in found:
                shape, values, end = found[start]
            elif word.phrases or word.special:
                longer = self._longest(sentence, tokens, known, words, start)
                if longer and not (pins and any(start < pinned < longer[2] for pinned in found)):
                    shape, values, end = longer
            if shape:
                first = tokens[start][1]
                if start and sentence[first].isupper() and not sentence.isupper():
                    shape = self._capitalised(shape, word.spelling)
                lexemes.append(Lexeme(shape, values, first, tokens[end - 1][2], word.spelling))
        return lexemes

    def _capitalised(self, shape: Shape, word: str) -> Shape:
        if shape.word == "a" and "letter" in shape.types:
            return _LETTER
        if "text" in self._types and word != "i":
            return shape_of(shape.word, shape.role, shape.types, shape.plural, True)
        return shape

    def _look_up(self, typed: str) -> _Word:
        word = self.vocabulary.repaired(typed)
        node = self.vocabulary.phrases.words.get(root(word))
        shape, values = self._entry(root(word), word)
        if "letter" in self._types and len(word) == 1 and word.isascii() and word.isalpha():
            name = shape.word if shape.role != "content" or word in self.vocabulary.words else ""
            shape, values = (
                shape_of(name, shape.role, (*shape.types, "letter")),
                {**values, "letter": word.upper()},
            )
        if shape.role == "indefinite" and word in ("a", "an") and "number" in self._types:
            shape, values = replace(shape, types=(*shape.types, "number")), {**values, "number": 1}
        meaningless = not is_word(word) and shape.role == "content" and word not in lexicon.SPELLINGS
        special = starts_number(word) or word in COORDINATE_WORDS or word in _QUOTES
        phrases = node if node and node.words else None
        return _Word(word, root(word), None if meaningless else shape, values, phrases, special)

    def _describe(self, phrase: str, last_word: str) -> tuple[Shape, Values]:
        vocabulary = self.vocabulary
        plural = phrase in lexicon.PLURALS or (last_word.endswith("s") and root(last_word) != last_word)
        if meaning := vocabulary.paraphrases.get(phrase):
            lexemes = self.lexemes(meaning)
            return replace(lexemes[0].shape, plural=plural or lexemes[0].shape.plural), lexemes[0].values
        values = vocabulary.values.get(phrase, {})
        word = phrase if values else lexicon.SPELLINGS.get(phrase, phrase)
        role = lexicon.ROLES.get(word, "content")
        if values and role not in ("function", "pronoun", *lexicon.DETERMINERS):
            role, word = "content", word if word in vocabulary.words else ""
        return shape_of(word, role, tuple(values), plural), values

    def _longest(
        self, sentence: str, tokens: Sequence[Token], known: Sequence[_Word], words: list[str], start: int
    ) -> Found | None:
        """The known phrase, quotation, coordinates or number that begins here."""
        word = known[start]
        phrase = self._phrase(word.phrases, known, start) if word.phrases else None
        if not word.special:
            return phrase
        if word.spelling in _QUOTES:
            return _quotation(sentence, tokens, words, start) if "text" in self._types else None
        if "coordinates" in self._types and (point := read_coordinates(words, start)):
            return _POINT, {"coordinates": point[0]}, point[1]
        if "coordinates" not in self._types and (grouped := _THOUSANDS.match(sentence, tokens[start].start)):
            whole = read_number([grouped[0].replace(",", "")])
            number = whole and (whole[0], start + 2 * grouped[0].count(",") + 1)
        else:
            number = read_number(words, start)
        shape, values, end = phrase or (word.shape, word.values, start + 1)
        if not (number and shape) or number[1] < end:
            return phrase
        kind = "ordinal" if "ordinal" in self._types and is_ordinal(words[number[1] - 1]) else "number"
        if number[1] > end:
            return shape_of("", "content", (kind,)), {kind: number[0]}, number[1]
        name = shape.word if shape.word in self.vocabulary.senses or shape.role != "content" else ""
        return shape_of(name, shape.role, (*shape.types, kind)), {**values, kind: number[0]}, end

    def _phrase(self, node: Trie[str], known: Sequence[_Word], start: int) -> Found | None:
        longest = None
        for end in range(start + 1, len(known)):
            if known[end].stem == "-":
                continue
            if known[end].stem not in node.words:
                break
            node = node.words[known[end].stem]
            if node.meanings:
                longest = node.meanings[0], end
        return longest and (*self._entry(longest[0], known[longest[1]].spelling), longest[1] + 1)


def _quotation(sentence: str, tokens: Sequence[Token], words: list[str], start: int) -> Found | None:
    if words[start] not in words[start + 2 :]:
        return None
    end = words.index(words[start], start + 2)
    return _TEXT, {"text": sentence[tokens[start].end : tokens[end].start].strip()}, end + 1


def _pinned(sentence: str, tokens: Sequence[Token], pins: Pins) -> Iterable[tuple[int, Found]]:
    for name, (first, last) in pins.items():
        if inside := [i for i, token in enumerate(tokens) if first <= token.start < last]:
            yield inside[0], (shape_of(name, "pinned"), {"text": sentence[first:last]}, inside[-1] + 1)
