"""Graphs in files. A format is a module with `read` and `write`, chosen by the file's suffix."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import get_args

from engine.errors import FileError, InputError
from engine.store.formats.reading import Layout, Reading
from engine.store.records import checked_value
from engine.store.replacing import replacing
from engine.store.triples import Triples

FORMATS = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".txt": "delimited",
    ".psv": "delimited",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "workbook",
    ".parquet": "parquet",
    ".nt": "ntriples",
}


def read_graph(reading: Reading) -> Triples:
    try:
        if reading.layout not in get_args(Layout):
            raise InputError(f"the layout is one of {', '.join(get_args(Layout))}, not {reading.layout!r}")
        reading.check_size(reading.path.stat().st_size)
        triples = Triples.of(reading.counted(_format(reading.path).read(reading)), checked_value)
    except OSError as error:
        raise InputError(f"{reading.path}: {error.strerror}") from error
    except FileError as error:
        raise FileError(reading.path.name or reading.path, error.cause, error.line) from error
    except InputError as error:
        raise InputError(f"{reading.place()}: {error}") from error
    if not len(triples):
        raise InputError(f"{reading.path.name}: the file holds no facts")
    return triples


def write_graph(path: Path, triples: Triples) -> None:
    with replacing(path) as draft:
        _format(path).write(draft, triples)


def _format(path: Path) -> ModuleType:
    suffix = path.suffix.lower() or ".txt"
    if suffix not in FORMATS:
        raise InputError(f"{suffix} is not a known format; use {', '.join(FORMATS)}")
    return import_module(f"{__name__}.{FORMATS[suffix]}")
