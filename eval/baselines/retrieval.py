"""Retrieval: the training reply whose context is nearest by TF-IDF, with its topics swapped for ours."""

from collections import Counter

import numpy as np
from scipy import sparse

from engine.dialogue.replying import words
from engine.dialogue.responder import Reply
from engine.dialogue.sample import Sample


def retrieve(training: list[Sample], samples: list[Sample]) -> list[Reply]:
    terms = [sorted(_terms(sample)) for sample in (*training, *samples)]  # a set's order would break ties
    counts = Counter(term for found in terms for term in found)
    columns = {term: index for index, term in enumerate(counts)}
    rows = [row for row, found in enumerate(terms) for _ in found]
    flat = [term for found in terms for term in found]
    weights = np.log(len(terms) / np.array([counts[term] for term in flat]))
    vectors = sparse.csr_array((weights, (rows, [columns[term] for term in flat])))
    vectors = sparse.diags_array(1 / (sparse.linalg.norm(vectors, axis=1) + 1e-9)) @ vectors
    known = vectors[: len(training)].T.tocsr()
    nearest = (int((vectors[[row]] @ known).toarray().argmax()) for row in range(len(training), len(terms)))
    return [_swapped(training[index], sample) for index, sample in zip(nearest, samples, strict=True)]


def _terms(sample: Sample) -> set[str]:
    last = words.grams(" ".join(sample.history[-1:]))
    recent = {f"recent {gram}" for gram in words.grams(" ".join(sample.history[-2:]))}
    return {*last, *recent, *sample.topics, *(fact[1] for fact in sample.goal), f"turn {len(sample.history)}"}


def _swapped(found: Sample, sample: Sample) -> Reply:
    text = found.response
    for old, new in zip(found.topics, sample.topics, strict=True):
        text = text.replace(old, new)
    return Reply(words.unspaced(text), words.segmented(text), ())
