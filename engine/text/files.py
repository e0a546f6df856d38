"""A user's file as text, in whatever encoding it was saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import InputError

# Among all code pages, a short file is often taken for the wrong one.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252", "cp932", "cp1251"]


def read_text(path: str | Path) -> str:
    try:
        matches = from_bytes(Path(path).read_bytes(), cp_isolation=ENCODINGS, threshold=100)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if match is None:
        raise InputError(f"{path}: this is not a text file")
    return str(match)
