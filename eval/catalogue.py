"""The suites, and what each says of itself. A suite's module is imported when it is first asked about."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from engine.errors import InputError
from eval import suites
from eval.datasets.sources import Source, source_of
from eval.suite import OWN, Published

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]
INSTALL = 'pip install ".[train,baselines]"'


@dataclass(frozen=True)
class Suite:
    name: str

    @property
    def module(self) -> ModuleType:
        if self.name not in SUITES:
            raise InputError(f"there is no suite {self.name!r}; there are {', '.join(SUITES)}")
        return import_module(f"eval.suites.{self.name}")

    @property
    def description(self) -> str:
        return (self.module.__doc__ or "").partition("\n")[0]

    @property
    def sets(self) -> tuple[str, ...]:
        return tuple(self.module.SETS)

    @property
    def quick(self) -> dict[str, int | None]:
        """The sets that are built in and take seconds, each with the limit that keeps it so."""
        return getattr(self.module, "QUICK", {})

    @property
    def missing(self) -> list[str]:
        """The modules that it needs and that are not installed."""
        return [name for name in getattr(self.module, "NEEDS", ()) if not find_spec(name)]

    @property
    def plotted(self) -> tuple[str, ...]:
        return getattr(self.module, "PLOTTED", ())

    @property
    def takes(self) -> tuple[str, ...]:
        return getattr(self.module, "TAKES", ())

    def has(self, set: str) -> bool:
        return (
            set in self.sets
            or (set == OWN and "labelled" in self.takes)
            or getattr(self.module, "OPEN_SETS", False)
        )

    def systems(self, set: str) -> tuple[str, ...]:
        """The baselines and variants. The product always runs."""
        return tuple(getattr(self.module, "SYSTEMS", {}).get(set, ()))

    def sources(self, set: str) -> list[Source]:
        """The public data that a set reads."""
        return list(filter(None, map(source_of, getattr(self.module, "DATA", {}).get(set, [set]))))

    def published(self, set: str) -> list[Published]:
        return getattr(self.module, "PUBLISHED", {}).get(set, [])


def quick_sets() -> list[tuple[str, str, int | None]]:
    return [(name, *chosen) for name in SUITES for chosen in Suite(name).quick.items()]
