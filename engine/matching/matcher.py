"""Matches whole sentences against patterns whose slots take any words that the caller accepts.

Letter case, punctuation and contractions make no difference.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Generic, TypeVar

from engine.matching.pattern import ANYTHING, Slot, expand
from engine.matching.trie import Trie
from engine.text.tokens import is_word, tokenize, words

T = TypeVar("T", bound=Hashable)
Spans = tuple[tuple[str, int, int], ...]

MAX_MATCHES = 200
MAX_SLOT = 40  # tokens


@dataclass(frozen=True)
class Match(Generic[T]):
    meaning: T
    slots: dict[str, str]  # as typed
    spans: dict[str, tuple[int, int]]  # in characters
    literals: int  # how many of the sentence's words the pattern spells out


class Matcher(Generic[T]):
    def __init__(self) -> None:
        self._trie: Trie[T] = Trie()

    @classmethod
    def of(cls, patterns: Mapping[T, Iterable[str]]) -> "Matcher[T]":
        """From a table of each meaning's patterns."""
        matcher = cls()
        for meaning, wordings in patterns.items():
            for pattern in wordings:
                matcher.add(pattern, meaning)
        return matcher

    def add(self, pattern: str, meaning: T) -> None:
        for meanings in self._ends(pattern):
            if meaning not in meanings:
                meanings.append(meaning)

    def remove(self, pattern: str, meaning: T) -> None:
        for meanings in self._ends(pattern):
            if meaning in meanings:
                meanings.remove(meaning)

    def match(self, sentence: str, accept: Callable[[str, str], bool] | None = None) -> list[Match[T]]:
        """Every exact reading, the most literal first. `accept(slot, text)` gives slots their types."""
        tokens = [token for token in tokenize(sentence) if is_word(token.word)]
        said = [token.word for token in tokens]

        def endings(node: Trie[T], start: int) -> Iterator[tuple[T, Spans, int]]:
            if start == len(said):
                yield from ((meaning, (), 0) for meaning in node.meanings)
            elif child := node.words.get(said[start]):
                yield from ((meaning, spans, count + 1) for meaning, spans, count in rest(child, start + 1))
            for name, child in node.slots.items():
                wild = name == ANYTHING.name
                for end in range(start + (not wild), min(len(said), start + MAX_SLOT) + 1):
                    if wild:
                        yield from rest(child, end)
                    elif tails := rest(child, end):
                        span = name, tokens[start].start, tokens[end - 1].end
                        if accept is None or accept(name, sentence[span[1] : span[2]]):
                            yield from ((meaning, (span, *spans), count) for meaning, spans, count in tails)

        @cache
        def rest(node: Trie[T], start: int) -> list[tuple[T, Spans, int]]:
            return list(dict.fromkeys(islice(endings(node, start), MAX_MATCHES)))

        return [
            Match(meaning, {n: sentence[i:j] for n, i, j in spans}, {n: (i, j) for n, i, j in spans}, count)
            for meaning, spans, count in sorted(rest(self._trie, 0), key=lambda found: -found[2])
        ]

    def _ends(self, pattern: str) -> Iterator[list[T]]:
        """The meanings kept for each of the pattern's wordings."""
        for parts in expand(pattern):
            elements: list[str | Slot] = []
            for part in parts:
                elements += [part] if isinstance(part, Slot) else words(part)
            yield self._trie.at(elements).meanings
