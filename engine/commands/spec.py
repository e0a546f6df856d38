"""Reads an app's YAML spec, and ties it to the functions of its module."""

import inspect
import re
from dataclasses import replace
from pathlib import Path

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from engine.commands.app import BUILT_IN_TYPES, BUNDLED, App, Function
from engine.commands.modules import find_function, run_module
from engine.errors import InputError
from engine.matching.pattern import ANYTHING, Parts, Slot, expand
from engine.text.tokens import words
from engine.text.yaml_files import YamlFile

SECTIONS = ("name", "description", "module", "types", "synonyms", "actions", "utilities", "state", "examples")
MAX_WORDINGS = 50_000  # of all seeds together
MAX_PHRASE = 500  # characters of a seed, a value or a synonym
_SEPARATOR = re.compile("[;；，、]")


def read_spec(path: Path) -> App:
    if not path.is_file():
        raise InputError(f"{path} is neither a spec's file nor a bundled app ({', '.join(BUNDLED)})")
    return _Spec(path).app()


class _Spec(YamlFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.top = self.fields(self.root, SECTIONS)
        self.types = {kind: kind for kind in BUILT_IN_TYPES}
        self.values: dict[str, dict[str, tuple[str, ...]]] = {}
        self.objects: dict[str, Node] = {}
        self.owners: dict[tuple[object, ...], str] = {}
        self.wordings = 0

    def app(self) -> App:
        top = self.top
        for name, entry in self.entries(top.get("types")).items():
            self.declare(name, *entry)
        if not self.entries(top.get("actions")):
            self.refuse(top.get("actions", self.root), "the spec has no actions")
        file = self.path.parent / self.text(top["module"]) if "module" in top else self.path
        if not (file := file.with_suffix(".py")).is_file():
            self.refuse(top.get("module", self.root), f"there is no module {file.name} beside the spec")
        self.module = run_module(file)
        actions, utilities = self.functions("actions"), self.functions("utilities")
        for name, node in self.objects.items():
            if all(utility.returns != name for utility in utilities.values()):
                self.refuse(node, f"no utility returns {name}, so nothing could refer to them")
        synonyms = self.entries(top.get("synonyms")).values()
        return App(
            name=self.text(top["name"]) if "name" in top else self.path.stem,
            description=self.text(top["description"]) if "description" in top else "",
            values=self.values,
            object_types=frozenset(self.objects),
            synonyms=tuple(self.phrases(word) + self.phrases(others) for word, others in synonyms),
            actions=actions,
            utilities=utilities,
            state=self.data(top["state"]) if "state" in top else [],
            check=getattr(self.module, "check", None),
            examples=self.texts(top.get("examples")),
        )

    def declare(self, name: str, key: Node, node: Node) -> None:
        kind = node.value.casefold() if isinstance(node, ScalarNode) else None
        if name in BUILT_IN_TYPES and kind != name:
            self.refuse(key, f"{name} is a built-in type; choose another name")
        self.types[name] = kind if kind in BUILT_IN_TYPES else name
        if kind == "objects":
            self.objects[name] = node
        elif isinstance(node, MappingNode) and node.value:
            listed = self.entries(node).values()
            self.values[name] = {self.phrases(value)[0]: self.phrases(others) for value, others in listed}
        elif isinstance(node, SequenceNode) and node.value:
            self.values[name] = dict.fromkeys(self.phrases(node), ())
        elif kind not in BUILT_IN_TYPES:
            kinds = ", ".join(("objects", *BUILT_IN_TYPES))
            self.refuse(node, f"the type {name} must list its values in [ ] or be {kinds}; not {kind!r}")
        for value, others in self.values.get(name, {}).items():
            for phrase in (value, *others):
                if not words(phrase):
                    self.refuse(node, f"the value {phrase!r} has no letter or digit")
                self.claim((name, words(phrase)), value, node, repr(phrase))

    def functions(self, section: str) -> dict[str, Function]:
        entries = self.entries(self.top.get(section))
        return {name: self.function(name, *entry, section == "utilities") for name, entry in entries.items()}

    def function(self, name: str, key: Node, node: Node, is_utility: bool) -> Function:
        keys = ("seeds", "arguments", "returns") if is_utility else ("seeds", "arguments")
        fields = self.fields(node, keys) if isinstance(node, MappingNode) else {"seeds": node}
        if is_utility and "returns" not in fields:
            self.refuse(key, f"the utility {name} must say what type it `returns`")
        try:
            code, parameters, takes_state = find_function(self.module, name)
        except InputError as error:
            self.refuse(key, str(error))
        declared = self.fields(fields.get("arguments"), parameters)
        types = self.types | {argument: self.type(kind) for argument, kind in declared.items()}
        arguments = {argument: types[argument] for argument in parameters if argument in types}
        required = tuple(n for n, default in parameters.items() if default is inspect.Parameter.empty)
        if untyped := next((argument for argument in required if argument not in types), None):
            self.refuse(key, f"the argument {untyped} of {name} has no type in `types` or `arguments`")
        returns = self.type(fields["returns"]) if is_utility else None
        function = Function(name, code, arguments, required, takes_state, (), returns)
        seeds = [parts for seed in self.items(fields.get("seeds")) for parts in self.seed(seed, function)]
        if not seeds:
            self.refuse(key, f"{name} has no seeds")
        return replace(function, seeds=tuple(seeds))

    def seed(self, node: Node, function: Function) -> list[Parts]:
        name, arguments, text = function.name, function.arguments, self.phrase(node)
        try:
            wordings = expand(text)
        except InputError as error:
            self.refuse(node, str(error))
        self.wordings += len(wordings)
        if self.wordings > MAX_WORDINGS:
            self.refuse(node, f"the seeds have more than {MAX_WORDINGS:,} wordings in all")
        for parts in wordings:
            slots = [part.name for part in parts if isinstance(part, Slot)]
            if ANYTHING in parts:
                self.refuse(node, "a seed cannot hold *; use an argument of type text")
            for slot in slots:
                if slot not in arguments:
                    typed = ", ".join(arguments) or "none"
                    self.refuse(node, f"{name} has no argument {slot} with a type; it has {typed}")
                if slots.count(slot) > 1:
                    self.refuse(node, f"{{{slot}}} occurs twice")
            form = tuple(filter(None, (words(p) if isinstance(p, str) else arguments[p.name] for p in parts)))
            if not form:
                self.refuse(node, "the seed can be empty")
            if function.returns and (absent := set(function.required) - set(slots)):
                self.refuse(node, f"every seed of the utility {name} must hold {min(absent)}")
            self.claim((function.returns, *form), name, node, f"the seed {text!r}")
        return wordings

    def phrases(self, node: Node) -> tuple[str, ...]:
        """A list of values or synonyms. YAML takes `[red; green]` for a list of one."""
        for item in self.items(node):
            if (mark := _SEPARATOR.search(self.phrase(item))) and not getattr(item, "style", None):
                self.refuse(item, f"{item.value!r} holds {mark[0]!r}: put commas between items, or quote it")
        return self.texts(node)

    def phrase(self, node: Node) -> str:
        if len(text := self.text(node)) > MAX_PHRASE:
            self.refuse(node, f"{text[:20]!r}… has {len(text):,} characters; the limit is {MAX_PHRASE}")
        return text

    def claim(self, form: tuple[object, ...], owner: str, node: Node, what: str) -> None:
        if self.owners.setdefault(form, owner) != owner:
            self.refuse(node, f"{what} would mean both {self.owners[form]} and {owner}")

    def type(self, node: Node) -> str:
        if self.text(node) not in self.types:
            self.refuse(node, f"unknown type {node.value!r}; there are {', '.join(self.types)}")
        return self.types[node.value]
