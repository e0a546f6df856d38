"""Finds the bag of words nearest to another: by Jaccard, in a tf-idf vector space, or by embedding."""

import math
from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from itertools import islice
from typing import Generic, Literal, TypeVar

from engine.matching.vectors import word_vectors

T = TypeVar("T", bound=Hashable)
Bag = frozenset[str]
Similarity = Literal["jaccard", "vsm", "embedding"]

CANDIDATES = 48  # bags compared in one search, drawn from those that share the query's rarest words


class Ranker(Generic[T]):
    """Each bag has a meaning. A word weighs more the fewer meanings use it."""

    def __init__(self, similarity: Similarity = "vsm") -> None:
        self.similarity = similarity
        self._bags: dict[str, dict[T, dict[Bag, None]]] = {}  # by word, then by meaning
        self._sizes: Counter[T] = Counter()
        self._mass = lru_cache(maxsize=10_000)(self._weigh)

    def add(self, bag: Bag, meaning: T) -> None:
        self._mass.cache_clear()
        self._sizes[meaning] += 1
        for word in bag:
            self._bags.setdefault(word, {}).setdefault(meaning, {})[bag] = None

    def remove(self, bag: Bag, meaning: T) -> None:
        self._mass.cache_clear()
        self._sizes -= Counter([meaning])
        for word in bag:
            meanings = self._bags.get(word, {})
            meanings.get(meaning, {}).pop(bag, None)
            if not meanings.get(meaning):
                meanings.pop(meaning, None)

    def nearest(self, query: Bag, limit: int = 5) -> list[tuple[float, T]]:
        """The best meanings, each with the score of its nearest bag, from 0 to 1."""
        meanings: dict[T, None] = {}
        for word in sorted(query, key=lambda word: (len(self._bags.get(word, ())), word)):
            meanings |= dict.fromkeys(islice(self._bags.get(word, ()), CANDIDATES - len(meanings)))
        scored = [(self.score(query, meaning), meaning) for meaning in meanings]
        return sorted(scored, key=lambda pair: -pair[0])[:limit]

    def _candidates(self, query: Bag, meaning: T) -> list[Bag]:
        postings = [self._bags[word].get(meaning, {}) for word in sorted(query) if word in self._bags]
        if postings and query in postings[0]:
            return [query]
        bags: dict[Bag, None] = {}
        for posting in sorted(postings, key=len):
            bags |= dict.fromkeys(islice(posting, CANDIDATES - len(bags)))
        return list(bags)

    def score(self, query: Bag, meaning: T) -> float:
        bags = self._candidates(query, meaning)
        if not bags or bags[0] == query:
            return float(bool(bags))
        if self.similarity == "jaccard":
            return max(len(query & bag) / len(query | bag) for bag in bags)
        if self.similarity == "embedding":
            embed = word_vectors().of_words
            return max(float(embed(query) @ embed(bag)) for bag in bags)
        mass = self._mass
        return max([mass(query & bag) / math.sqrt(mass(bag)) for bag in bags]) / math.sqrt(mass(query))

    def _weigh(self, bag: Bag) -> float:
        """Its squared length in the vector space."""
        rarities = (math.log(2 + len(self._sizes) / (len(self._bags.get(word, ())) or 1)) for word in bag)
        return math.fsum(rarity**2 for rarity in rarities)
