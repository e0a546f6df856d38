"""Reads an app's YAML spec and the module beside it. Whatever is wrong is refused with its line."""

import inspect
import re
import sys
import traceback
from collections.abc import Collection
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import NoReturn

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from engine.commands.app import BUILT_IN_TYPES, BUNDLED, App, Function
from engine.errors import InputError
from engine.matching.pattern import ANYTHING, Parts, Slot, expand
from engine.text.files import read_text
from engine.text.tokens import words

SECTIONS = ("name", "description", "module", "types", "synonyms", "actions", "utilities", "state", "examples")


def read_spec(path: Path) -> App:
    if not path.is_file():
        raise InputError(f"{path} is neither a spec's file nor a bundled app ({', '.join(BUNDLED)})")
    text = read_text(path).removeprefix("\ufeff")
    try:
        return _Spec(path).app(yaml.compose(text, yaml.SafeLoader))
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "quoted" in (error.context or "") else error.problem_mark
        line = mark.line if mark else 0
        starts_with_slot = re.match(r"[\s-]*[\[{]", "".join(text.split("\n")[line : line + 1]))
        hint = "; put quotes around a seed that begins with { or [" if starts_with_slot else ""
        raise InputError(f"{path}, line {line + 1}: {error.problem}{hint}") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: {str(error).splitlines()[0]}") from error
    except RecursionError:
        raise InputError(f"{path}: it is nested too deeply") from None


class _Spec:
    """Works on YAML's nodes: they know their lines, and `on`, `no` and `007` stay as written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.types = {kind: kind for kind in BUILT_IN_TYPES}
        self.values: dict[str, dict[str, tuple[str, ...]]] = {}
        self.objects: dict[str, Node] = {}
        self.owners: dict[tuple[object, ...], str] = {}

    def app(self, root: Node | None) -> App:
        if root is None:
            raise InputError(f"{self.path}, line 1: the spec is empty")
        top = {name: node for name, _, node in self.entries(root, SECTIONS)}
        for name, key, node in self.entries(top.get("types")):
            self.declare(name, key, node)
        if not self.entries(top.get("actions")):
            self.refuse(top.get("actions", root), "the spec has no actions")
        module = self.module(top.get("module"), root)
        actions, utilities = (
            {
                name: self.function(key, node, module, section)
                for name, key, node in self.entries(top.get(section))
            }
            for section in ("actions", "utilities")
        )
        for name, node in self.objects.items():
            if all(utility.returns != name for utility in utilities.values()):
                self.refuse(node, f"no utility returns {name}, so nothing could refer to them")
        return App(
            name=self.text(top["name"]) if "name" in top else self.path.stem,
            description=self.text(top["description"]) if "description" in top else "",
            values=self.values,
            object_types=frozenset(self.objects),
            synonyms=tuple((word, *self.texts(node)) for word, _, node in self.entries(top.get("synonyms"))),
            actions=actions,
            utilities=utilities,
            state=yaml.SafeLoader("").construct_document(top["state"]) if "state" in top else [],
            check=getattr(module, "check", None),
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
            self.values[name] = {value: self.texts(others) for value, _, others in self.entries(node)}
        elif isinstance(node, SequenceNode) and node.value:
            self.values[name] = dict.fromkeys(self.texts(node), ())
        elif kind not in BUILT_IN_TYPES:
            kinds = ", ".join(BUILT_IN_TYPES)
            self.refuse(
                node, f"the type {name} must list its values or be one of objects, {kinds}, not {kind!r}"
            )
        for value, others in self.values.get(name, {}).items():
            for phrase in (value, *others):
                if not words(phrase):
                    self.refuse(node, f"the value {phrase!r} has no letter or digit")
                self.claim((name, words(phrase)), value, node, repr(phrase))

    def module(self, node: Node | None, root: Node) -> ModuleType:
        file = (self.path.parent / self.text(node) if node else self.path).with_suffix(".py").resolve()
        found = spec_from_file_location(f"hearsay_app_{abs(hash(file))}", file)
        if not (file.is_file() and found and found.loader):
            self.refuse(node or root, f"there is no module {file.name} beside the spec")
        module = sys.modules[found.name] = module_from_spec(found)  # pickle finds its classes there
        try:
            found.loader.exec_module(module)
        except Exception as error:
            lines = [
                step.lineno
                for step in traceback.extract_tb(error.__traceback__)
                if step.filename == str(file)
            ]
            line = lines[-1] if lines else getattr(error, "lineno", 1)
            raise InputError(f"{file}, line {line}: {type(error).__name__}: {error}") from error
        return module

    def function(self, key: Node, node: Node, module: ModuleType, section: str) -> Function:
        name = key.value
        keys = ("seeds", "arguments", "returns") if section == "utilities" else ("seeds", "arguments")
        fields = (
            {n: v for n, _, v in self.entries(node, keys)}
            if isinstance(node, MappingNode)
            else {"seeds": node}
        )
        if section == "utilities" and "returns" not in fields:
            self.refuse(key, f"the utility {name} must say what type it `returns`")
        snake = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
        code = (
            getattr(module, snake, None) or getattr(module, f"{snake}_", None) or getattr(module, name, None)
        )
        if not callable(code):
            self.refuse(key, f"the module has no function {snake}")
        parameters = dict(inspect.signature(code).parameters)
        takes_state = next(iter(parameters), None) == "state" and bool(parameters.pop("state"))
        declared = {n: self.type(v) for n, _, v in self.entries(fields.get("arguments"), parameters)}
        required = tuple(n for n, parameter in parameters.items() if parameter.default is parameter.empty)
        arguments = {n: kind for n in parameters if (kind := declared.get(n) or self.types.get(n))}
        for argument in set(required) - set(arguments):
            self.refuse(
                key, f"the argument {argument} of {name} has no type; add it to `types` or `arguments`"
            )
        returns = self.type(fields["returns"]) if "returns" in fields else None
        seeds = [
            parts
            for seed in self.items(fields.get("seeds"))
            for parts in self.seed(seed, name, arguments, required, returns)
        ]
        if not seeds:
            self.refuse(key, f"{name} has no seeds")
        return Function(name, code, arguments, required, takes_state, tuple(seeds), returns)

    def seed(
        self, node: Node, name: str, arguments: dict[str, str], required: tuple[str, ...], returns: str | None
    ) -> list[Parts]:
        text = self.text(node)
        try:
            wordings = expand(text)
        except InputError as error:
            self.refuse(node, str(error))
        for parts in wordings:
            slots = [part.name for part in parts if isinstance(part, Slot)]
            if ANYTHING in parts:
                self.refuse(node, "a seed cannot hold *; use an argument of type text")
            for slot in slots:
                if slot not in arguments:
                    self.refuse(
                        node,
                        f"{name} has no argument {slot} with a type; it has {', '.join(arguments) or 'none'}",
                    )
                if slots.count(slot) > 1:
                    self.refuse(node, f"{{{slot}}} occurs twice")
            form = tuple(words(p) if isinstance(p, str) else arguments[p.name] for p in parts if p != " ")
            if not any(form):
                self.refuse(node, "the seed can be empty")
            if returns and set(required) - set(slots):
                self.refuse(node, f"every seed of the utility {name} must hold {', '.join(required)}")
            self.claim((returns, *filter(None, form)), name, node, f"the seed {text!r}")
        return wordings

    def claim(self, form: tuple[object, ...], owner: str, node: Node, what: str) -> None:
        if self.owners.setdefault(form, owner) != owner:
            self.refuse(node, f"{what} would mean both {self.owners[form]} and {owner}")

    def type(self, node: Node) -> str:
        if self.text(node) not in self.types:
            self.refuse(node, f"unknown type {node.value!r}; there are {', '.join(self.types)}")
        return self.types[node.value]

    def entries(
        self, node: Node | None, allowed: Collection[str] | None = None
    ) -> list[tuple[str, Node, Node]]:
        if node is None or node.value == "":
            return []
        if not isinstance(node, MappingNode):
            self.refuse(node, "expected lines of the form `name: ...`")
        found: dict[str, tuple[str, Node, Node]] = {}
        for key, value in node.value:
            name = self.text(key)
            if name in found:
                self.refuse(key, f"{name} is given twice")
            if allowed is not None and name not in allowed:
                self.refuse(key, f"unknown name {name!r}; expected {', '.join(allowed) or 'none'}")
            found[name] = name, key, value
        return list(found.values())

    def items(self, node: Node | None) -> list[Node]:
        return (
            []
            if node is None or node.value == ""
            else node.value
            if isinstance(node, SequenceNode)
            else [node]
        )

    def texts(self, node: Node | None) -> tuple[str, ...]:
        return tuple(map(self.text, self.items(node)))

    def text(self, node: Node) -> str:
        if not isinstance(node, ScalarNode) or not node.value.strip():
            self.refuse(
                node, "expected text; put quotes around text that begins with { or [, or holds a colon"
            )
        return node.value

    def refuse(self, node: Node, cause: str) -> NoReturn:
        raise InputError(f"{self.path}, line {node.start_mark.line + 1}: {cause}")
