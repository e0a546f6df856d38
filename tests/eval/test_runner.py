import csv
import io
import json
import re
import shlex
from dataclasses import replace
from xml.etree import ElementTree

import psutil
import pytest

from engine import InputError
from engine.home import home
from eval import catalogue, publish, suites
from eval.__main__ import main
from eval.catalogue import SUITES, Suite
from eval.job import Job
from eval.plots import plot
from eval.report import as_csv, as_markdown, as_table, lower_is_better, tables
from eval.result import COMMITTED, Result, committed, earlier, read
from eval.runner import run_suite
from eval.suite import Request, Row

SMALL = ["verification", "--limit", "8"]
NASTY = "=SUM(1) <img src=x> ![a](b) | $x$"


def printed(capsys, *arguments):
    main([*arguments, "--json"])
    return json.loads(capsys.readouterr().out)


def test_the_json_has_our_row_first_and_the_published_ones_apart(capsys):
    result = printed(capsys, "commands", "--set", "flights", "--limit", "20", "--system", "CML-jac")
    assert (result["suite"], result["set"]) == ("commands", "flights")
    assert [row["system"] for row in result["rows"]] == ["Hearsay", "CML-jac"]
    low, high = result["rows"][1]["intervals"]["exact"]
    assert low <= result["rows"][1]["metrics"]["exact"] <= high
    assert result["published"][0]["rows"]["CML-vsm"]["action_accuracy"] == 0.8808
    assert "data:none" not in result["signature"] and "model:none" not in result["signature"]


def test_a_results_own_command_gives_it_again_and_another_seed_does_not(capsys, tmp_path):
    main(
        [
            *SMALL,
            "--seed",
            "3",
            "--system",
            "believing everyone",
            "--data",
            str(tmp_path),
            "--save",
            str(tmp_path),
        ]
    )
    saved = read(tmp_path / "verification-simulated.json")
    assert "believing everyone" in capsys.readouterr().out
    assert "--data data" in saved.command and not saved.rows[0].examples
    again = printed(capsys, *shlex.split(saved.command)[3:])
    assert (again["signature"], again["rows"]) == (saved.signature, saved.record()["rows"])
    first, second = (run_suite("verification", Request(limit=8, seed=seed)) for seed in (3, 4))
    assert first.rows[0].examples != second.rows[0].examples


@pytest.mark.parametrize(
    ("suite", "request_", "cause"),
    [
        ("nonsense", Request(), "there is no suite"),
        ("commands", Request("chess"), "it has blocks, webpage"),
        ("commands", Request(systems=["GPT"]), "it has CML-jac"),
        ("commands", Request(limit=0), "at least 1"),
        ("commands", Request(app="blocks"), "give --labelled too"),
        ("goals", Request(predictions="mine.txt"), "takes no --predictions"),
        ("questions", Request(model="en"), "takes no --model"),
        ("dialogue", Request(), r"test_1.txt.*--download.*bj.bcebos.com"),
    ],
)
def test_a_bad_request_names_its_cause(suite, request_, cause):
    with pytest.raises(InputError, match=cause):
        run_suite(suite, request_)


def test_every_suite_describes_itself(capsys):
    main(["--list"])
    listed = capsys.readouterr().out
    for suite in map(Suite, SUITES):
        assert suite.description.endswith((".", "?")) and suite.description in listed


def test_the_documented_suite_is_one_file(tmp_path, monkeypatch):
    manual = publish.PAGE.with_name("benchmarks.md").read_text("utf-8")
    (tmp_path / "capitals.py").write_text(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    monkeypatch.setattr(suites, "__path__", [str(tmp_path)])
    monkeypatch.setattr(catalogue, "SUITES", ["capitals"])
    assert run_suite("capitals", Request()).rows[0].metrics == {"hits1": 1}


def test_only_costs_are_marked_as_better_when_lower():
    metrics = ["ppl", "ppl_gain", "f1", "ms_per_question", "requests_per_second"]
    assert list(filter(lower_is_better, metrics)) == ["ppl", "ms_per_question"]


def test_a_systems_name_stays_text_in_every_form():
    row = Row(NASTY, {"f1": -0.5}, intervals={"f1": (-0.75, 0.25)})
    result = Result("goals", "starter", "signed", [row])
    [line] = csv.DictReader(io.StringIO(as_csv([result])))
    assert (line["system"], line["value"], line["low"]) == (f"'{NASTY}", "-0.5", "-0.75")
    assert r"| =SUM(1) \<img src=x> ![a\](b) \| $x$ | -0.500 [-0.750, 0.250] |" in as_markdown([result])
    curved = replace(result, rows=[replace(row, curves={"ppl": [(0, 900), (10, 9)]})])
    assert "ppl at step" in as_table([curved])
    for drawn in result, curved:
        assert NASTY in ElementTree.fromstring(plot(drawn)).itertext()


def test_a_job_reports_and_is_kept_without_touching_the_store(monkeypatch, tmp_path):
    monkeypatch.setenv("HEARSAY_HOME", str(tmp_path))
    job = Job("verification", Request(limit=8))
    job.wait(120)
    assert job.result.rows[0].metrics == run_suite("verification", Request(limit=8)).rows[0].metrics
    assert job.progress == ("teaching", 7, 8)
    assert earlier()[0].rows[0].examples == job.result.rows[0].worst()
    assert [path.name for path in home().iterdir()] == ["benchmarks"]


def test_a_job_is_cancelled_or_fails_with_the_cause(monkeypatch):
    monkeypatch.setenv("HEARSAY_SNAPSHOTS", "bucket")
    before = set(psutil.Process().children())
    long, bad = Job("verification", Request(limit=10**6)), Job("verification", Request("real"))
    started = set(psutil.Process().children()) - before
    assert all(process.nice() == 19 for process in started)
    assert not any("HEARSAY_SNAPSHOTS" in process.environ() for process in started)
    long.cancel()
    bad.wait(120)
    assert (long.cancelled, long.running, long.result, long.error) == (True, False, None, "")
    assert bad.error == "verification has no set 'real'; it has simulated"
    assert len(started) == 2 and not any(process.is_running() for process in started)


def test_the_results_page_is_up_to_date():
    """If not, run `python -m eval.publish`."""
    results = committed()
    assert publish.PAGE.read_text("utf-8") == publish.page(results)
    assert {path.stem for path in COMMITTED.glob("*.svg")} == {result.name for result in results}
    assert not any(row.examples for result in results for row in result.rows)


def test_a_long_list_of_unlike_rows_is_cut_into_full_tables():
    rows = [Row(f"{kind}{n}", {f"{kind}{m}": n for m in range(4)}) for kind in "ab" for n in range(8)]
    first, second = tables(Result("speed", "features", "", rows))
    assert (first[-1], second[1]) == (["a7", *"7777"], ["b0", *"0000"])
