"""Finds names by their letters and digits alone, among millions, in a few milliseconds.

A name's key is the name without case, accents, spaces and punctuation. The index is an array of the keys'
hashes and one string of the keys. It holds names that were ever public: the caller checks who may see them.
Only `containing` reads that whole string; the rest start from the keys' first and last bytes.
"""

import re
import string
import threading
import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from engine.store import Fact, Store

MAX_KEY = 300  # bytes; a longer value is text, and no one types it as a name
MAX_RECENT = 5000  # names learned since the index was built
_MARKS = re.compile(r"[^\w\x00-\x7f]+")
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and code != 0)
_LETTERS = [letter.encode() for letter in string.ascii_lowercase]


def key_of(text: str) -> bytes:
    return _keys([text])


def _keys(names: Sequence[str]) -> bytes:
    """Joined by NUL, which no name holds."""
    plain = [n if n.isascii() else _MARKS.sub("", unicodedata.normalize("NFKD", n)).casefold() for n in names]
    return "\0".join(plain).encode().lower().translate(None, _PUNCTUATION)


def one_edit_from(key: bytes) -> list[bytes]:
    halves = [(key[:at], key[at:]) for at in range(len(key) + 1)]
    edits = [left + right[1:] for left, right in halves]
    edits += [left + right[1:2] + right[:1] + right[2:] for left, right in halves]
    edits += [left + new + right[skip:] for left, right in halves for new in _LETTERS for skip in (0, 1)]
    return [edit for edit in dict.fromkeys(edits) if edit != key]


class Names:
    """A fixed list of names."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        keys = _keys(names)
        hashes = np.fromiter(map(hash, keys.split(b"\0")), np.int64, len(names))
        self._order = hashes.argsort()
        self._hashes = hashes[self._order]
        self._keys = b"\0" + keys + b"\0"
        self._bytes = np.frombuffer(self._keys, np.uint8)
        self._starts = np.flatnonzero(self._bytes == 0)[: len(names) + 1]  # the NUL before each key
        self._firsts, self._lasts = self._edge(self._starts[:-1], 1), self._edge(self._starts[1:], -1)

    def named(self, keys: Sequence[bytes]) -> Iterator[tuple[int, str]]:
        """The names that have one of the keys, each with its key's place in the list."""
        if not self.names:
            return
        hashes = np.fromiter(map(hash, keys), np.int64, len(keys))
        starts, ends = (np.searchsorted(self._hashes, hashes, side) for side in ("left", "right"))
        for place in np.flatnonzero(ends > starts).tolist():
            for row in sorted(self._order[starts[place] : ends[place]].tolist()):
                yield place, self.names[row]

    def starting(self, part: bytes) -> Iterator[str]:
        rows = np.flatnonzero(_begins(self._firsts, part))
        return self._having(part, rows, self._starts[rows] + 1)

    def ending(self, part: bytes) -> Iterator[str]:
        rows = np.flatnonzero(_begins(self._lasts, part[::-1]))
        return self._having(part, rows, self._starts[rows + 1] - len(part))

    def sharing(self, key: bytes, start: int, end: int) -> Iterator[str]:
        """Names that start or end as the key does, with this stretch of it at most a byte out of place."""
        rows = np.flatnonzero(_begins(self._firsts, key[:2]) | _begins(self._lasts, key[:-3:-1]))
        places = self._starts[rows]
        alike = np.flatnonzero(abs(self._starts[rows + 1] - places - 1 - len(key)) <= 4)  # in length
        for shift in range(3):
            yield from self._having(key[start:end], rows[alike], places[alike] + start + shift)

    def containing(self, part: bytes) -> Iterator[str]:
        at = self._keys.find(part)
        while 0 <= at < self._starts[-1]:
            row = int(np.searchsorted(self._starts, at, "right")) - 1
            yield self.names[row]
            at = self._keys.find(part, self._starts[row + 1])

    def _edge(self, nuls: np.ndarray, inwards: int) -> np.ndarray:
        """The four bytes at one end of each key as a number, the outermost lowest."""
        four = [self._bytes.take(nuls + inwards * distance, mode="clip") for distance in range(1, 5)]
        return np.stack(four, axis=1).view("<u4")[:, 0]

    def _having(self, part: bytes, rows: np.ndarray, places: np.ndarray) -> Iterator[str]:
        for offset in reversed(range(len(part))):  # names differ more at their ends: "Route 66"
            if not len(rows):
                break
            same = np.flatnonzero(self._bytes.take(places + offset, mode="clip") == part[offset])
            rows, places = rows[same], places[same]
        return map(self.names.__getitem__, rows)


def _begins(edges: np.ndarray, part: bytes) -> np.ndarray:
    return (edges if len(part) >= 4 else edges & (256 ** len(part) - 1)) == int.from_bytes(part[:4], "little")


class PublicNames:
    """Follows a store: one large list, and a small one of what came since."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._rebuild()

    def _rebuild(self) -> None:
        facts, self._revision = self._store.public_facts()
        self._all, self._recent = Names(facts.entities), Names([])

    def current(self) -> tuple[Names, Names]:
        with self._lock:
            changes, self._revision = self._store.changes(self._revision)
            new = [
                name
                for item, added in changes or ()
                if added and isinstance(item, Fact)
                for name in item.key[::2]
            ]
            if changes is None or len(self._recent.names) + len(new) > MAX_RECENT:
                self._rebuild()
            elif new:
                self._recent = Names(list(dict.fromkeys([*self._recent.names, *new])))
            return self._all, self._recent
