"""A user's file as text, in whatever encoding it was saved."""

from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import InputError


def read_text(path: str | Path) -> str:
    try:
        match = from_bytes(Path(path).read_bytes()).best()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if match is None:
        raise InputError(f"{path}: this is not a text file")
    return str(match)
