"""A user's file as text or as lines, in whatever encoding it was saved."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chardet

from engine.errors import FileError

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
CODE_PAGES = ["gb18030", "big5hkscs", "cp932", "cp949", "cp1250", "cp1251", "cp1252"]
_NOT_PLAIN = re.compile(rb"[\x00\x80-\xff]")


def read_text(path: str | Path) -> str:
    return decode(path)[0]


def decode(path: str | Path) -> tuple[str, str]:
    """The text and its encoding. Plain ASCII lines say nothing of that, and would outvote those that do."""
    try:
        data = Path(path).read_bytes()
        telling = b"".join(islice(filter(_NOT_PLAIN.search, io.BytesIO(data)), 1000))
        found = chardet.detect(telling, include_encodings=UNICODE + CODE_PAGES, compat_names=False)
        return data.decode(encoding := found["encoding"] or "ascii"), encoding
    except OSError as error:
        raise FileError(path, str(error.strerror)) from error
    except UnicodeError as error:
        raise FileError(
            path, "this is not text, is damaged, or has a rare encoding; save it as UTF-8"
        ) from error


def read_lines(path: str | Path) -> Iterator[tuple[int, str]]:
    return numbered_lines(read_text(path))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, without their ends."""
    return ((n, line.rstrip("\r\n")) for n, line in enumerate(lines_of(text), 1) if not line.isspace())


def lines_of(text: str) -> Iterator[str]:
    """Unlike splitlines, this breaks at line ends only, and makes one line at a time."""
    return io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
