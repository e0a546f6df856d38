"""A table's rows: each system's scores over the seeds, and its paired gain over supervised training."""

import math
from collections.abc import Iterator
from functools import cache
from statistics import fmean

from scipy.stats import sem, t

from engine.dialogue.sample import Sample
from eval.bootstrap import Interval, Measure, average
from eval.papers.answers import Answer, measures, unseen_tasks
from eval.papers.lab import Lab
from eval.papers.tables import System, Table
from eval.papers.trials import Size, Trial
from eval.replies import scored_replies
from eval.suite import Curve, Example, Request, Row

_SCORES = ("ppl", "f1", "bleu1", "bleu2", "distinct1", "distinct2")


def rows(request: Request, table: Table, size: Size, curves: bool) -> Iterator[Row]:
    lab, split = Lab(request), "valid" if table.on_validation else request.split

    @cache
    def answered(system: System) -> tuple[list[Answer], list[Sample]]:
        samples = lab.samples(system.adapted_on or system.trial.corpus, split)[: request.limit]
        if not system.adapted_on:
            return lab.answers(system.trial, samples, system.served), samples
        tasks = unseen_tasks(samples)
        return lab.adapted_answers(system.trial, tasks), [turn for task in tasks for turn in task.query]

    @cache  # a baseline serves many rows
    def scores(system: System) -> dict[str, Measure]:
        answers, samples = answered(system)
        found = {name: measure for name, measure in measures(answers, samples).items() if name in _SCORES}
        if system.adapted_on:
            before = measures(lab.answers(system.trial, samples), samples)
            found |= {f"{name}_before": before[name] for name in ("ppl", "f1")}
        if system.against:
            baseline = scores(system._replace(trial=system.against, against=None))
            found |= {"ppl_gain": baseline["ppl"] - found["ppl"], "f1_gain": found["f1"] - baseline["f1"]}
        return found

    seeded = [table.systems(size, request.seed * table.seeds + number) for number in range(table.seeds)]
    request.settings = seeded
    for place, name in enumerate(seeded[0]):
        if place == 0 or request.wants(name):
            repeats = [systems[name] for systems in seeded]
            found = list(map(scores, repeats))
            by_seed = {metric: [each[metric] for each in found] for metric in found[0]}
            yield Row(
                name,
                {metric: average(each).value for metric, each in by_seed.items()} | _effort(lab, repeats),
                _examples(*answered(repeats[0])),
                {metric: over_seeds(each) for metric, each in by_seed.items()},
                _curves(lab, repeats[0].trial) if curves else {},
            )


def over_seeds(repeats: list[Measure]) -> Interval:
    """The bootstrap's interval for other dialogues, widened by Student's for other seeds."""
    mean, values = average(repeats), [measure.value for measure in repeats]
    seeds = t.ppf(0.975, len(values) - 1) * sem(values) if len(values) > 1 else 0.0
    low, high = (math.hypot(end - mean.value, seeds) for end in mean.interval())
    return mean.value - low, mean.value + high


def _effort(lab: Lab, repeats: list[System]) -> dict[str, float]:
    outcomes = [lab.outcome(system.trial) for system in repeats]
    return {name: round(fmean(outcome[name] for outcome in outcomes)) for name in ("steps", "samples")}


def _curves(lab: Lab, trial: Trial) -> dict[str, Curve]:
    return {name: curve for name, curve in lab.outcome(trial)["curves"].items() if name in _SCORES}


def _examples(answers: list[Answer], samples: list[Sample]) -> list[Example]:
    scored = scored_replies([text for text, *_ in answers], [sample.response for sample in samples], "zh")
    return [{"history": sample.history, **reply} for sample, reply in zip(samples, scored, strict=True)]
