import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine import App, Commands, InputError
from eval.suite import Request
from eval.suites import commands as suite

ROOT = Path(__file__).parents[2]
SPEC, MODULE, SCRIPT, *_ = re.findall(
    r"```\w+\n(.*?)```", (ROOT / "docs/own-app.md").read_text("utf-8"), re.DOTALL
)


def test_the_documented_paint_app_runs(write_app, monkeypatch):
    assert (SPEC + MODULE + SCRIPT).count("\n") < 30
    monkeypatch.chdir(write_app(SPEC, MODULE, "paint").parent)
    names = {}
    exec(SCRIPT, names)
    assert [circle["color"] for circle in names["paint"].state] == ["blue", "green", "red", "red"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_spec_may_be_saved_on_windows_and_typed_loosely(write_app, encoding):
    path = write_app(SPEC, MODULE)
    typed = SPEC.replace("blue", "蓝色, 橘黄色").replace("types", "\nTypes").replace("actions", "\n\nACTIONS")
    path.write_text(f"# 这个应用可以在画布的任何位置画一个圆。\n{typed}", encoding=encoding, newline="\r\n")
    assert list(App.load(path).values["color"]) == ["red", "green", "蓝色", "橘黄色"]


BOMB = "state:\n  - &n0 [x, x]\n" + "".join(f"  - &n{n + 1} [{f'*n{n}, ' * 9}]\n" for n in range(20))
MANY_SEEDS = "".join(f"    - {'(a|b) ' * 10}{n}\n" for n in range(50))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{color} circle", "{colour} circle", "line 6: DrawCircle has no argument colour"),
        ("coordinates", "cordinates", "line 3: the type point must"),
        ("DrawCircle", "DrawSquare", "line 5: the module has no function draw_square"),
        ("draw a {color}", "{color}", "line 6: .*put quotes"),
        ("draw a", "(draw a", r"line 6: a '\)' is missing"),
        ("actions", "action", "line 4: unknown name 'action'"),
        ("  point: coordinates\n", "", "line 4: the argument point of DrawCircle has no type"),
        ("point: coordinates", "color: number", "line 3: color is given twice"),
        ("point: coordinates", "point: objects", "line 3: no utility returns point"),
        ("[red, green, blue]", "{red: [rosy], pink: [rosy]}", "line 2: 'rosy' would mean both red and pink"),
        ("[red, green, blue]", "[" * 5000, "nested too deeply"),
        ("types:", "state: &self [*self]\ntypes:", "line 1: it is nested too deeply"),
        ("types:", BOMB + "types:", "line 8: its aliases stand for more than"),
        ("types:", "#" * 1_000_000 + "\ntypes:", "bytes; the limit is 1,000,000"),
        ("    - draw", MANY_SEEDS + "    - draw", "line 54: the seeds have more than 50,000 wordings"),
        ("draw a", "draw " * 100, "line 6: .* the limit is 500"),
        ("types:", "state: !!python/name:os.getcwd\ntypes:", "line 1: a value here cannot be read"),
        ("types:", "state: [2027-13-45]\ntypes:", "line 1: a value here cannot be read: month"),
        ("red, green, blue", "red; green; blue", "line 2: 'red; green; blue' holds ';'"),
        ("red, green, blue", "红，绿", "line 2: .* put commas between items"),
        ("types:", "My paint app\n\ntypes:", "line 3: .* put # before a title such as 'My paint app'"),
        ("  point:", "\tpoint:", "line 3: .* not tabs"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_spec_is_refused_with_its_line_and_cause(write_app, old, new, message):
    with pytest.raises(InputError, match=message):
        App.load(write_app(SPEC.replace(old, new), MODULE))


def test_a_broken_module_is_refused_with_its_line(write_app):
    with pytest.raises(InputError, match=r"app\.py, line 3: NameError"):
        App.load(write_app(SPEC, MODULE + "oops"))


def test_an_app_keeps_its_own_classes_when_the_spec_is_loaded_again(write_app, store):
    module = "class Circle: pass\ndef draw_circle(state, color, point, **style): state.append(Circle())"
    path = write_app(SPEC, module)
    commands = Commands(App.load(path), store)
    commands.say("draw a red circle at (1, 1)")
    App.load(path)
    commands.say("draw a red circle at (2, 2)")
    assert len(commands.state) == 2


def test_a_state_that_cannot_be_copied_is_refused_at_once(write_app, store):
    with pytest.raises(InputError, match="state does not suit"):
        Commands(App.load(write_app(SPEC, MODULE)), store, state=[lambda: None])


def test_a_function_without_state_runs_only_when_the_whole_sentence_is_good(write_app, store, capsys):
    spec = "types: {room: [hall, kitchen], power: [on, off]}\nactions: {Switch: 'turn {power} {room} light'}"
    commands = Commands(App.load(write_app(spec, "def switch(room, power): print(room, power)")), store)
    assert commands.say("turn the hall light on and turn off the light").options == ("hall", "kitchen")
    assert capsys.readouterr().out == ""
    commands.say("kitchen")
    assert capsys.readouterr().out == "hall on\nkitchen off\n"
    assert commands.undo().kind == "declined"


def test_a_preposition_may_be_left_out_unless_it_tells_two_actions_apart(write_app, store):
    seeds = "Leave: 'fly from {city}', Arrive: 'go to {city}', Tour: 'walk in {city}'"
    module = "leave = arrive = tour = lambda state, city: None"
    commands = Commands(App.load(write_app(f"types: {{city: [Rome]}}\nactions: {{{seeds}}}", module)), store)
    assert commands.say("walk Rome").action == "Tour"
    assert commands.say("fly Rome").kind == "question"


def test_the_terminal(tmp_path):
    arguments = ["command", "--store", tmp_path / "bot.duckdb", "yeet A", "yes", "/learned"]
    result = subprocess.run(
        [sys.executable, "-m", "engine", *arguments], cwd=ROOT, capture_output=True, text=True
    )
    assert "Done: remove A." in result.stdout
    assert "yeet {blocks} = remove {blocks}  (private)" in result.stdout


def test_teaching_through_the_dialogue_helps_and_forgets_nothing():
    metrics = next(suite.run(Request("flights", split="valid"))).metrics
    assert metrics["confirmations"] < metrics["confirmations_untaught"]
    assert metrics["still_right"] == 1
