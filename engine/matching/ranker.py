"""How near a bag of words comes to a meaning's bags: by Jaccard, in a tf-idf space, or by embedding."""

import math
from collections import Counter
from functools import lru_cache
from itertools import islice
from typing import Literal

from engine.matching.vectors import word_vectors

Bag = frozenset[str]
Similarity = Literal["jaccard", "vsm", "embedding"]

CANDIDATES = 48  # bags compared for one score, drawn from those that share the query's rarest words


class Ranker:
    """A word weighs more the fewer meanings use it."""

    def __init__(self, similarity: Similarity) -> None:
        self._similarity = similarity
        self._bags: dict[str, dict[str, dict[Bag, None]]] = {}  # by meaning, then by word
        self._meanings: Counter[str] = Counter()  # that use each word
        self._mass = lru_cache(maxsize=10_000)(self._weigh)

    def add(self, bag: Bag, meaning: str) -> None:
        self._mass.cache_clear()
        postings = self._bags.setdefault(meaning, {})
        for word in bag:
            self._meanings[word] += word not in postings
            postings.setdefault(word, {})[bag] = None

    def score(self, query: Bag, meaning: str) -> float:
        """That of the meaning's nearest bag, from 0 to 1."""
        postings = [self._bags[meaning][word] for word in sorted(query) if word in self._bags[meaning]]
        if not postings or query in postings[0]:
            return float(bool(postings))
        bags: dict[Bag, None] = {}
        for posting in sorted(postings, key=len):
            bags |= dict.fromkeys(islice(posting, CANDIDATES - len(bags)))
        if self._similarity == "jaccard":
            return max(len(query & bag) / len(query | bag) for bag in bags)
        if self._similarity == "embedding":
            embed = word_vectors().of_words
            return max(float(embed(query) @ embed(bag)) for bag in bags)
        mass = self._mass
        return max([mass(query & bag) / math.sqrt(mass(bag)) for bag in bags]) / math.sqrt(mass(query))

    def _weigh(self, bag: Bag) -> float:
        """Its squared length in the vector space."""
        return math.fsum(math.log(2 + len(self._bags) / (self._meanings[word] or 1)) ** 2 for word in bag)
