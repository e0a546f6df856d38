"""English stems, so that "moves", "moved" and "moving" are one word. Other text passes unchanged."""

from functools import lru_cache

import snowballstemmer


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return snowballstemmer.stemmer("english").stemWord(word) if word.isascii() and word.isalpha() else word
