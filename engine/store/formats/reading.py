"""One file being read: what was asked, where the reader is, and what it has to report."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from engine.errors import InputError
from engine.store.records import Triple
from engine.store.triples import Triples
from engine.text.files import CODE_PAGES, decode

Layout = Literal["auto", "triples", "wide"]
MAX_BYTES = 2_000_000_000


@dataclass
class Reading:
    path: Path
    layout: Layout = "auto"
    entity: str | None = None  # the column that names a wide table's entities
    max_bytes: int = MAX_BYTES
    max_facts: float = math.inf
    unit: str = "line"
    line: int = 0  # readers keep it current, so that any error can name it
    unpacked: int = 0  # bytes so far
    notes: list[str] = field(default_factory=list)

    def text(self) -> str:
        text, encoding = decode(self.path)
        if encoding in CODE_PAGES:
            self.notes.append(f"the encoding was taken for {encoding}: if names look wrong, save it as UTF-8")
        return text

    def check_size(self, size: int, what: str = "the file") -> None:
        if size > self.max_bytes:
            raise InputError(f"{what} is over the limit of {self.max_bytes:,} bytes")

    def check_unpacked(self, size: int) -> None:
        self.check_size(size, "unpacked, the file")

    def unpack(self, size: int) -> None:
        self.unpacked += size
        self.check_unpacked(self.unpacked)

    def counted(self, facts: Iterator[Triple]) -> Iterator[Triple]:
        for count, fact in enumerate(facts, 1):
            if count > self.max_facts:
                raise InputError(f"the file is over the limit of {self.max_facts:,} facts")
            yield fact

    def report(self, triples: Triples, added: int) -> "Report":
        sizes = len(triples.entities), len(triples.relation_names)
        return Report(self.path.name, len(triples), added, *sizes, tuple(dict.fromkeys(self.notes)))

    def place(self) -> str:
        return f"{self.path.name}, {self.unit} {self.line}" if self.line else self.path.name


@dataclass(frozen=True)
class Report:
    file: str
    read: int
    added: int
    entities: int
    relations: int
    notes: tuple[str, ...]  # how the file was understood, and all that was passed over

    def __str__(self) -> str:
        repeats = f", {self.read - self.added:,} known or repeated" if self.added < self.read else ""
        summary = (
            f"{self.file}: read {self.read:,} facts ({self.added:,} new{repeats}) "
            f"on {self.entities:,} entities and {self.relations:,} relations"
        )
        return "\n  ".join((summary, *self.notes))
