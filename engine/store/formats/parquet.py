"""Parquet, through a DuckDB connection of its own, so that a bad file cannot harm the store."""

import glob
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from engine.errors import InputError
from engine.store.database import OFFLINE
from engine.store.formats.grid import MAX_COLUMNS
from engine.store.formats.keyed import Record, read_records
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.store.triples import Triples

TABLE = "read_parquet(?, hive_partitioning = false)"
BATCH = 2048
MIN_MEMORY = 100_000_000  # bytes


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
    bounds = {"memory_limit": f"{MIN_MEMORY + 2 * reading.max_bytes}B", "temp_directory": "", "threads": "1"}
    try:
        with duckdb.connect(config=OFFLINE | bounds) as connection:
            yield from enumerate(_fetch(connection, reading), 1)
    except duckdb.OutOfMemoryException as error:
        raise InputError(f"unpacked, the file is over the limit of {reading.max_bytes:,} bytes") from error
    except duckdb.Error as error:
        raise InputError(f"this is not a readable Parquet file ({error})") from error


def _fetch(connection: duckdb.DuckDBPyConnection, reading: Reading) -> Iterator[dict[str, Any]]:
    def select(sql: str) -> duckdb.DuckDBPyConnection:
        return connection.execute(sql, [glob.escape(str(reading.path.resolve()))])

    # An empty value takes no bytes, but costs as much to read as a short one.
    stated = select("SELECT sum(greatest(total_uncompressed_size, 4 * num_values)) FROM parquet_metadata(?)")
    reading.check_unpacked(stated.fetchall()[0][0] or 0)
    described = select(f"DESCRIBE FROM {TABLE}").fetchall()
    kinds = {name: kind for name, kind, *_ in described if not name.startswith("__index_level_")}
    if not 0 < len(kinds) <= MAX_COLUMNS:
        raise InputError(f"expected 1 to {MAX_COLUMNS:,} columns, but found {len(kinds):,}")
    texts, sizes = zip(*starmap(_text_and_size, kinds.items()), strict=True)
    # A dictionary can repeat one long value, so the values are measured before any is copied.
    measured = select(f"SELECT {', '.join(f'sum({size})' for size in sizes)} FROM {TABLE}")
    reading.check_unpacked(sum(filter(None, measured.fetchall()[0])))
    result = select(f"SELECT {', '.join(texts)} FROM {TABLE}")
    while rows := result.fetchmany(BATCH):
        yield from (dict(zip(kinds, row, strict=True)) for row in rows)


def _text_and_size(name: str, kind: str) -> tuple[str, str]:
    """SQL for a column's values as text, and for their size in bytes."""
    if kind.startswith(("STRUCT", "MAP", "VARIANT", "BLOB[")) or kind.count("[") > 1:
        raise InputError(f"the column {name!r} is nested; a fact holds plain text")
    column = '"' + name.replace('"', '""') + '"'
    if kind == "BLOB":  # text from writers that do not mark it so
        return f"decode({column})", f"octet_length({column})"
    if kind.endswith("[]"):
        return f"{column}::TEXT[]", f"list_sum([strlen(member::TEXT) FOR member IN {column}])"
    return f"{column}::TEXT", f"strlen({column}::TEXT)"
