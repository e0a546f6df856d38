"""A tagged sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import Any

from engine.text.tokens import is_word


@dataclass(slots=True, eq=False)
class Shape:
    """All that parsing needs to know of a lexeme. Make one with `shape_of`, and never change it."""

    word: str  # a key of the lexicon, or empty for a mere value
    role: str  # "content", a role of the lexicon, "quoted", or "pinned" to the argument that `word` names
    types: tuple[str, ...]
    plural: bool
    capital: bool


@lru_cache(maxsize=50_000)
def shape_of(
    word: str, role: str, types: tuple[str, ...] = (), plural: bool = False, capital: bool = False
) -> Shape:
    """Like shapes are one object, so a sentence's are quick to look up."""
    return Shape(word, role, types, plural, capital)


Shapes = tuple[Shape, ...]


@dataclass(slots=True, eq=False)
class Lexeme:
    shape: Shape
    values: Mapping[str, Any]  # by type
    start: int  # in characters
    end: int
    spelling: str  # of its first word, repaired


IT = Lexeme(shape_of("it", "pronoun"), {}, 0, 0, "it")


@dataclass(slots=True)
class Tagged:
    sentence: str
    lexemes: Sequence[Lexeme]
    shapes: Shapes
    asks: bool  # it has a question mark that good manners do not explain

    def part(self, indices: Sequence[int]) -> "Tagged":
        """The lexemes at `indices`, with "it" for -1."""
        lexemes = [self.lexemes[index] if index >= 0 else IT for index in indices]
        return Tagged(self.sentence, lexemes, tuple(lexeme.shape for lexeme in lexemes), self.asks)

    def span(self, start: int, end: int) -> tuple[int, int]:
        lexemes = self.lexemes[start:end]
        return min(lexeme.start for lexeme in lexemes), max(lexeme.end for lexeme in lexemes)

    def text(self, start: int, end: int) -> str:
        return self.sentence[slice(*self.span(start, end))] or IT.spelling

    def spoken(self) -> str:
        """As a sentence of its own, with any words that it borrowed from the clause before."""
        if IT in self.lexemes or any(
            is_word(self.sentence[a.end : b.start]) for a, b in pairwise(self.lexemes)
        ):
            return " ".join(self.text(index, index + 1) for index in range(len(self.lexemes)))
        return self.free_text(0, len(self.lexemes)) if self.lexemes else self.sentence

    def free_text(self, start: int, end: int) -> str:
        """With the symbols that follow it ("Sale!"), which are no lexemes."""
        first, last = self.span(start, end)
        following = self.sentence[last:].partition(" ")[0]
        symbols = "".join(takewhile(lambda character: character in "!！%)+*★☆♥", following))
        return self.sentence[first:last] + symbols
