"""Excel workbooks. Every visible sheet that holds a table is read, each cell as the sheet shows it."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell

from engine.errors import InputError
from engine.store.formats.columns import HEADER
from engine.store.formats.grid import filled, read_grid
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.store.triples import Triples
from engine.text.tables import SAMPLE, Row

MAX_ROWS, MAX_CELLS = 1_048_576, 16_384  # Excel's own limits
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read(reading: Reading) -> Iterator[Triple]:
    try:
        yield from _read(reading)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # a damaged workbook raises whatever its zip or XML parser does
        raise InputError(f"this is not a readable xlsx workbook ({error})") from error


def write(path: Path, triples: Triples) -> None:
    if len(triples) >= MAX_ROWS:
        raise InputError(f"a sheet holds {MAX_ROWS - 1:,} facts, not {len(triples):,}; use another format")
    if name := next(filter(_NOT_XML.search, triples.entities + triples.relation_names), None):
        raise InputError(f"a sheet cannot hold the control character in {name!r:.80}; use another format")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("facts")
    for row in chain([HEADER], triples):
        cells = [WriteOnlyCell(sheet, value) for value in row]
        for cell in cells:
            cell.data_type = "s"  # never a formula
        sheet.append(cells)
    book.save(path)


def _read(reading: Reading) -> Iterator[Triple]:
    with ZipFile(reading.path) as archive:
        reading.check_unpacked(sum(member.file_size for member in archive.infolist()))
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that we do not read
        book = load_workbook(reading.path, read_only=True, data_only=True)
    with closing(book):
        for sheet in book.worksheets:
            reading.unit = f"sheet {sheet.title!r}, row"
            rows = _rows(sheet, reading)
            sample = list(islice(rows, SAMPLE)) if sheet.sheet_state == "visible" else []
            if any(filled(cells) > 1 for _, cells in sample):
                yield from read_grid(chain(sample, rows), reading)
            else:
                reading.notes.append(f"skipped the sheet {sheet.title!r}: it is hidden or holds no table")


def _rows(sheet: Any, reading: Reading) -> Iterator[Row]:
    sheet.reset_dimensions()  # writers often state a wrong size
    width = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        reading.line = line
        if line > MAX_ROWS or len(row) > MAX_CELLS:
            raise InputError(f"the limit is {MAX_ROWS:,} rows of {MAX_CELLS:,} cells")
        width = max(width, len(row))
        # A few bytes can stand for a long shared text, or for any number of empty rows and cells.
        reading.unpack(1 + (width if row else 0) + sum(len(str(cell.value)) for cell in row if cell.value))
        if any(cells := [_shown(cell) for cell in row]):
            yield line, cells + [""] * (width - len(cells))


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case _ if cell.data_type == "e":
            raise InputError(f"the cell {cell.coordinate} holds the error {value}")
        case bool():
            return str(value).upper()
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case int() | float():
            return _number(value, cell.number_format)
    return str(value).strip()


def _number(value: float, style: str) -> str:
    """Keeps the zeros and the percent sign that a style such as 000, 0.00 or 0% shows, but never rounds."""
    shape = re.fullmatch(r"(0+)(?:\.(0+))?(%?)", style)
    if not shape:
        return str(value) if isinstance(value, int) else f"{value:.15g}"
    digits, decimals, percent = shape.groups("")
    text = _number(value * 100 if percent else value, "General")
    whole, _, fraction = text.partition(".")
    if "e" not in text:
        text = f"{whole.zfill(len(digits))}.{fraction.ljust(len(decimals), '0')}".rstrip(".")
    return text + percent
