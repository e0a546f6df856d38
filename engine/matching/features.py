"""What the edge tagger sees of a token: the words around it, how they are written, and their vectors."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache

import numpy as np

from engine.matching.vectors import word_vectors
from engine.text.dates import DATE_WORDS, find_dates
from engine.text.numbers import starts_number
from engine.text.stems import stem
from engine.text.tokens import Token, is_word

OWN_SCALE, NEAR_SCALE = 3.0, 1.5  # a vector's length, beside features that are 0 or 1
_ANY_DAY = date(2000, 1, 1)
_CLOCK = "am pm noon midnight now next second minute hour day week month year morning afternoon evening night"
_TIMES = frozenset(map(stem, [*_CLOCK.split(), *DATE_WORDS]))
_JOINERS = frozenset(["of", "the", "and", "a", "de", "la", "'s", *"&-:."])


def names(sentence: str, tokens: Sequence[Token], new: Sequence[bool]) -> Iterator[list[str]]:
    """Each token's sparse features. A `new` word, one never seen in training, shows only as that."""
    said = [token.word for token in tokens]
    stems = [
        "<",
        "<",
        *("?" if hidden else stem(word) for word, hidden in zip(said, new, strict=True)),
        ">",
        ">",
    ]
    shapes = ["<", *(_shape(sentence[start:end], word) for word, start, end in tokens), ">"]
    shapes[1] = shapes[1].lower()
    titled = _titled(shapes[1:-1], said)
    dated = {index for start, (_, end) in find_dates(said, _ANY_DAY).items() for index in range(start, end)}
    # The frame is what is left around names and new words, and tells what lies within it.
    frame = [
        -1,
        *(i for i, word in enumerate(said) if is_word(word) and not new[i] and titled[i + 1] != "T"),
        len(said),
    ]
    for index, typed in enumerate(said):
        far_left, left, word, right, far_right = stems[index : index + 5]
        before, shape, after = shapes[index : index + 3]
        rarity = _rarity(typed)
        found = [
            "bias",
            f"s:{shape}",
            f"s-:{before}",
            f"s+:{after}",
            f"r:{rarity}",
            f"rs:{rarity} {new[index]} {shape}",
        ]
        found += [f"w:{word}", f"w-:{left}", f"w+:{right}", f"w--:{far_left}", f"w++:{far_right}"]
        found += [f"b-:{left} {word}", f"b+:{word} {right}", f"b--:{far_left} {left}", f"ws:{left} {shape}"]
        found += [f"t:{titled[index + 1]}", f"ttt:{titled[index : index + 3]}"]
        if new[index] or titled[index + 1] == "T":
            opener, closer = (
                stems[frame[bisect_left(frame, index) - 1] + 2],
                stems[frame[bisect_right(frame, index)] + 2],
            )
            found += [f"f-:{opener}", f"f+:{closer}", f"f:{opener} {closer}"]
        yield (
            found
            + ["time"] * (index in dated or stem(typed) in _TIMES)
            + [f"end:{typed[-3:]}"] * (not new[index])
        )


def vectors(tokens: Sequence[Token]) -> np.ndarray:
    """(tokens, 3 × width): each word's vector, then its two neighbours'."""
    own = np.stack([word_vectors().of_word(token.word) for token in tokens])
    padded = np.pad(own, ((1, 1), (0, 0)))
    return np.hstack([OWN_SCALE * own, NEAR_SCALE * padded[:-2], NEAR_SCALE * padded[2:]])


def _titled(shapes: Sequence[str], said: Sequence[str]) -> str:
    """T for each word of a capitalised name, small ones included ("Wizard of Oz"), padded by one a side."""
    marks = (
        "T" if s[0] in "AU" and w != "i" else "j" if w in _JOINERS else "-"
        for s, w in zip(shapes, said, strict=True)
    )
    return re.sub(r"(?<=T)j{1,2}(?=T)", lambda gap: "T" * len(gap[0]), f"-{''.join(marks)}-").replace(
        "j", "-"
    )


def _rarity(word: str) -> int:
    """The vectors are listed by frequency."""
    return (word_vectors().rows.get(word, 1 << 16) // 64).bit_length() // 2 if len(word) > 1 else 0


@lru_cache(maxsize=20_000)
def _shape(typed: str, word: str) -> str:
    if starts_number(word):
        return "9"
    if word in DATE_WORDS:
        return "D"
    if not typed[0].isalpha():
        return typed[0]
    return "U" if typed[:2].isupper() and len(typed) > 1 else "A" if typed[0].isupper() else "a"
