"""A user's file as text or as lines, in whatever encoding it was saved."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import FileError

UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Among all code pages, a short file is often taken for the wrong one.
CODE_PAGES = ["gb18030", "cp950", "cp932", "cp1252", "cp1251"]
MAX_CHAOS = 0.4  # the library's measure of how unlike writing a reading is
# Private-use characters and half-width kana: what the wrong code page makes of Chinese.
GARBLED = re.compile("[\ue000-\uf8ff\uff61-\uff9f]")


def read_text(path: str | Path) -> str:
    return decode(path)[0]


def decode(path: str | Path) -> tuple[str, str | None]:
    """The text, and its encoding where that is only a guess."""
    try:
        matches = from_bytes(Path(path).read_bytes(), cp_isolation=UNICODE + CODE_PAGES, threshold=100)
    except OSError as error:
        raise FileError(path, str(error.strerror)) from error
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None:
        raise FileError(path, "this is not a text file")
    is_guess = not match.bom and "utf_8" not in match.could_be_from_charset
    if is_guess and (match.chaos > MAX_CHAOS or GARBLED.search(str(match))):
        raise FileError(path, "its encoding cannot be told, or it is damaged; save it as UTF-8")
    return str(match), match.encoding if is_guess else None


def read_lines(path: str | Path) -> Iterator[tuple[int, str]]:
    return numbered_lines(read_text(path))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, without their ends."""
    return ((n, line.rstrip("\r\n")) for n, line in enumerate(lines_of(text), 1) if not line.isspace())


def lines_of(text: str) -> Iterator[str]:
    """Unlike splitlines, this breaks at line ends only, and makes one line at a time."""
    return io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
