"""An app's Python module: running it, and finding the function that a spec names."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any
from uuid import uuid4

from engine.errors import FileError, InputError


def run_module(file: Path) -> ModuleType:
    # Pickle finds a state's classes by their module's name, so each run needs a name of its own.
    found = spec_from_file_location(f"hearsay_app_{uuid4().hex}", file.resolve())
    assert found and found.loader
    module = sys.modules[found.name] = module_from_spec(found)
    try:
        found.loader.exec_module(module)
    except Exception as error:
        steps = traceback.extract_tb(error.__traceback__)
        lines = [step.lineno for step in steps if step.filename == found.origin]
        line = lines[-1] if lines else getattr(error, "lineno", 0)  # a SyntaxError's
        raise FileError(file, f"{type(error).__name__}: {error}", line or 0) from error
    return module


def find_function(module: ModuleType, name: str) -> tuple[Callable[..., Any], dict[str, Any], bool]:
    """The function, each argument's default, and whether it takes the state before them."""
    snake = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
    code = getattr(module, snake, None) or getattr(module, f"{snake}_", None) or getattr(module, name, None)
    if not callable(code):
        raise InputError(f"the module has no function {snake}")
    defaults = {
        parameter.name: parameter.default
        for parameter in inspect.signature(code).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }
    takes_state = next(iter(defaults), None) == "state"
    return code, dict(list(defaults.items())[takes_state:]), takes_state
