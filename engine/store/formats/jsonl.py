"""JSON Lines: each line is an object, or a list of head, relation and tail."""

import json
from collections.abc import Iterator
from pathlib import Path

from engine.errors import InputError
from engine.store.formats.columns import HEADER
from engine.store.formats.delimited import lines_of
from engine.store.formats.keyed import Record, read_records
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.store.triples import Triples
from engine.text.files import read_text

_decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).decode  # 1.50 stays 1.50


def read(reading: Reading) -> Iterator[Triple]:
    return read_records(_records(reading), reading)


def write(path: Path, triples: Triples) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for head, relation, tail in triples.renamed(json.JSONEncoder(ensure_ascii=False).encode):
            file.write(f'{{"head": {head}, "relation": {relation}, "tail": {tail}}}\n')


def _records(reading: Reading) -> Iterator[Record]:
    lines = lines_of(read_text(reading.path))
    for reading.line, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            record = _decode(line)
        except json.JSONDecodeError as error:
            raise InputError(f"not one whole JSON value: {error.msg} at column {error.colno}") from error
        except RecursionError as error:
            raise InputError("the JSON is nested too deeply") from error
        if isinstance(record, list) and len(record) == 3:
            record = dict(zip(HEADER, record, strict=True))
        if not isinstance(record, dict) or not record:
            raise InputError("expected an object, or a list of a head, a relation and a tail")
        yield reading.line, record
