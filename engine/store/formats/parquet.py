"""Parquet, through a DuckDB connection of its own, so that a bad file cannot harm the store."""

import glob
from collections.abc import Iterator
from itertools import chain, starmap
from pathlib import Path

import duckdb
import numpy as np

from engine.errors import InputError
from engine.store.database import OFFLINE
from engine.store.formats.keyed import Record, read_records
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.store.triples import Triples

BATCH = 2048


def read(reading: Reading) -> Iterator[Triple]:
    reading.unit = "row"
    return read_records(_records(reading), reading)


def write(path: Path, triples: Triples) -> None:
    entities, relations = np.array(triples.entities, object), np.array(triples.relation_names, object)
    columns = {
        "head": entities[triples.heads],
        "relation": relations[triples.relations],
        "tail": entities[triples.tails],
    }
    try:
        with duckdb.connect(config=OFFLINE) as connection:
            connection.register("facts", columns)
            connection.sql("SELECT COLUMNS(*)::TEXT FROM facts").write_parquet(str(path))
    except duckdb.IOException as error:
        raise InputError(str(error)) from error


def _records(reading: Reading) -> Iterator[Record]:
    try:
        with duckdb.connect(config=OFFLINE) as connection:
            yield from _fetch(connection, reading)
    except duckdb.Error as error:
        raise InputError(f"this is not a readable Parquet file ({error})") from error


def _fetch(connection: duckdb.DuckDBPyConnection, reading: Reading) -> Iterator[Record]:
    path = [glob.escape(str(reading.path.resolve()))]
    sql = "SELECT sum(greatest(total_uncompressed_size, num_values)) FROM parquet_metadata(?)"
    reading.check_size(connection.execute(sql, path).fetchall()[0][0] or 0, "unpacked, the file")
    table = "read_parquet(?, hive_partitioning = false)"
    described = connection.execute(f"DESCRIBE FROM {table}", path).fetchall()
    kinds = {name: kind for name, kind, *_ in described if not name.startswith("__index_level_")}
    result = connection.execute(f"SELECT {', '.join(starmap(_as_text, kinds.items()))} FROM {table}", path)
    line = size = 0
    while rows := result.fetchmany(BATCH):
        size += sum(map(len, map(str, chain.from_iterable(rows))))  # a dictionary can repeat one long value
        reading.check_size(size, "unpacked, the file")
        for row in rows:
            line += 1
            yield line, dict(zip(kinds, row, strict=True))


def _as_text(name: str, kind: str) -> str:
    if kind.startswith(("STRUCT", "MAP")):
        raise InputError(f"the column {name!r} is nested; a fact holds plain text")
    column = '"' + name.replace('"', '""') + '"'
    if kind == "BLOB":  # text from writers that do not mark it so
        return f"decode({column})"
    return f"{column}::TEXT[]" if kind.endswith("[]") else f"{column}::TEXT"
