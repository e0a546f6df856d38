from copy import deepcopy

import pytest

from engine import App, Commands, InputError, Store
from engine.store import Guest
from eval.datasets.commands import SETS


def say(commands, *sentences):
    return [commands.say(sentence) for sentence in sentences][-1]


def learned(commands):
    return {wording.text: wording.meaning for wording in commands.wordings()}


def test_a_confirmed_guess_becomes_a_seed_for_other_arguments(talk):
    commands = talk()
    assert commands.say("yeet the square").options == ("yes", "no")
    assert commands.say("yes").action == "Remove"
    assert commands.say("please yeet the blue block").arguments == {"blocks": ["A"]}


def test_a_wrong_guess_leads_to_the_ranked_actions_and_then_the_arguments(talk):
    commands = talk()
    options = say(commands, "make C crimson", "no").options
    assert len(options) == 8
    assert "cube" in commands.say("UpdateShape: change the shape of C to …").options
    assert commands.say("circle").kind == "done"
    assert learned(commands) == {"crimson": "circle"}


def test_a_new_word_for_a_value_serves_every_action(talk):
    commands = talk()
    say(commands, "make C crimson", "yes", "red")
    assert commands.say("remove the crimson circle").arguments == {"blocks": ["B"]}


def test_an_unknown_word_that_may_be_an_optional_value_is_asked_about(talk):
    commands = talk()
    assert say(commands, "add a crimson cube at (0, 0)", "yes", "red").arguments["color"] == "red"
    assert learned(commands) == {"crimson": "red"}


def test_a_word_inside_a_referring_expression_is_learned(talk):
    commands = talk()
    turn = say(commands, "remove the zorp block", "yes", "A")
    assert turn.options == ("“zorp” means blue", "“zorp” means cube", "none of these")
    commands.say(turn.options[0])
    assert commands.say("paint B zorp").arguments == {"blocks": ["B"], "color": "blue"}


def test_a_word_that_picks_out_an_object_is_not_learned_as_meaningless(talk):
    commands = talk()
    assert say(commands, "remove the zorp block", "yes", "A", "none of these").kind == "done"
    assert learned(commands) == {}


def test_a_wording_may_fix_an_argument(talk):
    commands = talk()
    turn = commands.say("redden A")
    say(commands, *["no"] * (turn.options == ("yes", "no")), "UpdateColor", "red")
    assert commands.say("redden the triangle").arguments == {"blocks": ["C"], "color": "red"}


def test_what_is_learned_survives_a_restart_and_can_be_forgotten(talk, tmp_path):
    with Store(tmp_path / "bot.duckdb") as store:
        say(talk(store=store), "yeet A", "yes")
    with Store(tmp_path / "bot.duckdb") as store:
        commands = talk(store=store)
        assert commands.say("yeet B").kind == "done"
        (wording,) = commands.wordings()
        assert (wording.status, wording.teacher) == ("pending", "ann")
        commands.forget(wording.id)
        assert commands.say("yeet C").kind == "question"


def test_thats_wrong_undoes_and_teaches_anew(talk):
    commands = talk()
    say(commands, "yeet A", "yes", "yeet B")
    assert commands.say("No, that's wrong").kind == "question"
    assert [block["name"] for block in commands.state] == ["B", "C", "D"]
    say(commands, "UpdateShape", "cube")
    assert commands.say("yeet C").action == "UpdateShape"
    assert len(commands.wordings()) == 1


def test_a_word_that_was_taught_wrongly_is_replaced(talk):
    commands = talk()
    say(commands, "paint C zorp", "yes", "blue", "paint B zorp", "that's wrong", "UpdateColor", "B", "yellow")
    assert learned(commands) == {"zorp": "yellow"}


def test_a_synonym_can_be_overruled_but_a_seed_cannot(talk):
    commands = talk()
    say(commands, "drop A", "wrong", "MoveByUnits", "down", "1")
    assert commands.say("drop B").action == "MoveByUnits"
    assert "keeps its meaning" in say(commands, "remove C", "wrong", "UpdateColor", "red").text
    assert commands.say("remove C").action == "Remove"


def test_a_wording_reaches_others_once_two_have_confirmed_it(talk):
    say(talk(user="ann"), "yeet A", "yes")
    for name in ("bob", "cy"):
        assert talk(user="dee").say("yeet A").kind == "question"
        voter = talk(user=name)
        assert "yeet {blocks}" in voter.verify().text
        voter.say("yes")
    assert talk(user=Guest()).say("yeet A").kind == "done"
    assert talk(user="dee").forget("yeet {blocks}").kind == "declined"


def test_a_guests_wording_and_anyones_free_text_stay_private(talk):
    say(talk(user=Guest()), "yeet A", "yes")
    assert talk(user="bob").verify() is None
    say(talk("webpage"), "scribble Secret Plan on the title", "yes")
    bob = talk("webpage", user="bob")
    assert "scribble {text}" in bob.verify().text
    bob.say("yes")
    assert bob.verify() is None


@pytest.mark.parametrize(
    ("sentence", "change", "later", "arguments"),
    [
        (
            "yeet A left 2",
            {"location": [0, 3]},
            "yeet B up 1",
            {"blocks": ["B"], "direction": "up", "units": 1},
        ),
        (
            "warp A onto (9, 9)",
            {"location": [9, 9]},
            "warp C onto 0,0",
            {"blocks": ["C"], "location": [0, 0]},
        ),
        ("make A zorp", {"color": "orange"}, "remove the zorp block", {"blocks": ["A"]}),
    ],
)
def test_a_demonstration_teaches_as_answers_would(talk, sentence, change, later, arguments):
    commands = talk()
    commands.say(sentence)
    shown = deepcopy(commands.state)
    shown[0].update(change)
    assert commands.demonstrate(shown).kind == "done"
    assert commands.state == shown
    assert commands.say(later).arguments == arguments


def test_a_demonstration_needs_a_sentence_and_a_change_that_one_command_makes(talk):
    commands = talk()
    shown = [{**commands.state[0], "color": "red"}]
    with pytest.raises(InputError, match="no sentence"):
        commands.demonstrate(shown)
    assert commands.demonstrate(shown, "zorp").kind == "declined"
    assert (commands.state, commands.wordings()) == (commands.app.state, [])


def test_a_private_code_is_learned_across_demonstrations(store):
    def stacks(*tops):
        return [{"name": str(n), "blocks": [top] * bool(top)} for n, top in enumerate(tops)]

    commands = Commands(App.load(SETS / "stacks.yaml"), store, "ann")
    for sentence, before, after in 2 * [
        ("usun czerwony", ("red", "blue", "red"), ("", "blue", "")),
        ("usun brazowy", ("red", "brown", "blue", "brown"), ("red", "", "blue", "")),
        ("usun czerwony", ("orange", "red", "red", "blue"), ("orange", "", "", "blue")),
    ]:
        commands.state = stacks(*before)
        commands.demonstrate(stacks(*after), sentence)
    commands.state = stacks("brown", "blue", "red", "orange", "red")
    assert commands.understand("usun czerwony").state == stacks("brown", "blue", "", "orange", "")


def test_the_edges_of_free_text_are_learned_from_examples(store, write_app):
    spec = "types: {song: text, artist: text}\nactions: {Play: [play music], Stop: [stop]}"
    module = (
        "def play(state, song='', artist=''): state.append((song, artist))\ndef stop(state): state.clear()"
    )
    commands = Commands(App.load(write_app(spec, module)), store, "ann")
    for song, artist in [
        ("Hey Jude", "Wings"),
        ("Creep", "Radiohead"),
        ("So What", "Miles Davis"),
        ("Help", "Abba"),
    ]:
        commands.teach(f"spin {artist}'s {song} loudly", "Play", {"song": song, "artist": artist})
    assert commands.say("spin Nina Simone's Feeling Good loudly").kind == "done"
    assert commands.state == [("Feeling Good", "Nina Simone")]
    assert commands.say("don't spin Abba's Help loudly").kind == "declined"
    assert commands.say("stop").action == "Stop"


@pytest.mark.parametrize("sentence", ["move A 2 up 3 right", "paint A red and sing a song"])
def test_a_guess_that_drops_a_value_or_a_clause_says_so_and_is_not_learned(talk, sentence):
    commands = talk()
    assert "I would ignore" in commands.say(sentence).text
    assert commands.say("yes").kind == "done"
    assert commands.wordings() == []
