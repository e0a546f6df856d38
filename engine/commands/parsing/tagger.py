"""CML's rephraser and tagger: a sentence becomes lexemes, each a known word or a typed value.

A lexeme's shape leaves out its value, so "move A to (1, 2)" and "move B to (3, 4)" have the same shapes
and are parsed once.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Lexeme, Shape, Tagged
from engine.commands.parsing.lexicon import root
from engine.commands.parsing.mood import mark_mood
from engine.commands.parsing.vocabulary import Vocabulary
from engine.matching import Trie
from engine.text.coordinates import COORDINATE_WORDS, read_coordinates
from engine.text.dates import find_dates
from engine.text.numbers import is_ordinal, read_number, starts_number
from engine.text.tokens import Token, is_word, tokenize

Values = Mapping[str, Any]  # by type
Pins = Mapping[str, tuple[int, int]]  # the characters that fill a free-text argument

_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+(\.\d+)?(?![\w.]\d|\w)")
_QUOTES = frozenset("\"'`")
_TEXT = Shape("", "quoted", ("text",))
_POINT = Shape("", "content", ("coordinates",))
_DATE = Shape("", "content", ("date",))


class _Word(NamedTuple):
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
        known = [self._word(token[0]) for token in tokens]
        words = [word[0] for word in known]
        found: dict[int, tuple[Shape, Values, int]] = {}
        if today and "date" in self._types:
            found = {i: (_DATE, {"date": day}, end) for i, (day, end) in find_dates(words, today).items()}
        if pins:
            found = dict(_pinned(sentence, tokens, pins))
        cased = "text" in self._types and not sentence.isupper()
        lexemes, start = [], 0
        while start < len(tokens):
            _, _, shape, values, phrases, special = known[start]
            end = start + 1
            if phrases:
                shape, values, end = self._phrase(phrases, known, start) or (shape, values, end)
            if start in found:
                shape, values, end = found[start]
            elif special and (value := self._value(sentence, tokens, words, start, shape, values, end)):
                shape, values, end = value
            if pins and start not in found and any(start < pinned < end for pinned in found):
                shape, values, end = known[start].shape, known[start].values, start + 1
            if shape:
                first = tokens[start][1]
                if start and sentence[first].isupper():
                    if shape.word == "a" and "letter" in shape.types and not sentence.isupper():
                        shape = Shape("", "content", ("letter",))
                    elif cased and words[start] != "i":
                        shape = shape._replace(capital=True)
                lexemes.append(Lexeme(shape, values, first, tokens[end - 1][2], words[start]))
            start = end
        return lexemes

    def _look_up(self, typed: str) -> _Word:
        word = self.vocabulary.repaired(typed)
        node = self.vocabulary.phrases.words.get(root(word))
        shape, values = self._entry(root(word), word)
        if "letter" in self._types and len(word) == 1 and word.isascii() and word.isalpha():
            name = shape.word if shape.role != "content" or word in self.vocabulary.words else ""
            shape, values = (
                Shape(name, shape.role, (*shape.types, "letter")),
                {**values, "letter": word.upper()},
            )
        if shape.role == "indefinite" and word in ("a", "an") and "number" in self._types:
            shape, values = shape._replace(types=(*shape.types, "number")), {**values, "number": 1}
        meaningless = not is_word(word) and shape.role == "content" and word not in lexicon.SPELLINGS
        special = starts_number(word) or word in COORDINATE_WORDS or word in _QUOTES
        return _Word(
            word,
            root(word),
            None if meaningless else shape,
            values,
            node if node and node.words else None,
            special,
        )

    def _describe(self, phrase: str, last_word: str) -> tuple[Shape, Values]:
        vocabulary = self.vocabulary
        plural = phrase in lexicon.PLURALS or (last_word.endswith("s") and root(last_word) != last_word)
        if meaning := vocabulary.paraphrases.get(phrase):
            lexemes = self.lexemes(meaning)
            return lexemes[0].shape._replace(plural=plural or lexemes[0].shape.plural), lexemes[0].values
        values = vocabulary.values.get(phrase, {})
        word = phrase if values else lexicon.SPELLINGS.get(phrase, phrase)
        role = lexicon.ROLES.get(word, "content")
        if values and role not in ("function", "pronoun", *lexicon.DETERMINERS):
            role, word = "content", word if word in vocabulary.words else ""
        return Shape(word, role, tuple(values), plural), values

    def _phrase(
        self, node: Trie[str], known: Sequence[_Word], start: int
    ) -> tuple[Shape, Values, int] | None:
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

    def _value(
        self,
        sentence: str,
        tokens: Sequence[Token],
        words: list[str],
        start: int,
        shape: Shape | None,
        values: Values,
        end: int,
    ) -> tuple[Shape, Values, int] | None:
        """A quotation, coordinates or a number, unless the phrase that ends at `end` is longer."""
        if words[start] in _QUOTES:
            return _quotation(sentence, tokens, words, start) if "text" in self._types else None
        if "coordinates" in self._types and (point := read_coordinates(words, start)):
            return _POINT, {"coordinates": point[0]}, point[1]
        if "coordinates" not in self._types and (grouped := _THOUSANDS.match(sentence, tokens[start].start)):
            whole = read_number([grouped[0].replace(",", "")])
            number = whole and (whole[0], start + 2 * grouped[0].count(",") + 1)
        else:
            number = read_number(words, start)
        if not (number and shape) or number[1] < end:
            return None
        kind = "ordinal" if "ordinal" in self._types and is_ordinal(words[number[1] - 1]) else "number"
        if number[1] > end:
            return Shape("", "content", (kind,)), {kind: number[0]}, number[1]
        word = shape.word if shape.word in self.vocabulary.senses or shape.role != "content" else ""
        return Shape(word, shape.role, (*shape.types, kind)), {**values, kind: number[0]}, end


def _quotation(
    sentence: str, tokens: Sequence[Token], words: list[str], start: int
) -> tuple[Shape, Values, int] | None:
    if words[start] not in words[start + 2 :]:
        return None
    end = words.index(words[start], start + 2)
    return _TEXT, {"text": sentence[tokens[start].end : tokens[end].start].strip()}, end + 1


def _pinned(
    sentence: str, tokens: Sequence[Token], pins: Pins
) -> Iterable[tuple[int, tuple[Shape, Values, int]]]:
    for name, (first, last) in pins.items():
        if inside := [i for i, token in enumerate(tokens) if first <= token.start < last]:
            yield inside[0], (Shape(name, "pinned"), {"text": sentence[first:last]}, inside[-1] + 1)
