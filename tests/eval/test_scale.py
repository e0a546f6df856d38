from eval.suite import Request
from eval.timings import scale


def test_the_timed_sentences_get_the_replies_that_they_are_named_for(monkeypatch):
    monkeypatch.setattr(scale, "isolated", lambda work, *arguments: work(*arguments))
    for name, size in {"SHARES": (1,), "ASKED": 20, "VISITORS": 2, "TURNS": 6}.items():
        monkeypatch.setattr(scale, name, size)
    rows = {row.system.removesuffix(", 6,000 facts"): row.metrics for row in scale.run(Request(limit=6000))}
    assert 5000 < rows["import"]["facts"] < 7500
    for work in "stored answer", "inferred answer", "teach a fact of a new name":
        assert rows[work]["right"] > 0.7
