"""Finds in a sentence the entities that one user may see, despite case, spacing, aliases and small typos."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain, islice

from rapidfuzz.distance import OSA

from engine.knowledge.inference import Graph, graph_of
from engine.knowledge.understanding.english import singular, with_s
from engine.knowledge.understanding.names import MAX_KEY, Names, PublicNames, key_of, one_edit_from
from engine.knowledge.understanding.relation import relation_named
from engine.knowledge.understanding.vocabulary import ARTICLES, FUNCTION, SAME_NAMES
from engine.knowledge.understanding.words import words_of
from engine.matching.vectors import word_vectors
from engine.store import Store, User
from engine.text.language import HAN, language_of
from engine.text.segment import segment

MAX_SCANNED = 200  # names looked at for one part of a name
_PIECE = re.compile(rf"[{HAN}]|(?:[^\W_{HAN}]|[\u0300-\u036f])+")
_SYMBOLS = re.compile(r"(?<!\S)[^\w\s?.,]+(?![^\s?.,])")  # a name such as "$"
_QUALIFIER = re.compile(r"\s*[(（].*[)）]$")
_PLACE_PREFIX = re.compile(
    "(New|North|South|East|West|San|Santa|Saint|St|Los|Las|Great|Upper|Lower|Papua)\\b"
)
_SAME = {key_of(name): names for names in SAME_NAMES for name in names}
_ALIAS = next(iter(words_of("alias")[0].senses))


class Likeness(IntEnum):
    """How a mention came to its name, from the least sure way up."""

    NEW = 0  # the graph has no such name
    DOUBTFUL = 1  # perhaps another thing: to be asked about
    NEAR = 2  # a typo, or a surname
    PRONOUN = 3
    VARIANT = 4  # other spacing, a plural, an alias
    CASELESS = 5
    EXACT = 6


@dataclass(frozen=True)
class Mention:
    name: str
    start: int
    end: int
    likeness: Likeness

    def overlaps(self, other: "Mention") -> bool:
        return self.start < other.end and other.start < self.end


class Linker:
    def __init__(self, store: Store, user: User = None, graph: Graph | None = None) -> None:
        self._store, self._graph = store, graph or graph_of(store, user)
        self._revision: object = None
        self._lists: tuple[Names, ...] = ()

    def find(self, sentence: str) -> list[Mention]:
        """The names that the sentence surely holds, from left to right and none inside another."""
        chosen: list[Mention] = []
        for mention in sorted(self.mentions(sentence), key=lambda m: (m.start - m.end, -m.likeness)):
            if not any(map(mention.overlaps, chosen)) and _stands_out(mention, sentence):
                chosen.append(mention)
        return sorted(chosen, key=lambda mention: mention.start)

    def search(self, text: str, limit: int = 20) -> list[str]:
        """For a picker: names equal to the text, then starting with it, then holding it, or else near it."""
        key, degree = key_of(text.replace("\0", "")), self._graph.degree
        found = dict.fromkeys(sorted((name for _, name in self._named([key])), key=degree, reverse=True))
        for lookup in (Names.starting, Names.containing) if key else (Names.containing,):
            if len(found) < limit:
                found |= dict.fromkeys(sorted(self._found(lookup, key), key=degree, reverse=True))
        return list(found or (name for name, _ in self._misspelt(text)))[:limit]

    def mentions(self, sentence: str) -> list[Mention]:
        """Every stretch of the sentence that is a name, overlapping ones too."""
        pieces = list(_PIECE.finditer(sentence))
        keys = [key_of(piece[0]) for piece in pieces]
        tried: list[tuple[bytes, int, int]] = []
        for first, piece in enumerate(pieces):
            key = b""
            for last in range(first, len(pieces)):
                stem, key = key, key + keys[last]
                if len(key) > MAX_KEY:
                    break
                span = piece.start(), pieces[last].end()
                tried.append((key, *span))
                if last - first < 4:
                    typed = sentence[slice(*span)]
                    tried += [
                        (v, *span)
                        for v in _variants(stem, keys[last], typed if first else _uncapitalised(typed))
                    ]
        found = dict.fromkeys((name, *tried[place][1:]) for place, name in self._named([t[0] for t in tried]))
        mentions = [_graded(name, start, end, sentence) for name, start, end in found]
        symbols = (found for found in _SYMBOLS.finditer(sentence) if self._graph.has_entity(found[0]))
        mentions += [Mention(found[0], *found.span(), Likeness.EXACT) for found in symbols]
        return mentions + [alias for mention in mentions for alias in self._aliases(mention)]

    def resolve(self, text: str, loosely: bool = True) -> list[Mention]:
        """What the whole text may name, the likeliest first. `loosely` falls back on near names."""
        if self._graph.has_entity(text):
            return [Mention(text, 0, len(text), Likeness.EXACT)]
        letters = [piece.span() for piece in _PIECE.finditer(text)] or [(0, len(text))]
        whole = [m for m in self.mentions(text) if m.start <= letters[0][0] and m.end >= letters[-1][1]]
        if loosely and not whole:
            whole = self.near(Mention(text, 0, len(text), Likeness.NEW))
        return sorted(whole, key=lambda mention: -mention.likeness)

    def near(self, mention: Mention) -> list[Mention]:
        """The known names that an unknown one may be a slip or a short form of."""
        found = dict(chain(self._shortened(mention.name), self._misspelt(mention.name)))
        return [replace(mention, name=name, likeness=likeness) for name, likeness in islice(found.items(), 8)]

    def _shortened(self, text: str) -> Iterator[tuple[str, Likeness]]:
        key = key_of(text)
        if len(key) <= 2:
            return
        for name in self._found(Names.ending, key) + self._found(Names.starting, key):
            words = name.split()
            if key in (
                key_of(_QUALIFIER.sub("", name)),
                key_of(" ".join(words[words[0].lower() in ARTICLES :])),
            ):
                yield name, Likeness.VARIANT
            elif key == key_of(re.split("[ ·]", name)[-1]) and _is_personal(name):
                yield name, Likeness.NEAR
            elif re.match(rf"(the )?{re.escape(text)}\b", name, re.IGNORECASE):
                yield name, Likeness.DOUBTFUL

    def _misspelt(self, text: str) -> Iterator[tuple[str, Likeness]]:
        key, chinese = key_of(text), language_of(text) == "zh"
        letters = key.decode()
        if not 4 <= len(letters) <= 60:
            return
        candidates = [] if chinese else [name for _, name in self._named(one_edit_from(key))]
        edits = 2 if len(letters) >= 12 and not chinese else 1
        if not candidates and (chinese or edits == 2):  # one of the parts is free of typos
            size = len(letters) // (edits + 1)
            first, last = letters[:size].encode(), letters[-size:].encode()
            candidates = self._found(Names.starting, first) + self._found(Names.ending, last)
            if edits == 2:
                candidates += self._found(Names.sharing, key, len(first), len(key) - len(last))
        for name in candidates:
            distance = OSA.distance(key_of(name).decode(), letters, score_cutoff=edits)
            if 0 < distance <= edits and _numbering(name) == _numbering(text):
                yield name, Likeness.NEAR if _is_slip(text, name) and not chinese else Likeness.DOUBTFUL

    def _aliases(self, mention: Mention) -> Iterator[Mention]:
        for relation, inverse, _ in self._graph.relations_of(mention.name):
            said = relation_named(relation).said
            if inverse and any(_ALIAS in word.senses for word in said):
                for name in self._graph.heads(relation, mention.name, limit=8):
                    yield replace(mention, name=name, likeness=Likeness.VARIANT)

    def _named(self, keys: list[bytes]) -> list[tuple[int, str]]:
        found = dict.fromkeys(chain.from_iterable(names.named(keys) for names in self._current()))
        return [(place, name) for place, name in found if keys[place] and self._graph.has_entity(name)]

    def _found(self, lookup: Callable[..., Iterator[str]], *arguments: object) -> list[str]:
        found = (name for names in self._current() for name in islice(lookup(names, *arguments), MAX_SCANNED))
        return [name for name in dict.fromkeys(found) if self._graph.has_entity(name)]

    def _current(self) -> tuple[Names, ...]:
        if (revision := self._graph.revision) != self._revision:
            names = Names(list(dict.fromkeys(name for fact in self._graph.own for name in fact[::2])))
            self._lists, self._revision = (*self._store.shared(PublicNames).current(), names), revision
        return self._lists


def _uncapitalised(typed: str) -> str:
    return (
        typed[0].lower() + typed[1:]
        if typed[1:].islower() and typed[:-1].lower() in word_vectors()
        else typed
    )


def _variants(stem: bytes, last: bytes, typed: str) -> list[bytes]:
    """Other keys for a stretch of text: its singular or plural, and its other names."""
    others = [key_of(name) for name in _SAME.get(stem + last, ())] if typed != "us" else []
    if typed.islower() and len(last) > 2 and last.isalpha() and (word := last.decode()) not in FUNCTION:
        others.append(stem + (singular(word) if singular(word) != word else with_s(word)).encode())
    return others


def _graded(name: str, start: int, end: int, sentence: str) -> Mention:
    """A name's own punctuation, as in "C++" or "Mamma Mia!", joins its mention where it was typed."""
    first = _PIECE.search(name)
    at = start - (first.start() if first else 0)
    typed = sentence[at : at + len(name)] if at >= 0 and at + len(name) >= end else ""
    if typed == name:
        return Mention(name, at, at + len(name), Likeness.EXACT)
    if typed.casefold() == name.casefold():
        return Mention(name, at, at + len(name), Likeness.CASELESS)
    return Mention(name, start, end, Likeness.VARIANT)


def _stands_out(mention: Mention, sentence: str) -> bool:
    """A name that is also an everyday word ("It", "Up", "Her") counts only where it is written as a name."""
    typed = sentence[mention.start : mention.end]
    if language_of(typed) == "zh" and len(typed) <= 2:
        quoted = sentence[mention.start - 1 : mention.start] == "《"
        return quoted or (
            any(word.gain for word in words_of(typed)) and (len(typed) == 2 or typed in segment(sentence))
        )
    if any(word.cost for word in words_of(typed)):
        return True
    return mention.likeness == Likeness.EXACT and not typed.islower() and (mention.start > 0 or " " in typed)


def _is_personal(name: str) -> bool:
    words = name.split()
    plain = all(word.lower() not in FUNCTION and word[0].isupper() for word in words)
    return "·" in name or (plain and len(words) <= 3 and not _PLACE_PREFIX.match(name))


def _numbering(name: str) -> list[str]:
    """What tells "Rocky II" from "Rocky III" and "vitamin C" from "vitamin D"."""
    return re.findall(r"\d+|[一二三四五六七八九十]|(?<![\w'’])(?:[ivx]+|[b-z])\b", name.lower())


def _is_slip(typed: str, name: str) -> bool:
    """Incepton is a slip, but Iran and Boston are words in their own right, not Iraq and Bolton."""
    own = set(name.lower().split())
    return len(typed) > 4 and not all(
        word in word_vectors() for word in typed.lower().split() if word not in own
    )
