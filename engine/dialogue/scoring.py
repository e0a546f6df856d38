"""F1 between replies and what people said. It is here because `adapt` decides by it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from engine.dialogue.replying import words


def f1(pairs: Iterable[tuple[Iterable[Hashable], Iterable[Hashable]]]) -> float:
    """Of each (said, expected) pair as bags of items, with hits and lengths summed."""
    hits = lengths = 0
    for pair in pairs:
        said, expected = map(Counter, pair)
        hits += (said & expected).total()
        lengths += said.total() + expected.total()
    return 2 * hits / lengths if lengths else 0.0


def reply_f1(replies: Sequence[str], references: Sequence[str], language: str) -> float:
    """A percentage: over characters in Chinese, as DuConv has it, and over lower-case words in English."""
    pairs = zip(replies, references, strict=True)
    return 100 * f1((units(reply, language), units(reference, language)) for reply, reference in pairs)


def units(text: str, language: str) -> Iterable[str]:
    return "".join(text.split()) if language == "zh" else words.split(text.lower())
