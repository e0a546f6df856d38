"""A user's YAML file, read as nodes: they know their lines, and `on`, `no` and `007` stay as written."""

import re
from collections.abc import Collection
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from engine.errors import FileError
from engine.text.files import read_text

MAX_BYTES = 1_000_000
MAX_SIZE = 2_000_000  # characters and nodes, with every alias written out
MAX_DEPTH = 32


class Entry(NamedTuple):
    key: Node
    value: Node


class YamlFile:
    """Whatever is wrong is refused with its line."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.is_file() and (size := path.stat().st_size) > MAX_BYTES:
            raise FileError(path, f"the file has {size:,} bytes; the limit is {MAX_BYTES:,}")
        self.root = self._composed(read_text(path))
        self._check_size()

    def entries(self, node: Node | None, allowed: Collection[str] | None = None) -> dict[str, Entry]:
        """A mapping, by name. If only some names are `allowed`, their letter case makes no difference."""
        if node is None or node.value == "":
            return {}
        if not isinstance(node, MappingNode):
            self.refuse(node, "expected lines of the form `name: ...`")
        found: dict[str, Entry] = {}
        for key, value in node.value:
            name = self.text(key)
            if allowed is not None and name not in allowed:
                name = {known.casefold(): known for known in allowed}.get(name.casefold(), "")
                if not name:
                    self.refuse(key, f"unknown name {key.value!r}; expected {', '.join(allowed) or 'none'}")
            if name in found:
                self.refuse(key, f"{name} is given twice")
            found[name] = Entry(key, value)
        return found

    def fields(self, node: Node | None, allowed: Collection[str]) -> dict[str, Node]:
        return {name: value for name, (_, value) in self.entries(node, allowed).items()}

    def items(self, node: Node | None) -> list[Node]:
        """A list, or one item alone."""
        if node is None or node.value == "":
            return []
        return node.value if isinstance(node, SequenceNode) else [node]

    def texts(self, node: Node | None) -> tuple[str, ...]:
        return tuple(map(self.text, self.items(node)))

    def text(self, node: Node) -> str:
        if not isinstance(node, ScalarNode):
            self.refuse(node, "expected text; put quotes around it if it opens with { or [, or has a colon")
        if not node.value.strip():
            self.refuse(node, "a text is missing")
        return node.value

    def data(self, node: Node) -> Any:
        """As YAML reads it, with numbers, dates and booleans."""
        try:
            return yaml.SafeLoader("").construct_document(node)
        except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
            self.refuse(node, f"a value here cannot be read: {getattr(error, 'problem', error)}")

    def refuse(self, node: Node, cause: str) -> NoReturn:
        raise FileError(self.path, cause, node.start_mark.line + 1)

    def _composed(self, text: str) -> Node:
        try:
            root = yaml.compose(text, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.context_mark if "quoted" in (error.context or "") else error.problem_mark
            line = mark.line if mark else 0
            raise FileError(self.path, f"{error.problem}{_hint(text, line)}", line + 1) from error
        except (yaml.YAMLError, ValueError, OverflowError) as error:  # these two for an escape past Unicode
            raise FileError(self.path, str(error).splitlines()[0]) from error
        except RecursionError:
            raise FileError(self.path, f"it is nested too deeply; the limit is {MAX_DEPTH}") from None
        if root is None:
            raise FileError(self.path, "the file is empty")
        return root

    def _check_size(self) -> None:
        """Aliases can make a few lines stand for billions, or for a list inside itself."""
        sizes: dict[tuple[Node, int], int] = {}

        def size(node: Node, depth: int) -> int:
            if isinstance(node, ScalarNode):
                return 1 + len(node.value)
            if depth == MAX_DEPTH:
                self.refuse(node, f"it is nested too deeply; the limit is {MAX_DEPTH}")
            if (node, depth) not in sizes:
                inside = node.value if isinstance(node, SequenceNode) else chain(*node.value)
                sizes[node, depth] = 1 + sum(size(child, depth + 1) for child in inside)
            if sizes[node, depth] > MAX_SIZE:
                self.refuse(node, f"its aliases stand for more than {MAX_SIZE:,} characters")
            return sizes[node, depth]

        size(self.root, 0)


def _hint(text: str, line: int) -> str:
    lines = text.splitlines()[: line + 1] or [""]
    if re.match(r"[\s-]*[\[{]", lines[-1]):
        return "; put quotes around text that begins with { or ["
    if re.match(r" *\t", lines[-1]):
        return "; indent with spaces, not tabs"
    first = next((said for said in lines if said.strip() and not said.lstrip().startswith("#")), ":")
    return "" if ":" in first or first.startswith("-") else f"; put # before a title such as {first[:40]!r}"
