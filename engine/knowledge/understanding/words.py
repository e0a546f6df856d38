"""A stretch of text as words that know their meanings, and how well one word is matched by others.

Chinese is cut by the longest listed word, and what is left stays single characters. So a question and a
relation's name are always cut alike, and they can share part of a word.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from rapidfuzz.distance import OSA

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import root, singular, verb_of
from engine.matching.vectors import word_vectors
from engine.text.language import language_of
from engine.text.stems import stem
from engine.text.tokens import is_word, tokenize

KINDS = ("time", "place", "person", "number")
NEAR_VECTORS = 0.63  # cosine
SYNONYM, GUESS, SHARED_CHARACTERS = 0.8, 0.7, 0.9  # each one's worth beside the word itself
_BREAKS = (",", ".", "?", "!", ";", ":")
_LONGEST = 5  # tokens in a listed word or phrase


@dataclass(frozen=True, eq=False)
class Meaning:
    tags: frozenset[str]
    english: str
    chinese: str


def _key(entry: str) -> str:
    return stem(entry) if entry in classes.VERBS else entry if "_" in entry else root(entry)


def _read_synonyms() -> dict[str, dict[Meaning, int]]:
    senses: dict[str, dict[Meaning, int]] = {}
    for line in (Path(__file__).parent / "synonyms.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            tags, _, rest = line.rpartition(":")
            entries = rest.split()
            chinese = next(entry for entry in entries if language_of(entry) == "zh")
            meaning = Meaning(frozenset(tags.split()), entries[0].replace("_", " "), chinese)
            for entry in entries:
                sign = -1 if entry.startswith("~") else 1
                senses.setdefault(_key(entry.lstrip("~")), {}).setdefault(meaning, sign)
    return senses


_SENSES = _read_synonyms()
_LISTED = frozenset().union(
    _SENSES,
    classes.ASKING,
    classes.FUNCTION,
    classes.TIMES,
    classes.NAME_ENDINGS,
    classes.LIGHT,
    classes.THINGS,
    classes.SAMENESS,
    classes.PRONOUNS,
    classes.FIRST_PERSON,
    classes.NEGATIONS,
    classes.HEDGES,
    classes.RANKING,
    classes.OPINIONS,
    classes.CHINESE_VERBS,
)


@dataclass(frozen=True, eq=False)
class Word:
    text: str  # in lower case; a phrase is joined by "_"
    stem: str
    senses: dict[Meaning, int]  # -1: said from the other end
    gain: float  # what explaining it is worth
    cost: float  # what leaving it unexplained costs
    chinese: bool
    capitalised: bool

    def tagged(self, tag: str) -> bool:
        return tag in self.tags

    @cached_property
    def tags(self) -> frozenset[str]:
        return frozenset(tag for meaning in self.senses for tag in meaning.tags)

    @cached_property
    def kind(self) -> str | None:
        """The kind of value that the word names, by the first of its meanings to have one."""
        return next((kind for meaning in self.senses for kind in KINDS if kind in meaning.tags), None)

    @property
    def asks(self) -> bool:
        return self.text in classes.ASKING


NAME = Word("{name}", "", {}, 0.0, 0.0, chinese=False, capitalised=False)  # where a name was cut out


@lru_cache(maxsize=50_000)
def _word(text: str, capitalised: bool, phrase: str = "") -> Word:
    chinese = language_of(text) == "zh"
    key = text if chinese or "_" in text else root(text)
    senses = (_SENSES.get(key) or _SENSES.get(key.rstrip("于在自"), {})) | _SENSES.get(phrase, {})
    size = 0.5 if chinese and len(text) == 1 else 1.0
    if text in _BREAKS:
        text, gain, cost = ",", 0.0, 0.0
    elif senses and (text in classes.ASKING or text in classes.PREPOSITIONS):
        gain, cost = 0.4, 0.0
    elif text in classes.FUNCTION or text in classes.ASKING:
        gain, cost, senses = 0.0, 0.0, {}
    elif text in classes.LIGHT or verb_of(text) in classes.LIGHT or text in classes.SAMENESS:
        gain, cost = (1.0 if phrase else 0.8), 0.1
    elif singular(text) in classes.THINGS:
        gain, cost = 0.9, 0.15
    else:
        gain, cost = 1.0, 1.0
    return Word(text, key, senses, gain * size, cost * size, chinese, capitalised)


def _longest_listed(tokens: Sequence[str]) -> tuple[str, int]:
    joiner = "" if language_of(tokens[0]) == "zh" else "_"
    for length in range(len(tokens), 1, -1):
        first, *rest = tokens[:length]
        for start in (first, verb_of(first) or first):
            phrase = joiner.join([start, *rest])
            if phrase in _LISTED or (phrase := phrase.removesuffix("s")) in _LISTED:
                return phrase, length
    return tokens[0], 1


def _cut(text: str) -> Iterator[Word]:
    written = [token for token in tokenize(text) if is_word(token.word) or token.word in _BREAKS]
    tokens, at = [token.word for token in written], 0
    while at < len(tokens):
        entry, length = _longest_listed(tokens[at : at + _LONGEST])
        if entry == "哪" and tokens[at - 1] in ("在", "从", "去"):
            entry = "哪里"
        capitalised = text[written[at].start].isupper() and tokens[at] != "i"
        # The preposition of "works for" stays a word: it tells who does what.
        if (
            length == 2
            and tokens[at + 1] in classes.PREPOSITIONS
            and entry in _SENSES
            and tokens[at] != "made"
        ):
            yield _word(tokens[at], capitalised, entry)
            length = 1
        else:
            yield _word(entry, capitalised)
        at += length


@lru_cache(maxsize=20_000)
def words_of(text: str) -> tuple[Word, ...]:
    return tuple(_cut(text))


@lru_cache(maxsize=200_000)
def match(word: Word, others: tuple[Word, ...]) -> tuple[float, Word | None]:
    """How well the others say what the word says, from 0 to 1, and which of them does it best."""
    best, partner = 0.0, None
    for other in others:
        if other.gain and (score := _likeness(word, other)) > best:
            best, partner = score, other
    if word.chinese and best < SHARED_CHARACTERS:
        holders = [next((o for o in others if o.gain and c in o.text), None) for c in word.text]
        found = [holder for holder in holders if holder and _may_share(word, holder)]
        if (score := SHARED_CHARACTERS * len(found) / len(holders)) > best:
            best, partner = score, found[0]
    return best, partner


def _may_share(one: Word, other: Word) -> bool:
    """Two listed words that merely share a character, as 父亲 and 母亲 do, are known to differ."""
    listed = all(word.senses and len(word.text) > 1 and word.cost >= 1 for word in (one, other))
    return not _clash(one, other) and (not listed or one.text in other.text or other.text in one.text)


def _clash(one: Word, other: Word) -> bool:
    return {one.kind, other.kind} == {"time", "place"}


def _likeness(one: Word, other: Word) -> float:
    if one.stem == other.stem:
        return 1.0
    if not one.senses.keys().isdisjoint(other.senses):
        return 0.0 if _clash(one, other) else SYNONYM
    if (one.senses and other.senses) or one.chinese or other.chinese or not (one.cost and other.cost):
        return 0.0
    if one.tagged("person") or other.tagged("person"):  # vectors take an uncle for a father
        return 0.0
    return GUESS if _resemble(one.text, other.text) else 0.0


@lru_cache(maxsize=100_000)
def _resemble(one: str, other: str) -> bool:
    """Real words by their vectors, and others by their spelling."""
    vectors = word_vectors()
    if not (one + other).isalpha():
        return False
    if singular(one) in vectors and singular(other) in vectors:
        if one.endswith(other) or other.endswith(one):  # a subspecies is no species
            return False
        return float(vectors.of_word(singular(one)) @ vectors.of_word(singular(other))) >= NEAR_VECTORS
    return min(len(one), len(other)) > 3 and OSA.distance(one, other, score_cutoff=1) == 1
