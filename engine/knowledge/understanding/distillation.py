"""Knowledge distillation patterns (Liu and Mei 2020): a pattern, the facts it implies, and its beliefs."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from yaml import Node

from engine.errors import InputError
from engine.knowledge.inference import Triple
from engine.matching import Match, Matcher, Slot, expand
from engine.text.yaml_files import YamlFile

BUILT_IN = Path(__file__).with_name("distillation.yaml")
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
    for file in map(YamlFile, paths):
        for node in file.items(file.root):
            fields = file.fields(node, ("patterns", "pattern", "facts", "beliefs"))
            patterns = file.texts(fields.get("patterns")) + file.texts(fields.get("pattern"))
            rule = Rule(_triples(file, fields.get("facts")), _triples(file, fields.get("beliefs")))
            try:
                _add(matcher, patterns, rule)
            except InputError as error:
                file.refuse(node, str(error))
    return matcher


def _triples(file: YamlFile, node: Node | None) -> tuple[Triple, ...]:
    rows = [file.texts(row) for row in file.items(node)]
    if node and any(len(row) != 3 for row in rows):
        file.refuse(node, "facts and beliefs are lists of [head, relation, tail]")
    return tuple((head, relation, tail) for head, relation, tail in rows)


def _add(matcher: Matcher[Rule], patterns: tuple[str, ...], rule: Rule) -> None:
    if not (patterns and any(rule)):
        raise InputError("an entry has `patterns`, and `facts` or `beliefs`")
    slots = {
        p.name for pattern in patterns for parts in expand(pattern) for p in parts if isinstance(p, Slot)
    }
    used = {
        slot for triple in (*rule.facts, *rule.beliefs) for term in triple for slot in _SLOT.findall(term)
    }
    if missing := used - slots - {"me"}:
        raise InputError(f"no pattern has the slot {{{min(missing)}}}")
    for pattern in patterns:
        matcher.add(pattern, rule)
