"""CSV, TSV and MetaQA's pipes. The separator is found from the first rows, whatever the file is called."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Final

from engine.store.formats.columns import HEADER, triple_columns
from engine.store.formats.grid import read_grid, usual
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.store.triples import Triples
from engine.text.tables import SEPARATORS, first_rows, opens_quoted, split_rows

SPREADSHEETS = {".csv": ",", ".tsv": "\t"}
# A spreadsheet would run these as formulas. An apostrophe in front keeps them text.
FORMULA = re.compile(r"(?![+-]?[0-9.]+\Z)'*[=+\-@]")


def read(reading: Reading) -> Iterator[Triple]:
    text, suffix = reading.text(), reading.path.suffix.lower()
    separator = max(SEPARATORS, key=lambda s: (_fit(text, s), s == SPREADSHEETS.get(suffix)))
    reading.notes.append(f"separated by {SEPARATORS[separator]}")
    rows = split_rows(text, separator, reading.path)
    if re.search(r"'[=+\-@]", text):
        rows = ((line, [_unguarded(cell) for cell in cells]) for line, cells in rows)
    return read_grid(rows, reading)


def write(path: Path, triples: Triples) -> None:
    suffix = path.suffix.lower()
    separator = SPREADSHEETS.get(suffix, "|")
    rows = iter(triples.renamed(lambda name: f"'{name}" if FORMULA.match(name) else name))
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


def _fit(text: str, separator: str) -> tuple[bool, bool, int]:
    """Whether this separator makes a table of the first rows, and how regular a one."""
    widths = [len(cells) for _, cells in first_rows(text, separator)]
    width = usual(width for width in widths if width > 1)
    is_table = width > 2 and 4 * widths.count(width) >= len(widths)
    return opens_quoted(text, separator), is_table, widths.count(width)
