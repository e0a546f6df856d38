"""The two languages, and phrases written in both."""

import re
from typing import Literal, NamedTuple

from engine.errors import InputError

Language = Literal["en", "zh"]
HAN = "\u3400-\u4dbf\u4e00-\u9fff"
_HAN = re.compile(f"[{HAN}]")


def language_of(text: str) -> Language:
    return "zh" if _HAN.search(text) else "en"


def checked_language(language: str) -> Language:
    if language not in ("en", "zh"):
        raise InputError(f"unknown language {language!r}: use 'en' or 'zh'")
    return "zh" if language == "zh" else "en"


class Phrase(NamedTuple):
    """`Phrase("Hello {name}", "你好，{name}")("zh", name="Ann")`"""

    en: str
    zh: str

    def __call__(self, language: str, /, **values: object) -> str:
        return (self.zh if language == "zh" else self.en).format(**values)
