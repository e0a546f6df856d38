"""DuConv's measures of replies, beside the F1 of `engine.dialogue.scoring`.

A reply is a list of words; every figure is pooled over the whole set.
"""

import math
from collections import Counter
from collections.abc import Sequence

Words = Sequence[str]


def bleu(replies: Sequence[Words], references: Sequence[Words], order: int) -> float:
    """Corpus level and unsmoothed, with one reference a reply."""
    precision = 1.0
    for n in range(1, order + 1):
        pairs = [
            (_ngrams(reply, n), _ngrams(reference, n))
            for reply, reference in zip(replies, references, strict=True)
        ]
        hits = sum((said & expected).total() for said, expected in pairs)
        if not hits:
            return 0.0
        precision *= hits / sum(said.total() for said, _ in pairs)
    brevity = math.exp(min(0.0, 1 - sum(map(len, references)) / sum(map(len, replies))))
    return brevity * precision ** (1 / order)


def distinct(replies: Sequence[Words], n: int) -> float:
    ngrams = [ngram for reply in replies for ngram in _ngrams(reply, n).elements()]
    return len(set(ngrams)) / len(ngrams) if ngrams else 0.0


def _ngrams(words: Words, n: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[start:] for start in range(n)), strict=False))
