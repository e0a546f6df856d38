import sys
from functools import partial

from eval.suite import Request
from eval.suites import speed
from eval.timings import commands
from eval.timings.measure import isolated, paired, peak_memory, summary


def test_sides_take_turns_and_only_their_calls_are_counted():
    spent = []

    def side(cost):
        for _ in range(4):
            spent.append(100)
            yield partial(spent.append, cost)

    metrics = paired(side(1), side(3), clock=partial(sum, spent), turn=2)
    assert metrics == {"seconds": 1, "baseline_seconds": 3, "ratio": 3}
    assert spent[1::2] == [1, 1, 3, 3, 3, 3, 1, 1]


def test_the_95th_percentile_needs_twenty_calls():
    assert summary(range(1, 101)) == {"seconds": 50.5, "p95_seconds": 95}
    assert "p95_seconds" not in summary([1] * 19)


def test_an_isolated_process_does_not_inherit_our_peak_memory():
    held = b"x" * 200 * 2**20
    assert isolated(peak_memory)["peak_mb"] < len(held) / 2**20 < peak_memory()["peak_mb"]


def test_commands_are_timed_on_sentences_that_both_sides_understand(monkeypatch):
    monkeypatch.setattr(commands, "SENTENCES", 30)
    rows, request = speed._time("commands", Request("commands", split="valid", limit=60))
    assert [row.metrics.keys() >= {"seconds", "ratio", "peak_mb"} for row in rows] == [True] * 10
    assert [path.name for path in request.files] == ["blocks.valid.jsonl"]


def test_a_missing_baseline_is_skipped_with_a_note(monkeypatch):
    for module in "eval.timings.commands", "eval.baselines.hassil_grammars":
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.setitem(sys.modules, "hassil", None)
    request = Request("commands")
    assert speed._time("commands", request)[0] == []
    assert "Rows that need hassil were skipped" in speed.note(request, [])
