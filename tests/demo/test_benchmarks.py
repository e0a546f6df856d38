"""The Benchmarks tab's handlers, with real runs. test_browser.py clicks through it."""

import json
from html import unescape

import pytest

from demo.benchmarks import BenchmarksTab
from demo.hosting.site import Caller
from demo.hosting.transfers import downloads
from demo.visitor import Visitor
from eval import catalogue
from eval.report import figure
from eval.result import Result, committed, earlier, keep, own_folder
from eval.suite import Row

OPERATOR = Visitor("0" * 32, "Ann", "en", Caller(local=True, operator=True))
GUEST = Visitor("1" * 32, "", "en")
OTHER_GUEST = Visitor("2" * 32, "", "zh")


@pytest.fixture
def tab(act, tmp_path, monkeypatch):
    """Runs an action for a visitor, and returns the panel and its text."""
    monkeypatch.setenv("HEARSAY_HOME", str(tmp_path))
    monkeypatch.delenv("HEARSAY_DATA", raising=False)

    def tab(visitor, action="show", **arguments):
        panel, html = act(BenchmarksTab, visitor, action, **arguments)
        return panel, unescape(html)

    return tab


def test_every_stored_result_can_be_seen_with_its_verdict_and_sources(tab):
    assert tab(GUEST)[0].result in committed()
    for result in committed():
        _, page = tab(GUEST, "choose", suite=result.suite, set=result.set)
        figures = [figure(value) for row in result.rows for value in row.metrics.values()]
        for text in *figures, result.note, result.command, *(paper.difference for paper in result.published):
            assert text in page, result.name


@pytest.mark.parametrize(
    ("suite", "set", "arguments"),
    [
        ("dialogue", "duconv", {}),
        ("speed", "features", {}),
        ("commands", "blocks", {"download": True}),
        ("verification", "simulated", {"limit": 10**9}),
    ],
)
def test_a_visitor_starts_nothing_but_a_quick_run(tab, suite, set, arguments):
    tab(GUEST, "choose", suite=suite, set=set)
    panel, _ = tab(GUEST, "start", **arguments)
    assert "Only the operator" in panel.problem
    assert panel.runs.latest(GUEST) is None


@pytest.mark.parametrize(("suite", "set"), [("inference", "/etc"), ("../demo", ""), ("commands", "own")])
def test_only_a_listed_set_can_be_chosen(tab, suite, set):
    panel, _ = tab(GUEST, "choose", suite=suite, set=set)
    assert panel.problem
    assert (panel.suite.name, panel.set) == ("commands", "blocks")


def test_visitors_share_one_run_which_only_its_starter_cancels(tab):
    job = tab(GUEST, "start")[0].awaited
    assert "已有一项测评在运行" in tab(OTHER_GUEST, "start")[0].problem
    assert tab(OTHER_GUEST, "cancel")[0].problem
    operators = tab(OPERATOR, "start")[0].awaited
    assert not job.cancelled
    for visitor in GUEST, OPERATOR:
        panel, page = tab(visitor, "cancel")
        assert "Cancelled" in page
        assert panel.own == []
    assert (job.running, operators.running) == (False, False)


def test_a_visitors_run_is_shown_and_leaves_nothing_on_disk(tab, tmp_path):
    tab(GUEST, "start")[0].awaited.wait()
    panel, page = tab(GUEST)
    assert "Finished" in page
    assert panel.result is not panel.stored
    assert panel.result.rows[0].worst()[0]["sentence"] in page
    assert not list(tmp_path.iterdir())

    parcel = downloads.take(tab(GUEST, "export", suffix="json")[0].download.removeprefix("download/"))
    saved = json.loads(parcel.path.read_bytes())
    assert saved["rows"][0]["metrics"] == panel.result.rows[0].metrics


def test_a_missing_set_says_how_to_get_it(tab, tmp_path):
    assert "--download" in tab(GUEST, "choose", suite="commands", set="snips")[1]
    assert str(tmp_path) not in tab(GUEST)[1]
    page = tab(OPERATOR, "choose", suite="commands", set="snips")[1]
    assert all(text in page for text in ("Download and run", "sonos/nlu-benchmark", str(tmp_path / "data")))
    tab(OPERATOR, "start", download=False)[0].awaited.wait()
    assert "The run failed: cannot find" in tab(OPERATOR)[1]


def test_without_torch_a_suite_that_trains_says_how_to_run_it(tab, monkeypatch):
    monkeypatch.setattr(catalogue, "find_spec", lambda name: None)
    panel, page = tab(OPERATOR, "choose", suite="table5")
    assert all(text in page for text in ("needs torch", catalogue.INSTALL, "python -m eval table5"))
    assert 'data-action="start"' not in page
    assert panel.stored.note in page


def test_the_runs_on_disk_are_the_operators_alone(tab):
    keep(Result("commands", "own", "", [Row("Hearsay", {"f1": 0.5}, [{"score": 0, "said": "my secret"}])]))
    tab(OPERATOR)
    assert "my secret" in tab(OPERATOR, "choose", suite="commands", set="own")[1]
    tab(GUEST)
    assert tab(GUEST, "choose", suite="commands", set="own")[0].problem
    assert "my secret" not in tab(GUEST, "view", run=earlier()[0].finished)[1]


def test_a_damaged_run_is_named_and_the_stored_results_still_show(tab):
    own_folder().mkdir()
    (own_folder() / "broken.json").write_text("{")
    panel, page = tab(OPERATOR)
    assert "broken.json" in panel.problem
    assert panel.stored.command in page
