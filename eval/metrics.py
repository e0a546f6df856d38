"""F1 and DuConv's measures of replies. A reply is a list of words; every figure is pooled over the set."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from eval.bootstrap import Measure, ratio, share

Words = Sequence[str]


def f1(said: Iterable[Iterable[Hashable]], expected: Iterable[Iterable[Hashable]]) -> Measure:
    """Of each example's two bags of items, with hits and lengths summed."""
    pairs = list(zip(map(Counter, said), map(Counter, expected), strict=True))
    return ratio((2 * (a & b).total() for a, b in pairs), (a.total() + b.total() for a, b in pairs))


def bleu(replies: Sequence[Words], references: Sequence[Words], order: int) -> Measure:
    """Corpus level and unsmoothed, with one reference a reply."""

    def counted(reply: Words, reference: Words) -> list[int]:
        pairs = [(_ngrams(reply, n), _ngrams(reference, n)) for n in range(1, order + 1)]
        return [len(reference), *(a.total() for a, _ in pairs), *((a & b).total() for a, b in pairs)]

    def formula(totals: np.ndarray) -> np.ndarray:
        expected, said, hits = totals[0], totals[1 : order + 1], totals[order + 1 :]
        brevity = np.exp(np.minimum(0, 1 - share(expected, said[0])))
        return brevity * share(hits, said).prod(0) ** (1 / order)

    return Measure(
        np.array([counted(*pair) for pair in zip(replies, references, strict=True)], float), formula
    )


def distinct(replies: Sequence[Words], n: int) -> Measure:
    """Distinct n-grams over all n-grams.

    A resample repeats replies, which would lower the figure itself. So a reply counts for the n-grams that
    would go with it, as in the jackknife, and all replies share the rest equally.
    """
    ngrams = [_ngrams(reply, n) for reply in replies]
    holders = Counter(ngram for found in ngrams for ngram in found)
    own = np.array([sum(holders[ngram] == 1 for ngram in found) for found in ngrams])
    shares = ratio(own + (len(holders) - own.sum()) / len(own), (found.total() for found in ngrams))
    return shares.then(lambda rate: np.minimum(rate, 1))


def _ngrams(words: Words, n: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[start:] for start in range(n)), strict=False))
