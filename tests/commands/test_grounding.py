import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine import App, Commands, InputError, Store
from eval.datasets.commands import TODAY, read_cases
from eval.suite import Request


def ran(commands):
    return "; ".join(
        f"{action} {' '.join(map(str, arguments.values()))}" for action, arguments in commands.calls
    )


@pytest.mark.parametrize(
    ("app", "sentence", "calls"),
    [
        ("blocks", "put a block at (2, 4)", "AddBlock [2, 4]"),
        ("blocks", "add a red cube at 1,1", "AddBlock [1, 1] red cube"),
        ("blocks", "put yellow cube at 1,1", "AddBlock [1, 1] yellow cube"),
        ("blocks", "put the red circle at 1,1", "Move ['B'] [1, 1]"),
        ("blocks", "Could you take the blue block away, please?", "Remove ['A']"),
        ("blocks", "move the blue block to the left of the circle", "Move ['A'] [4, 5]"),
        ("blocks", "move the cube above the block at (4, 7)", "Move ['A'] [4, 8]"),
        ("blocks", "two steps up, move a", "MoveByUnits ['A'] up 2"),
        ("blocks", "move the block at (2, 3) right by three", "MoveByUnits ['A'] right 3"),
        ("blocks", "chnage the colour of teh trinagle to bleu", "UpdateColor ['C'] blue"),
        ("blocks", "change A from blue to red", "UpdateColor ['A'] red"),
        ("blocks", "make all the red blocks cubes", "UpdateShape ['B', 'D'] cube"),
        ("blocks", "remove everything except A and B", "Remove ['C', 'D']"),
        ("blocks", "Name the block at (5, 5) as E", "Rename ['B'] E"),
        ("blocks", "make A red and B blue", "UpdateColor ['A'] red; UpdateColor ['B'] blue"),
        ("blocks", "move A left 2 and up 3", "MoveByUnits ['A'] left 2; MoveByUnits ['A'] up 3"),
        ("blocks", "add a block at (0, 0), then paint it green", "AddBlock [0, 0]; UpdateColor ['E'] green"),
        ("blocks", "pick up A and put it under B", "Move ['A'] [5, 4]"),
        ("blocks", "turn the cube into a red circle", "UpdateColor ['A'] red; UpdateShape ['A'] circle"),
        ("blocks", "请把蓝色的方块向右移动两格", "MoveByUnits ['A'] right 2"),
        ("blocks", "除了A都删掉", "Remove ['B', 'C', 'D']"),
        ("blocks", "把红色方块都删掉", "Remove ['B', 'D']"),
        ("webpage", "write Sign in on the button please", "SetText ['button 1'] Sign in"),
        ("webpage", "add a title saying Red Alert at (1, 2)", "AddElement title [1, 2] Red Alert"),
        ("webpage", 'label the button "don\'t, and stop?"', "SetText ['button 1'] don't, and stop?"),
        ("webpage", "make the image 40 high and 30 wide", "Resize ['image 1'] 30 40"),
        ("webpage", "delete the Order button", "Remove ['button 1']"),
        ("flights", "I'd like to fly to Rome from NYC on Friday", "SearchFlights New York Rome 2027-03-05"),
        ("flights", "one child and two adults", "SetPassengers 2 1"),
    ],
)
def test_a_sentence_runs_its_commands(talk, app, sentence, calls):
    commands = talk(app)
    assert commands.say(sentence).kind == "done"
    assert ran(commands) == calls


@pytest.mark.parametrize(
    "sentence",
    [
        "don't remove A",
        "move A up 1 but never remove B",
        "is the cube red",
        "how do I remove A?",
        "remove A?",
        "I removed A",
        "my brother said remove A",
        "move A up 1 after removing B",
        "put A on B",
        "你删除了A吗",
        "if it is blue remove A",
        "A is at (2, 4)",
        "A at (2, 4)",
        "make the block above B purple",
        "I like the blue cube",
        "hello there",
        "remove the big block",
        "copy A to (1, 1)",
        "put A next to (1, 1)",
        "move A by (1, 1)",
        "make the cube bed",
        "paint all the red blocks",
        "不要删除A",
        "A是红色的吗",
    ],
)
def test_these_never_act(talk, sentence):
    commands = talk()
    assert commands.say(sentence).kind in ("declined", "question")
    assert commands.state == commands.app.state


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("move A to (5, 5)", "cannot share"),
        ("put A at (5, 5)", "cannot share"),
        ("move A left 5", "not a cell"),
        ("remove the yellow block", "yellow block"),
        ("paint A red and remove B and move C to (12, 0)", "not a cell"),
        ("删除黄色方块", "找不到"),
        ("remove A and " * 40, "too much"),
    ],
)
def test_an_impossible_sentence_changes_nothing_and_says_why(talk, sentence, reason):
    commands = talk()
    turn = commands.say(sentence)
    assert (turn.kind, commands.state, commands.calls) == ("declined", commands.app.state, [])
    assert reason in turn.text


@pytest.mark.parametrize(
    ("sentences", "calls"),
    [
        (["move A left", "two cells"], "MoveByUnits ['A'] left 2"),
        (["move A", "left of B"], "Move ['A'] [4, 5]"),
        (["rename A", "z"], "Rename ['A'] Z"),
        (["change the shape of A", "square"], "UpdateShape ['A'] square"),
        (["move A", "up 2"], "MoveByUnits ['A'] up 2"),
        (["paint it green", "the cube"], "UpdateColor ['A'] green"),
        (["paint A", "zorp", "red"], "UpdateColor ['A'] red"),
        (["remove the red block", "D"], "Remove ['D']"),
        (["remove the red block", "the round one"], "Remove ['B']"),
        (["remove the red block", "both"], "Remove ['B', 'D']"),
        (["move A below the red block", "B"], "Move ['A'] [5, 4]"),
        (["remove the red block", "remove C"], "Remove ['C']"),
    ],
)
def test_what_is_missing_or_ambiguous_is_asked_for(talk, sentences, calls):
    commands = talk()
    assert [commands.say(sentence).kind for sentence in sentences] == ["question"] * (len(sentences) - 1) + [
        "done"
    ]
    assert (ran(commands), commands.wordings()) == (calls, [])


@pytest.mark.parametrize(
    ("answer", "text"), [("Hi all", "Hi all"), ('"No"', "No"), ("no", None), ("why?", None)]
)
def test_an_answer_is_free_text_unless_it_refuses_or_asks(talk, answer, text):
    commands = talk("webpage")
    commands.say("make the title say")
    assert commands.say(answer).arguments.get("text") == text


def test_a_question_can_be_answered_unhelpfully_for_ever(talk):
    commands = talk()
    commands.say("remove the red block")
    assert {commands.say("blue").options for _ in range(1100)} == {("B", "D", "all of them")}
    assert commands.say("D").kind == "done"


@pytest.mark.parametrize("name", ["blocks", "webpage", "flights"])
def test_a_seed_found_with_no_search_is_among_those_that_the_search_finds(talk, name):
    def meaning(reading):
        return reading.action, {name: (node.how, node.end) for name, node in reading.nodes.items()}

    grammar = talk(name).memory.seeds
    sentences = [case.sentence for case in read_cases(Request(name), "valid")]
    clauses = [grammar.tagger.tag(sentence, TODAY).shapes for sentence in sentences]
    verbatim = [shapes for shapes in clauses if grammar.read(shapes)[0].verbatim]
    assert len(verbatim) > 20
    for shapes in verbatim:
        assert meaning(grammar.read(shapes)[0]) in map(meaning, grammar.search(shapes))


def test_a_sentence_that_is_given_up_midway_leaves_no_trace(talk):
    commands = talk()
    assert commands.say("remove A and paint the red block green").options == ("B", "D", "all of them")
    assert commands.state == commands.app.state
    assert commands.say("cancel").kind == "declined"
    assert commands.state == commands.app.state


def test_it_again_undo_and_reset(talk):
    state = [{"name": "A", "color": "blue", "shape": "cube", "location": [2, 3]}]
    commands = talk(state=state)
    for sentence in ("move the blue block left by two", "move it up one", "again", "again", "undo"):
        commands.say(sentence)
    assert commands.state[0]["location"] == [0, 5]
    commands.reset()
    assert commands.state == state == [{"name": "A", "color": "blue", "shape": "cube", "location": [2, 3]}]


def test_the_steps_show_reductions_and_constraints(talk):
    commands = talk()
    commands.say("paint the blue block red")
    assert ("Reduce", "blue block → Colored → blocks") in commands.steps
    assert ("Keep as written", "red (color)") in commands.steps
    assert commands.steps[-1].text == "UpdateColor(blocks = ['A'], color = red)"


@pytest.mark.parametrize("state", [{"name": "A"}, [{"name": "A"}], ["A"]])
def test_a_state_that_does_not_suit_the_app_is_refused(talk, state):
    with pytest.raises(InputError, match="state"):
        talk(state=state)


@pytest.mark.parametrize("name", ["blocks", "webpage", "flights"])
def test_any_talk_changes_the_state_only_when_it_says_so(name):
    app = App.load(name)
    seen = sorted({word for example in app.examples for word in example.split()})
    pieces = st.sampled_from(
        [*seen, "it", "and", ",", "?", '"', "'s", "a", "off", "not", "1", "{x}", "zorp", "的"]
    )
    answers = st.sampled_from(
        ["yes", "no", "1", "2", "A", "red", "wrong", "(1, 1)", "skip", "Paris", "title 1"]
    )

    @settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
    @given(
        st.lists(st.lists(pieces, min_size=1, max_size=7).map(" ".join) | answers, min_size=4, max_size=10)
    )
    def converse(sentences):
        commands = Commands(app, store, "ann")
        for sentence in sentences:
            before = repr(commands.state)
            turn = commands.say(sentence)
            assert turn.text and (
                turn.kind == "done" or sentence == "wrong" or repr(commands.state) == before
            )

    with Store(":memory:") as store:
        converse()


def test_references_nest_as_deep_as_the_world_goes(talk):
    row = [
        {"name": name, "color": "red", "shape": "square", "location": [x, 0]}
        for x, name in enumerate("ABCDE")
    ]
    commands = talk(state=[*row, {"name": "F", "color": "blue", "shape": "cube", "location": [5, 0]}])
    commands.say(f"move {'the block to the left of ' * 4}the cube to (9, 9)")
    assert ran(commands) == "Move ['B'] [9, 9]"
