"""Rows of cells from CSV and its kin. It does not know what the cells mean."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path
from typing import Final

from engine.errors import FileError
from engine.text.files import lines_of, read_text

Row = tuple[int, list[str]]  # a line's number and its stripped cells
SEPARATORS = {"\t": "tabs", "|": "pipes", ";": "semicolons", ",": "commas"}
SAMPLE = 100  # rows that decide how a table is read
START = 200_000  # characters in which they are looked for
_MARKDOWN = re.compile(r"```\w*|\|?:?-{3,}:?(?:\|:?-{3,}:?)+\|?")  # a fence, or the rule under a header
_TOTALS = re.compile(r"(?:(?:grand |sub)?totals?|合计|总计)[\s\d.,:：%]*", re.IGNORECASE)


def read_table(path: str | Path, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header that has these lower-case names, each by lower-case column name."""
    text = read_text(path)
    separator, top, header = _header(text, required, path)
    for line, cells in split_rows(text, separator, path):
        if line > top and [cell.lower() for cell in cells] != header:
            # A lone value may be a remark under the table.
            if any(cells[len(header) :]) or len(cells) == 1 < len(header):
                raise FileError(path, f"expected {len(header)} columns, but found {len(cells)}", line)
            if _TOTALS.fullmatch(" ".join(cells).strip()):
                raise FileError(path, "this seems to be a row of totals: delete it", line)
            yield line, dict(zip_longest(header, cells[: len(header)], fillvalue=""))


def split_rows(text: str, separator: str, source: str | Path) -> Iterator[Row]:
    """The rows that are neither empty nor Markdown's decoration."""
    decorated = "```" in text or "---" in text
    quoting: Final = csv.QUOTE_MINIMAL if _quotes_are_syntax(text, separator) else csv.QUOTE_NONE
    rows = csv.reader(
        lines_of(text), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for row in rows:
            cells = list(map(str.strip, row))
            if any(cells) and not (decorated and _MARKDOWN.fullmatch(separator.join(cells))):
                yield line, cells
            line = rows.line_num + 1
    except csv.Error as error:
        cause = "a value is too long" if "limit" in str(error) else "a quotation mark is misplaced"
        raise FileError(source, f"{cause} ({error})", line) from error


def first_rows(text: str, separator: str) -> Iterator[Row]:
    """What a separator that may be the wrong one makes of the start of a file."""
    with suppress(FileError):
        yield from islice(split_rows(text[:START], separator, ""), SAMPLE)


def opens_quoted(text: str, separator: str) -> bool:
    """Whether the first row is several values, all in quotes."""
    value = '"(?:[^"]|"")*+"'
    return bool(re.match(rf"{value}(?:{re.escape(separator)}{value})++(?:[\r\n]|\Z)", text[:START]))


def _header(text: str, required: Sequence[str], path: str | Path) -> tuple[str, int, list[str]]:
    for separator in reversed(SEPARATORS):
        for line, cells in first_rows(text, separator):
            names = [cell.lower() for cell in cells]
            if set(required) <= set(names):
                if twice := [name for name in required if names.count(name) > 1]:
                    raise FileError(path, f"two columns are called {twice[0]}", line)
                return separator, line, names
    raise FileError(path, f"expected a header row that names {', '.join(required)}")


def _quotes_are_syntax(text: str, separator: str) -> bool:
    """Between tabs or pipes a quote is usually text, as in `"Weird Al" Yankovic`, unless a value needs it."""
    if separator in ",;":
        return True
    if '"' not in text:
        return False
    s = re.escape(separator)
    needed = rf'"(?<![^\r\n{s}]")[^"\n{s}]*+(?:(?:""|{s})(?:[^"\n]|"")*+|\n[^"{s}]*+)"(?![^\r\n{s}])'
    return opens_quoted(text, separator) or bool(re.search(needed, text))
