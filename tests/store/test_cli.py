import io
import json

import pytest

from engine import InputError, Store, Turn
from engine.cli import main
from engine.cli.terminal import converse, describe


@pytest.fixture
def run(capsys, path, monkeypatch):
    monkeypatch.chdir(path.parent)

    def run(*arguments):
        main([*arguments, "--store", str(path)])
        return capsys.readouterr().out

    return run


def test_load_forget_and_dump(run, tmp_path):
    (tmp_path / "a.csv").write_text("London,capital of,UK\n007,code,NO\n")
    assert "read 2 facts (2 new)" in run("load", "a.csv")
    run("forget", "London", "capital of", "UK")
    assert "wrote 1 " in run("dump", "b.txt")
    assert (tmp_path / "b.txt").read_text() == "007|code|NO\n"
    with pytest.raises(SystemExit, match=r"there are: a\.csv"):
        run("forget", "--source", "b.csv")
    assert "forgot 1 " in run("forget", "--source", "a.csv")


def test_one_users_data_is_exported_and_erased(run, path, tmp_path):
    with Store(path) as store:
        store.teach(("Ann", "likes", "tea"), "ann", private=True)
    run("dump", "ann.json", "--user", "ann")
    assert json.loads((tmp_path / "ann.json").read_text())["taught"][0]["tail"] == "tea"
    run("forget", "--user", "ann")
    with pytest.raises(SystemExit, match="nothing from ann"):
        run("forget", "--user", "ann")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["forget"], "say what"), (["forget", "London"], "say what"), (["dump", "a.csv"], "no store")],
)
def test_a_mistake_creates_nothing(run, tmp_path, arguments, message):
    with pytest.raises(SystemExit, match=message):
        run(*arguments)
    assert list(tmp_path.iterdir()) == []


def test_the_default_store_starts_with_the_starter_graph(tmp_path, monkeypatch):
    monkeypatch.setenv("HEARSAY_HOME", str(tmp_path))
    main(["dump", str(tmp_path / "a.tsv")])
    assert "Inception\tdirected by\tChristopher Nolan" in (tmp_path / "a.tsv").read_text("utf-8")


def echo(sentence):
    if sentence == "bad":
        raise InputError("too bad")
    return describe(Turn("question", f"{sentence}?", options=("yes", "no")))


def test_the_loop_says_its_arguments_and_leaves_stdin(capsys):
    converse(echo, ["one"])
    assert capsys.readouterr().out == "one?\n  [yes | no]\n"


def test_the_loop_reads_a_pipe_past_a_refused_line(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("one\n\nbad\ntwo"))
    with pytest.raises(SystemExit, match="1"):
        converse(echo, [])
    assert capsys.readouterr() == ("one?\n  [yes | no]\ntwo?\n  [yes | no]\n", "error: too bad\n")
