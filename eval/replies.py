"""DuConv's measures of a system's replies, for every suite that scores some."""

from collections.abc import Iterable, Sequence
from statistics import mode

import numpy as np

from engine.dialogue.replying import words
from engine.dialogue.responder import Reply, Responder
from engine.dialogue.sample import Sample
from engine.dialogue.scoring import reply_f1, units
from engine.text.language import language_of
from eval.bootstrap import Measure, ratio
from eval.metrics import bleu, distinct, f1
from eval.suite import Example


def reply_measures(replies: Sequence[Reply], samples: Sequence[Sample], language: str) -> dict[str, Measure]:
    """`f1`, `bleu1`, `bleu2`, `distinct1`, `distinct2` and `length_ratio`, resampled by dialogue."""
    measures = text_measures(replies, [sample.response for sample in samples], language)
    return {name: measure.by(dialogues(samples)) for name, measure in measures.items()}


def text_measures(replies: Sequence[Reply], references: Sequence[str], language: str) -> dict[str, Measure]:
    said = [[word.lower() for word in reply.tokens] for reply in replies]
    expected = [[word.lower() for word in words.segmented(reference)] for reference in references]
    return {
        "f1": text_f1([reply.text for reply in replies], references, language),
        **{f"bleu{n}": bleu(said, expected, n) for n in (1, 2)},
        **{f"distinct{n}": distinct(said, n) for n in (1, 2)},
        "length_ratio": ratio(map(len, said), map(len, expected)),
    }


def text_f1(replies: Sequence[str], references: Sequence[str], language: str) -> Measure:
    """A percentage: over characters in Chinese, as DuConv has it, and over lower-case words in English."""
    said, expected = ([units(text, language) for text in texts] for texts in (replies, references))
    return f1(said, expected).then(lambda rate: 100 * rate)


def perplexity(responder: Responder, samples: Sequence[Sample]) -> Measure:
    """Per word of the references, resampled by dialogue."""
    groups: dict[object, list[Sample]] = {}
    for dialogue, sample in zip(dialogues(samples), samples, strict=True):
        groups.setdefault(dialogue, []).append(sample)
    lengths = [sum(len(words.segmented(turn.response)) + 1 for turn in turns) for turns in groups.values()]
    return ratio(np.log([responder.perplexity(turns) for turns in groups.values()]) * lengths, lengths).then(
        np.exp
    )


def scored_replies(replies: Sequence[str], references: Sequence[str], language: str) -> list[Example]:
    return [
        {"reply": reply, "reference": reference, "score": round(reply_f1([reply], [reference], language), 1)}
        for reply, reference in zip(replies, references, strict=True)
    ]


def language_in(texts: Iterable[str]) -> str:
    """That of most of them."""
    return mode(map(language_of, texts))


def dialogues(samples: Sequence[Sample]) -> list[tuple]:
    """Turns with the same goal and facts are of one dialogue."""
    return [(sample.goal, sample.knowledge) for sample in samples]
