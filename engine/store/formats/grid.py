"""Facts from rows of cells, as a CSV file or a sheet has them: perhaps a title, perhaps a header."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from engine.errors import InputError
from engine.store.formats.columns import choose_entity, choose_triples, count_values, triple_columns
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.text.tables import SAMPLE, Row

MAX_COLUMNS = 1000


def filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def usual(counts: Iterable[int]) -> int:
    """The commonest count; on a tie three, else the largest."""
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count == 3, count), default=0)


def read_grid(rows: Iterator[Row], reading: Reading) -> Iterator[Triple]:
    sample = list(islice(rows, SAMPLE))
    if not sample:
        return
    start = _first_row(sample)
    if start:
        reading.notes.append(f"skipped the title above {reading.unit} {sample[start][0]}")
    reading.line, top = sample[start]
    if _width(top) > MAX_COLUMNS:
        raise InputError(f"the limit is {MAX_COLUMNS:,} columns")
    body = sample[start + 1 :]
    if not (columns := choose_triples(top, reading)):
        yield from _wide(top, body, rows, reading)
    elif triple_columns(top):
        reading.notes.append(f"triples under the header {', '.join(top[i] for i in columns)}")
        yield from _triples((row for row in chain(body, rows) if row[1] != top), top, columns, reading)
    else:
        reading.notes.append("triples with no header")
        relations = {cells[columns[1]] for _, cells in body if len(cells) > columns[1]}
        if len(relations) == len(body) > 4:
            reading.notes.append("no relation repeats: if each row is one entity, use the wide layout")
        # With no header to vouch for the table, a row of several values above it is a broken fact.
        above = [row for row in sample[:start] if filled(row[1]) > 1 and not row[1][0].startswith("#")]
        yield from _triples(chain(above, sample[start:], rows), top, columns, reading)


def _width(cells: list[str]) -> int:
    """Without the empty cells that a spreadsheet leaves at the end."""
    return max(i for i, cell in enumerate(cells, 1) if cell)


def _first_row(sample: list[Row]) -> int:
    """The header, or else the first row of data. A title has fewer values than the table's rows."""
    width = usual(len(cells) for _, cells in sample if filled(cells) > 1)
    values = max(usual(filled(cells) for _, cells in sample if filled(cells) > 1), min(width, 3))
    for i, (_, cells) in enumerate(sample):
        if triple_columns(cells) or filled(cells) >= values:
            return i
    return 0


def _triples(rows: Iterable[Row], top: list[str], columns: list[int], reading: Reading) -> Iterator[Triple]:
    head, relation, tail = columns
    width, needed = _width(top), max(columns) + 1
    blank = [i for i in range(min(columns), width) if not top[i]]
    for reading.line, cells in rows:
        if len(cells) != width or blank:
            spare = [*(cells[i] for i in blank if i < len(cells)), *cells[width:]]
            if len(cells) < needed or any(spare):
                raise InputError(f"expected {count_values(filled(top))}, but found {filled(cells)}")
        yield cells[head], cells[relation], cells[tail]


def _wide(header: list[str], sample: list[Row], rest: Iterable[Row], reading: Reading) -> Iterator[Triple]:
    if sample and usual(len(cells) for _, cells in sample) == 3 < len(header) and reading.layout == "auto":
        raise InputError(f"found {count_values(filled(header))}, but the rows below have 3")
    data = [cells for _, cells in sample if cells != header]
    if reading.layout == "auto" and any(_repeats(header, cells) for cells in data):
        raise InputError("a table of more than three columns needs a header, and this looks like data")
    first = next(i for i, name in enumerate(header) if name)
    if first and any(cells[0] and not cells[0].isdigit() for cells in data):
        first = 0  # row names under an empty corner, not row numbers
    entity, width = choose_entity(header, first, reading), _width(header)
    for reading.line, cells in chain(sample, rest):
        if len(cells) < width or any(cells[len(header) :]):
            raise InputError(f"expected {len(header)} columns, but found {len(cells)}")
        if cells == header:
            continue
        for column, (name, value) in enumerate(zip(header, cells, strict=False)):
            if value and column != entity and column >= first:
                if not name:
                    raise InputError(f"column {column + 1} has a value but no name in the header")
                yield cells[entity], name, value


def _repeats(header: list[str], cells: list[str]) -> bool:
    return any(name and name == value for name, value in zip(header, cells, strict=False))
