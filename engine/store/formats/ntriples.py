"""N-Triples. A resource is named by its rdfs:label, or else by the last part of its address."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote

from engine.errors import InputError
from engine.store.formats.reading import Reading
from engine.store.records import Triple
from engine.store.triples import Triples
from engine.text.files import numbered_lines

LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
_IRI = r"<[^<>\s]*+>"
_NODE = rf"{_IRI}|_:[^\s<]*[^\s<.]"
_STATEMENT = re.compile(
    rf'\s*({_NODE})\s*({_IRI})\s*(?:({_NODE})|"((?:[^"\\]++|\\.)*+)"(?:@([\w-]+)|\^\^{_IRI})?)\s*\.\s*(?:#.*\s*)?'
)
_ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|U(00(?:0[0-9A-Fa-f]|10)[0-9A-Fa-f]{4})|(.))")
_LETTERS = dict(zip("tbnrf\"'\\", "\t\b\n\r\f\"'\\", strict=True))
_ESCAPED = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


def read(reading: Reading) -> Iterator[Triple]:
    text = reading.text()
    names = _names(_statements(text, reading))
    relation_name = cache(_last_part)
    reading.notes.append("resources are named by their label, or else by the last part of their address")
    for subject, predicate, node, literal, _ in _statements(text, reading):
        tail = names[node] if node else _unescaped(literal).strip()
        if predicate != LABEL or tail != names[subject]:
            yield names[subject], relation_name(predicate), tail


def write(path: Path, triples: Triples) -> None:
    subjects = {triples.entities[i] for i in set(triples.heads.tolist())}
    address = cache(lambda kind, name: f"<urn:hearsay:{kind}/{quote(name, safe='')}>")
    with path.open("w", encoding="utf-8", newline="") as file:
        for head, relation, tail in triples:
            value = address("entity", tail) if tail in subjects else f'"{tail.translate(_ESCAPED)}"'
            file.write(f"{address('entity', head)} {address('relation', relation)} {value} .\n")


def _statements(text: str, reading: Reading) -> Iterator[tuple[str, ...]]:
    for reading.line, line in numbered_lines(text):
        if statement := _STATEMENT.fullmatch(line):
            yield statement.groups("")
        elif not line.lstrip().startswith("#"):
            raise InputError('expected <subject> <predicate> and <object> or "text", then a full stop')


def _names(statements: Iterator[tuple[str, ...]]) -> dict[str, str]:
    """A name for each resource. Namesakes keep their address beside it, and so stay apart."""
    nodes: dict[str, None] = {}
    labels: dict[str, tuple[bool, str]] = {}
    for subject, predicate, node, literal, language in statements:
        nodes[subject] = nodes[node or subject] = None
        english = language.lower().partition("-")[0] in ("", "en")
        if predicate == LABEL and literal.strip() and (subject not in labels or english > labels[subject][0]):
            labels[subject] = english, _unescaped(literal).strip()
    names = {node: labels[node][1] if node in labels else _last_part(node) for node in nodes}
    uses = Counter(names.values())
    return {node: name if uses[name] == 1 else f"{name} ({node.strip('<>')})" for node, name in names.items()}


def _last_part(node: str) -> str:
    address = _unescaped(node.strip("<>")).rstrip("/#")
    return unquote(re.split("[/#]", address)[-1]).strip()


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(_character, text)


def _character(escape: re.Match[str]) -> str:
    if escape[3] is None:
        return chr(int(escape[1] or escape[2], 16))
    if escape[3] not in _LETTERS:
        raise InputError(f"{escape[0]} is not a valid escape")
    return _LETTERS[escape[3]]
