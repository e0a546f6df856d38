"""Whether replies keep to their facts. It works on the text alone, so it can judge any system."""

import re
from collections.abc import Iterable, Sequence

from engine.dialogue.replying import words
from engine.dialogue.replying.faithfulness import unsupported_numbers
from engine.dialogue.sample import Sample, Triple
from eval.bootstrap import Measure
from eval.metrics import f1

_CAPITALISED = re.compile(r"(?<=[a-z,] )(?!I\b|OK\b)[A-Z][A-Za-z]+")
_SHORTEST, _LONGEST = 3, 12  # characters of a Chinese name; shorter titles are mostly everyday words


class Support:
    """A name is a capitalised word inside a sentence, or anything that the data set has facts about."""

    def __init__(self, facts: Iterable[Triple]):
        self._names = {words.key(fact[0]) for fact in facts if not fact[0].isascii()}

    def missing(self, text: str, sample: Sample) -> list[str]:
        """The names and numbers in `text` that are in neither the facts nor the conversation."""
        known = words.key(
            " ".join([*sample.history, *(part for fact in sample.goal + sample.knowledge for part in fact)])
        )
        spans = {
            text[start : start + size]
            for start in range(len(text))
            for size in range(_SHORTEST, _LONGEST + 1)
        }
        names = (set(map(words.key, spans)) & self._names) | set(map(words.key, _CAPITALISED.findall(text)))
        return sorted(
            {name for name in names if name not in known and len(name) >= _SHORTEST}
            | unsupported_numbers(text, sample)
        )


def knowledge_f1(replies: Sequence[str], samples: Sequence[Sample]) -> Measure:
    """F1 between the values that a reply states and those that the person's reply stated."""

    def values(text: str, sample: Sample) -> set[str]:
        said = words.grams(text)
        spoken = {words.spoken(fact[2], "en" if text.isascii() else "zh") for fact in sample.knowledge}
        return {value for value in spoken if 2 * len(words.grams(value) & said) > len(words.grams(value))}

    return f1(map(values, replies, samples), (values(sample.response, sample) for sample in samples))
