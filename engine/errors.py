"""The one error that bad input raises, and its form for a fault in a file."""

from pathlib import Path


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and, for a file, the line."""


class FileError(InputError):
    def __init__(self, file: str | Path, cause: str, line: int = 0) -> None:
        super().__init__(file, cause, line)
        self.file, self.cause, self.line = file, cause, line

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.cause}" if self.line else f"{self.file}: {self.cause}"
