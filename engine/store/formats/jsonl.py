"""JSON Lines: each line is an object, or a list of head, relation and tail."""

import json
from collections.abc import Iterator
from pathlib import Path

from engine.errors import InputError
from engine.store.formats.columns import HEADER
from engine.store.formats.keyed import Record, read_records
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.store.triples import Triples
from engine.text.files import numbered_lines
from engine.text.json_lines import parse_json

_decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).decode  # 1.50 stays 1.50


def read(reading: Reading) -> Iterator[Triple]:
    return read_records(_records(reading), reading)


def write(path: Path, triples: Triples) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for head, relation, tail in triples.renamed(json.JSONEncoder(ensure_ascii=False).encode):
            file.write(f'{{"head": {head}, "relation": {relation}, "tail": {tail}}}\n')


def _records(reading: Reading) -> Iterator[Record]:
    lines = numbered_lines(reading.text())
    for reading.line, line in lines:
        record = parse_json(line, reading.path, reading.line, _decode)
        if isinstance(record, list) and len(record) == 3:
            record = dict(zip(HEADER, record, strict=True))
        if not isinstance(record, dict) or not record:
            raise InputError("expected an object, or a list of a head, a relation and a tail")
        yield reading.line, record
