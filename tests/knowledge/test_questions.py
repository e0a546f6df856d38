import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine import InputError, Knowledge
from engine.cli import main
from eval.runner import run_suite
from eval.suite import Request


@pytest.mark.parametrize(
    ("asked", "answers"),
    [
        ("Who directed Inception?", {"Christopher Nolan"}),
        ("which films did james cameron direct", {"Titanic", "Avatar"}),
        ("When did Titanic come out?", {"1997"}),
        ("Where was the director of Dunkirk born?", {"London"}),
        ("Which films have the same director as Avatar?", {"Titanic"}),
        ("Who co-starred with Mark Rylance?", {"Tom Hardy"}),
        ("Which thrillers did Christopher Nolan direct?", {"Inception"}),
        ("(?, CapitalOf, France)", {"Paris"}),
        ("盗梦空间是谁导演的？", {"克里斯托弗·诺兰"}),
        ("盗梦空间的导演是哪里人", {"伦敦"}),
    ],
)
def test_stored_answers(ann, asked, answers):
    turn = ann.say(asked)
    assert (turn.kind, set(turn.answers), turn.confidence, turn.inferred) == ("answer", answers, 1.0, None)
    assert all(any(answer in fact for fact in turn.facts) for answer in answers)


@pytest.mark.parametrize(
    ("asked", "verdict"),
    [
        ("Did Christopher Nolan direct Dunkirk?", True),
        ("(Paris, capital of?, France)", True),
        ("Is Paris the capital of Germany?", False),
        ("Did Kate Winslet star in Dunkirk?", None),
        ("Did James Cameron direct Dunkirk?", None),
        ("Does Christopher Nolan live in London?", None),
    ],
)
def test_a_missing_fact_is_not_a_no(ann, asked, verdict):
    assert ann.say(asked).verdict is verdict


@pytest.mark.parametrize(
    "asked",
    [
        "Who produced Inception?",
        "When was Christopher Nolan born?",
        "Who directed the sequel of Avatar?",
        "Who directed Avatar 2?",
        "Where was Titanic's director born?",
        "Which films did James Cameron not direct?",
        "What is the capital of Paris?",
        "盗梦空间的编剧是谁？",
    ],
)
def test_a_near_miss_is_not_answered(ann, asked):
    assert ann.answer(asked) is None
    assert ann.say(asked).kind in ("question", "declined")


def test_pronouns_and_follow_ups(ann):
    ann.say("Who directed Inception?")
    assert ann.say("Where was he born?").answers == ("London",)
    assert ann.say("What about Mark Rylance?").answers == ("Ashford",)
    assert ann.answer("Who is in that film?", topic="Titanic").answers == ("Kate Winslet",)
    assert ann.answer("导演是谁？", topic="泰坦尼克号").answers == ("詹姆斯·卡梅隆",)


def test_the_reply_follows_the_sentences_language_unless_one_is_set(films, ann):
    assert ann.say("Titanic的导演是谁？").text == "Titanic的导演是James Cameron。"
    assert ann.say("Who directed 泰坦尼克号?").text == "The director of 泰坦尼克号 is 詹姆斯·卡梅隆."
    assert (
        Knowledge(films, language="zh").say("Who directed Titanic?").text == "Titanic的导演是James Cameron。"
    )


def test_reading_changes_nothing(films, ann):
    revision = films.revision
    kinds = [
        ann.read(text).kind for text in ("Who lensed Avatar?", "Oslo is the capital of Norway.", "Nice one!")
    ]
    assert kinds == ["question", "statement", "neither"]
    assert ann.read("I visited Stockholm last week").unknown == ("Stockholm",)
    assert (films.revision, ann.waiting) == (revision, False)


@pytest.mark.parametrize("text", ["", "   ", None, "x" * 2001])
def test_bad_input(ann, text):
    with pytest.raises(InputError):
        ann.say(text)


def test_other_graphs_and_wordings():
    (row,) = run_suite("questions", Request("written", split="valid")).rows
    assert row.metrics["wrong"] == 0, row.examples
    assert min(row.metrics["hits1"], row.metrics["facts_learned"]) > 0.95, row.examples


def test_the_terminal(tmp_path, capsys):
    store = ["ask", "--store", str(tmp_path / "bot.duckdb")]
    main([*store, "--user", "ann", "Oslo is the capital of Norway.", "What is the capital of Norway?"])
    main([*store, "--user", "bob", "/verify", "yes"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].startswith("Oslo is the capital of Norway.")
    assert lines[2].startswith("Someone told me that Oslo is the capital of Norway.")


WORDS = """who what is was the of in by and not it I my yes no skip Inception London Blorp directed
capital born same stayed 谁 的 是 吗 我 导演 盗梦空间 ? . , ( ) ' 's " { } * $ 7 İ ½ \u0301 😀"""
PIECES = [*WORDS.split(), "no, it's"]
SENTENCES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(" ".join) | st.text(max_size=12)


@settings(
    derandomize=True,
    max_examples=150,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(SENTENCES, min_size=1, max_size=4))
def test_no_sentence_raises_anything_but_input_error(films, sentences):
    knowledge = Knowledge(films, user="ann")
    for sentence in sentences:
        try:
            assert knowledge.say(sentence).text
        except InputError:
            assert not sentence.replace("\0", "").strip()
