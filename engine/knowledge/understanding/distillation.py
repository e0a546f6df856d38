"""Knowledge distillation patterns (Liu and Mei 2020): a pattern, the facts it implies, and its beliefs."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from engine.errors import InputError
from engine.knowledge.inference import Triple
from engine.matching import Match, Matcher, Slot, expand
from engine.text.files import read_text

BUILT_IN = Path(__file__).with_name("distillation.yaml")
MAX_FILE = 1_000_000  # characters
ME = "{me}"
_SLOT = re.compile(r"\{(\w+)\}")


class Rule(NamedTuple):
    facts: tuple[Triple, ...]
    beliefs: tuple[Triple, ...]


def load_rules(extra: str | Path | None = None) -> Matcher[Rule]:
    """The built-in patterns, after a builder's own."""
    return _built_in() if extra is None else _matcher(Path(extra), BUILT_IN)


def best_match(rules: Matcher[Rule], text: str, is_name: Callable[[str], bool]) -> Match[Rule] | None:
    """The match that leaves least of the sentence to its wildcards."""
    matches = rules.match(text, lambda _, typed: is_name(typed))
    return max(
        matches, key=lambda m: (len(m.slots), m.literals, sum(map(len, m.slots.values()))), default=None
    )


def filled(term: str, values: Mapping[str, str]) -> str | None:
    """None where the sentence left the slot out."""
    if any(slot not in values for slot in _SLOT.findall(term)):
        return None
    return _SLOT.sub(lambda slot: values[slot[1]], term)


@cache
def _built_in() -> Matcher[Rule]:
    return _matcher(BUILT_IN)


def _matcher(*paths: Path) -> Matcher[Rule]:
    matcher: Matcher[Rule] = Matcher()
    for path in paths:
        for node in _entries(path):
            try:
                patterns, rule = _rule(node)
                for pattern in patterns:
                    matcher.add(pattern, rule)
            except InputError as error:
                raise InputError(f"{path}, line {node.start_mark.line + 1}: {error}") from None
    return matcher


def _entries(path: Path) -> list[yaml.Node]:
    """As nodes, which know their line and keep `no` and `007` as written."""
    text = read_text(path)
    if len(text) > MAX_FILE:
        raise InputError(f"{path}: the file has {len(text):,} characters; the limit is {MAX_FILE:,}")
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path}: this is not valid YAML: {error}") from None
    if not isinstance(root, yaml.SequenceNode):
        raise InputError(f"{path}, line 1: expected a list of patterns, each with its facts and beliefs")
    return root.value


def _rule(node: yaml.Node) -> tuple[list[str], Rule]:
    fields = (
        {str(key.value).lower(): value for key, value in node.value}
        if isinstance(node, yaml.MappingNode)
        else {}
    )
    written = fields.pop("patterns", None) or fields.pop("pattern", None)
    if written is None or not fields or fields.keys() - {"facts", "beliefs"}:
        raise InputError("an entry has `patterns`, and `facts` or `beliefs`, and nothing else")
    patterns = [written.value] if isinstance(written, yaml.ScalarNode) else _texts(written)
    rule = Rule(_triples(fields.get("facts")), _triples(fields.get("beliefs")))
    slots = {
        p.name for pattern in patterns for parts in expand(pattern) for p in parts if isinstance(p, Slot)
    }
    used = {
        slot for triple in (*rule.facts, *rule.beliefs) for term in triple for slot in _SLOT.findall(term)
    }
    if missing := used - slots - {"me"}:
        raise InputError(f"no pattern has the slot {{{min(missing)}}}")
    return patterns, rule


def _texts(node: yaml.Node) -> list[str]:
    if not isinstance(node, yaml.SequenceNode) or not all(
        isinstance(n, yaml.ScalarNode) and n.value for n in node.value
    ):
        raise InputError('expected a list of texts; put quotes around a "{slot}"')
    return [item.value for item in node.value]


def _triples(node: yaml.Node | None) -> tuple[Triple, ...]:
    rows = [_texts(row) for row in node.value] if isinstance(node, yaml.SequenceNode) else []
    if (node is not None and not isinstance(node, yaml.SequenceNode)) or any(len(row) != 3 for row in rows):
        raise InputError("facts and beliefs are lists of [head, relation, tail]")
    return tuple((head, relation, tail) for head, relation, tail in rows)
