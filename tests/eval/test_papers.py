import json
import shutil
from dataclasses import replace

import pytest
import torch

from engine.home import home
from engine.training.written import written_dialogues
from eval.bootstrap import mean
from eval.papers.lab import Lab
from eval.papers.rows import over_seeds, rows
from eval.papers.tables import TABLES
from eval.papers.trials import FULL, SMALL
from eval.suite import Request, Row
from eval.suites.papers import note

torch.set_num_threads(1)
TINY = replace(SMALL, width=8, part=replace(SMALL.part, batch=4, support=4, query=2), part_steps={300: 6})


@pytest.fixture
def request_(tmp_path, monkeypatch):
    monkeypatch.setenv("HEARSAY_HOME", str(tmp_path))
    (tmp_path / "duconv").mkdir()
    dialogues = written_dialogues("zh")[0]
    for name, part in {"train": dialogues[:20], "dev": dialogues[20:22], "test_1": dialogues[22:25]}.items():
        samples = (json.dumps(vars(turn)) for turns in part for turn in turns)
        (tmp_path / f"duconv/{name}.txt").write_text("\n".join(samples))
    return Request(data=tmp_path, compare=True)


def table2(request):
    return {row.system: row for row in rows(request, TABLES["table2"]._replace(seeds=1), TINY, curves=False)}


def test_methods_are_compared_at_equal_effort_and_the_same_seed_gives_the_same_scores(request_, monkeypatch):
    found = table2(request_)
    improved, plain, supervised = (row.metrics for row in found.values())
    assert {(row["steps"], row["samples"]) for row in (improved, plain, supervised)} == {(6, 24)}
    assert improved["ppl_gain"] == pytest.approx(supervised["ppl"] - improved["ppl"])
    assert len({improved["ppl"], plain["ppl"], supervised["ppl"]}) == 3
    with monkeypatch.context() as patch:
        patch.setattr(Lab, "_train", lambda *_: pytest.fail("the first run's models were not kept"))
        assert table2(request_) == found
    shutil.rmtree(home() / "trials")
    assert table2(request_) == found


@pytest.mark.parametrize("size", [SMALL, FULL])
@pytest.mark.parametrize("name", TABLES)
def test_a_system_differs_from_its_baseline_in_method_alone(name, size):
    pairs = [(s.trial, s.against) for s in TABLES[name].systems(size, 0).values() if s.against]
    assert pairs
    for trial, against in ((trial.start or trial, against.start or against) for trial, against in pairs):
        assert against.schedule.method == "supervised" != trial.schedule.method
        assert replace(trial, schedule=against.schedule, warm=0) == against


def test_an_interval_allows_for_other_seeds():
    """With no spread between examples it is Student's: 2 ± 4.303 / √3."""
    assert over_seeds([mean([value] * 5) for value in (1, 2, 3)]) == pytest.approx((-0.484, 4.484), abs=1e-3)


@pytest.mark.parametrize(("low", "verdict"), [(-0.1, "does not beat"), (0.1, "beats")])
def test_the_verdict_needs_a_whole_interval_above_zero(low, verdict):
    gains = {"f1_gain": 0.5, "ppl_gain": -1.0}
    row = Row("improved MAML", gains, intervals={"f1_gain": (low, 1.0), "ppl_gain": (-2.0, -0.5)})
    assert note(Request(), [row]).startswith(f"Improved MAML {verdict} supervised training")
