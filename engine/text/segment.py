"""Chinese word segmentation. The dictionary loads on first use."""

import logging
import re
import warnings
from functools import cache
from typing import Any

from engine.home import home

LONGEST = 16  # characters, of any word in jieba's dictionary


@cache
def _segmenter() -> Any:
    with warnings.catch_warnings(action="ignore"):  # jieba imports the deprecated pkg_resources
        import jieba

    jieba.setLogLevel(logging.WARNING)
    segmenter = jieba.Tokenizer()
    segmenter.tmp_dir = str(home())  # its cache would go to the shared temp folder
    return segmenter


def segment(text: str) -> list[str]:
    return [word for word in _segmenter().cut(text) if not word.isspace()]


@cache
def _proper_nouns() -> frozenset[str]:
    with _segmenter().get_dict_file() as file:
        return frozenset(re.findall(r"(?m)^(\S\S++) \d++ n[rst]", file.read().decode()))


def holds_proper_noun(word: str) -> bool:
    """Whether jieba's dictionary lists any part of it as a person, a place or an organisation."""
    parts = (word[start : start + size] for start in range(len(word)) for size in range(2, LONGEST + 1))
    return not _proper_nouns().isdisjoint(parts)
