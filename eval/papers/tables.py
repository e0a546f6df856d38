"""Each table's systems, for one seed."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from eval.papers.trials import PAPER, Size, Trial

METHODS = {"improved MAML": "improved-maml", "MAML": "maml", "supervised": "supervised"}
_WARM = 0.85  # of the steps are supervised, as for the shipped models


class System(NamedTuple):
    trial: Trial
    against: Trial | None = None  # the same by supervised training
    served: bool = False  # by the product's search and checks, and not greedily
    adapted_on: str = ""  # the corpus whose tasks it takes test-time steps on


Systems = dict[str, System]


def table1(size: Size, seed: int) -> Systems:
    ours = replace(size.on_all("hearsay", "improved-maml", seed), warm=_WARM)
    kgdg = _by_method(lambda method: size.on_all("kgdg", method, seed))
    baselines = {
        "Gen with knowledge": "gen",
        "Gen without": "gen-no-knowledge",
        "S2S with knowledge": "s2s",
        "S2S without": "s2s-no-knowledge",
    }
    return {
        "Hearsay": System(ours, served=True),
        "Hearsay, greedy": System(ours),
        **{f"KgDg, {name}": system for name, system in kgdg.items()},
        **{name: System(size.on_all(network, "supervised", seed)) for name, network in baselines.items()},
    }


def table2(size: Size, seed: int) -> Systems:
    return {
        f"{name}, {samples}": system
        for samples in size.part_steps
        for name, system in _on_some(size, samples, seed).items()
    }


def table3(size: Size, seed: int) -> Systems:
    shown = ("Hearsay, greedy", "KgDg", "Gen with knowledge")
    return {name: system for name, system in table1(size, seed).items() if name.startswith(shown)}


def transfer(size: Size, seed: int) -> Systems:
    """Table 2's largest models, all fine-tuned alike on KdConv's travel dialogues."""
    systems = {}
    for samples in (300, 900):
        plain = size.on_some(samples, "supervised", seed)
        new = replace(plain, corpus="travel", steps=plain.steps // 2)
        tuned = new.by(rate=new.schedule.rate / 2)
        for name, (start, against, *_) in _on_some(size, 3000, seed).items():
            systems[f"{name}, then {samples}"] = System(
                replace(tuned, start=start), against and replace(tuned, start=against)
            )
        systems[f"from nothing, {samples}"] = System(new)
    return systems


def at_test_time(size: Size, seed: int) -> Systems:
    return {
        f"{name}, {title} tasks": system._replace(adapted_on=corpus)
        for corpus, title in (("duconv", "film"), ("travel", "travel"))
        for name, system in _on_some(size, 3000, seed).items()
    }


def search(size: Size, seed: int) -> Systems:
    """Where improved MAML might do better."""
    base, plain, supervised = (system.trial for system in _on_some(size, 900, seed).values())
    papers_tasks = {name: getattr(PAPER, name) for name in ("tasks", "support", "query", "inner_steps")}
    trials = {
        "improved MAML": base,
        **{f"improved MAML, inner rate {rate}": base.by(inner_rate=rate) for rate in (1e-4, 1e-3)},
        **{f"improved MAML, {steps} inner steps": base.by(inner_steps=steps) for steps in (2, 4)},
        "improved MAML, tasks by topic types": base.by(grouping="types"),
        "improved MAML, random tasks": base.by(grouping="nothing"),
        "improved MAML, the paper's tasks": base.by(**papers_tasks),
        "improved MAML, after a warm start": replace(base, warm=_WARM),
        "MAML": plain,
        "MAML, inner rate 0.003": plain.by(inner_rate=3e-3),
    }
    return {name: System(trial, supervised) for name, trial in trials.items()} | {
        "supervised": System(supervised)
    }


def _on_some(size: Size, samples: int, seed: int) -> Systems:
    return _by_method(lambda method: size.on_some(samples, method, seed))


def _by_method(trial: Callable[[str], Trial]) -> Systems:
    return {
        name: System(trial(method), None if method == "supervised" else trial("supervised"))
        for name, method in METHODS.items()
    }


class Table(NamedTuple):
    systems: Callable[[Size, int], Systems]
    seeds: int
    on_validation: bool = False


TABLES = {
    "table1": Table(table1, 1),
    "table2": Table(table2, 3),
    "table3": Table(table3, 1, on_validation=True),
    "transfer": Table(transfer, 3),
    "test-time": Table(at_test_time, 3),
    "search": Table(search, 3, on_validation=True),
}
