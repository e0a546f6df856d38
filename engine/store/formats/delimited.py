"""CSV, TSV and MetaQA's pipes. The separator is found from the first rows, whatever the file is called."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Final

from engine.errors import InputError
from engine.store.formats.columns import HEADER, triple_columns
from engine.store.formats.grid import SAMPLE, Row, read_grid, usual
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.store.triples import Triples
from engine.text.files import read_text

SEPARATORS = {"\t": "tabs", "|": "pipes", ";": "semicolons", ",": "commas"}
SPREADSHEETS = {".csv": ",", ".tsv": "\t"}
# A spreadsheet would run these as formulas. An apostrophe in front keeps them text.
FORMULA = re.compile(r"(?![+-]?[0-9.]+\Z)'*[=+\-@]")


def lines_of(text: str) -> Iterator[str]:
    """Unlike splitlines, this breaks at line ends only, and makes one line at a time."""
    return io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")


def read(reading: Reading) -> Iterator[Triple]:
    text, suffix = read_text(reading.path), reading.path.suffix.lower()
    start = text[:200_000]
    separator = max(
        SEPARATORS, key=lambda s: (_opens_quoted(start, s), *_fit(start, s), s == SPREADSHEETS.get(suffix))
    )
    reading.notes.append(f"separated by {SEPARATORS[separator]}")
    rows = _rows(text, separator, reading)
    if suffix in SPREADSHEETS and re.search(r"'[=+\-@]", text):
        rows = ((line, [_unguarded(cell) for cell in cells]) for line, cells in rows)
    return read_grid(rows, reading)


def write(path: Path, triples: Triples) -> None:
    suffix = path.suffix.lower()
    separator = SPREADSHEETS.get(suffix, "|")
    if suffix in SPREADSHEETS:
        triples = triples.renamed(lambda name: f"'{name}" if FORMULA.match(name) else name)
    rows = iter(triples)
    top = list(islice(rows, 1))
    if suffix in SPREADSHEETS or (top and triple_columns(top[0])):
        top.insert(0, HEADER)
    # With every value quoted, the reader cannot take a quote for text.
    special = re.compile(f'["\t\r\n{separator}]')
    quoted = any(map(special.search, triples.entities + triples.relation_names))
    quoting: Final = csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
    # Excel reads a CSV file as UTF-8 only after a byte-order mark.
    with path.open("w", encoding="utf-8-sig" if suffix == ".csv" else "utf-8", newline="") as file:
        csv.writer(file, delimiter=separator, lineterminator="\n", quoting=quoting).writerows(
            chain(top, rows)
        )


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell, 1) else cell


def _fit(start: str, separator: str) -> tuple[bool, float]:
    """Whether this separator makes a table of the first rows, and how regular a one."""
    widths: list[int] = []
    with suppress(InputError):  # the sample may end within a quoted value
        rows = (cells for _, cells in _rows(start, separator, Reading(Path())) if any(cells))
        for cells in islice(rows, SAMPLE):
            widths.append(len(cells))
    width = usual(width for width in widths if width > 1)
    return width > 2 and 4 * widths.count(width) >= len(widths), widths.count(width)


def _rows(text: str, separator: str, reading: Reading) -> Iterator[Row]:
    quoting: Final = csv.QUOTE_MINIMAL if _quotes_are_syntax(text, separator) else csv.QUOTE_NONE
    reader = csv.reader(
        lines_of(text), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, list(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        reading.line = line
        cause = "a value is too long" if "limit" in str(error) else "a quotation mark is misplaced"
        raise InputError(f"{cause} ({error})") from error


def _quotes_are_syntax(text: str, separator: str) -> bool:
    """Between tabs or pipes a quote is usually text, as in `"Weird Al" Yankovic`, unless a value needs it."""
    if separator in ",;":
        return True
    if '"' not in text:
        return False
    s = re.escape(separator)
    needed = rf'"(?<![^\r\n{s}]")[^"\n{s}]*+(?:(?:""|{s})(?:[^"\n]|"")*+|\n[^"{s}]*+)"(?![^\r\n{s}])'
    return _opens_quoted(text, separator) or bool(re.search(needed, text))


def _opens_quoted(text: str, separator: str) -> bool:
    """Whether the first row is several values, all in quotes."""
    value = '"(?:[^"]|"")*+"'
    return bool(re.match(rf"{value}(?:{re.escape(separator)}{value})++(?:[\r\n]|\Z)", text))
