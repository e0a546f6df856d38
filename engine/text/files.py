"""A user's file as text or as lines, in whatever encoding it was saved."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from engine.errors import FileError

# Among all code pages, a short file is often taken for the wrong one. On a tie the earlier wins.
ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_32",
    "cp1252",
    "gb18030",
    "cp950",
    "cp932",
    "cp1251",
    "utf_16_le",
    "utf_16_be",
]
MAX_CHAOS = 0.4  # the library's measure of how unlike writing a reading is
# What the wrong code page makes of Chinese: private-use characters, half-width kana, rare signs and
# letters, runs of accents.
GARBLED = re.compile("[\ue000-\uf8ff\uff61-\uff9f¤¥¦¨ª¬¯¸Ђ-Џђ-џҐґ]|[¡-ÿ](?=[¡-ÿ]{2})|[¡£][¡-ÿ]")


def read_text(path: str | Path) -> str:
    return decode(path)[0]


def decode(path: str | Path) -> tuple[str, str | None]:
    """The text, and its encoding where that is only a guess."""
    try:
        matches = from_bytes(Path(path).read_bytes(), cp_isolation=ENCODINGS, threshold=100)
    except OSError as error:
        raise FileError(path, str(error.strerror)) from error
    if sure := next(filter(_is_certain, matches), None):
        return str(sure), None
    if guesses := [match for match in matches if _reads_well(match)]:
        best = min(guesses, key=lambda match: (match.chaos, ENCODINGS.index(match.encoding)))
        return str(best), best.encoding
    raise FileError(path, "this is not text, is damaged, or has a rare encoding; save it as UTF-8")


def _is_certain(match: CharsetMatch) -> bool:
    """English in UTF-16 is valid UTF-8 too, with a NUL after each letter."""
    return match.bom or ("utf_8" in match.could_be_from_charset and b"\0" not in match.raw[:4])


def _reads_well(match: CharsetMatch) -> bool:
    text = str(match)
    not_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return match.chaos <= MAX_CHAOS and len(GARBLED.findall(text)) <= not_ascii / 5


def read_lines(path: str | Path) -> Iterator[tuple[int, str]]:
    return numbered_lines(read_text(path))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, without their ends."""
    return ((n, line.rstrip("\r\n")) for n, line in enumerate(lines_of(text), 1) if not line.isspace())


def lines_of(text: str) -> Iterator[str]:
    """Unlike splitlines, this breaks at line ends only, and makes one line at a time."""
    return io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
