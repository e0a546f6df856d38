"""Chinese word segmentation. The dictionary loads on first use."""

import logging
import warnings
from functools import cache
from typing import Any

from engine.home import home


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
