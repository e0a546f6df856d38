"""Facts from records whose values have names, as JSON objects and Parquet rows do."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from engine.errors import InputError
from engine.store.formats.columns import choose_entity, choose_triples
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.text.tables import SAMPLE

Record = tuple[int, dict[str, Any]]


def read_records(records: Iterable[Record], reading: Reading) -> Iterator[Triple]:
    records = iter(records)
    sample = list(islice(records, SAMPLE))
    if not sample:
        return
    reading.line = sample[0][0]
    names = list(dict.fromkeys(name for _, record in sample for name in record))
    if columns := choose_triples(names, reading):
        head, relation, tail = (names[i] for i in columns)
        reading.notes.append(f"triples from the fields {head}, {relation}, {tail}")
        for reading.line, record in chain(sample, records):
            for value in _values(record.get(tail)) or [""]:
                yield _text(record.get(head)), _text(record.get(relation)), value
        return
    entity = names[choose_entity(names, 0, reading)]
    for reading.line, record in chain(sample, records):
        subject = _text(record.pop(entity, None))
        for name, values in record.items():
            yield from ((subject, name.strip(), value) for value in _values(values))


def _values(value: object) -> list[str]:
    """A list gives one fact for each of its members."""
    return [text for member in (value if isinstance(value, list) else [value]) if (text := _text(member))]


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | dict):
        raise InputError("a value is nested; a fact holds plain text")
    return "" if value is None else str(value).lower()
