from eval.runner import run_suite
from eval.suite import Request


def test_cross_verification_beats_believing_everyone():
    rows = run_suite("verification", Request("simulated", compare=True, limit=60)).rows
    ours, credulous = rows[0].metrics, rows[-1].metrics
    assert ours["precision"] > 0.95 > credulous["precision"]
    assert ours["recall"] > 0.9 and ours["questions_per_fact"] >= 2
