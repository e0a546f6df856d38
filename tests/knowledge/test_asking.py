import pytest

from engine import Knowledge
from engine.knowledge.asking import Action, State, next_action

UNIVERSITIES = """
Imperial College|UniversityLocatedIn|London; Imperial College|UniversityInCountry|UK
Harvard University|UniversityInCountry|USA; Sorbonne|UniversityInCountry|France
"""
POLITICIANS = """
David Cameron|BornIn|London; London|CapitalOfState|England; England|StateOf|UK
Hawaii|StateOf|USA; Bavaria|StateOf|Germany; Bette Midler|BornIn|Honolulu
"""


@pytest.mark.parametrize(
    "said",
    [
        (
            "In what Country is Boston located?",
            "London is located in UK.",
            "Harvard university is located in Boston.",
        ),
        (
            "(Boston, LocatedInCountry, ?)",
            "(London, LocatedInCountry, UK)",
            "(Harvard University, UniversityLocatedIn, Boston)",
        ),
        (
            "in what country is boston located",
            "(London, LocatedInCountry, UK)",
            "harvard university is located in boston",
        ),
    ],
)
def test_the_boston_dialogue(store_of, said):
    store = store_of(UNIVERSITIES)
    knowledge = Knowledge(store, user="ann")
    assert knowledge.say(said[0]).text.startswith("I don't know what “located in country” means.")
    assert knowledge.say(said[1]).text.lower() == "got it. can you tell me a fact about “boston”?"
    turn = knowledge.say(said[2])
    assert (turn.kind, turn.answers) == ("answer", ("USA",))
    assert turn.confidence < 1
    assert [fact.relation for fact in turn.facts] == ["UniversityLocatedIn", "UniversityInCountry"]

    assert not store.facts(*turn.inferred, user="ann")
    knowledge.say("yes")
    assert [fact.status for fact in store.facts(*turn.inferred, user="ann")] == ["pending"]


@pytest.mark.parametrize(
    ("city", "country"), [("located in", "country"), ("city", "in_country"), ("campus_location", "nation")]
)
def test_the_boston_dialogue_whatever_the_relations_are_called(store_of, city, country):
    graph = UNIVERSITIES.replace("UniversityLocatedIn", city).replace("UniversityInCountry", country)
    knowledge = Knowledge(store_of(graph), user="ann")
    knowledge.say("In what country is Boston located?")
    knowledge.say("London is located in UK.")
    assert knowledge.say("Harvard university is located in Boston.").answers == ("USA",)


@pytest.mark.parametrize("state_of", ["StateOf", "country", "LocatedInCountry", "part_of"])
def test_the_obama_dialogue(store_of, state_of):
    knowledge = Knowledge(store_of(POLITICIANS.replace("|StateOf", f"|{state_of}")), user="ann")
    assert "“citizen of” means" in knowledge.say("Is Obama a citizen of USA?").text
    assert "how “Obama” and “Honolulu” are related" in knowledge.say("David Cameron is a citizen of UK.").text
    assert "how “Honolulu” and “Hawaii” are related" in knowledge.say("Obama was born in Honolulu.").text
    turn = knowledge.say("Honolulu is the state capital of Hawaii.")
    assert (turn.verdict, turn.inferred, len(turn.facts)) == (True, ("Obama", "citizen of", "USA"), 3)


def test_a_dialogue_in_chinese(store_of):
    knowledge = Knowledge(
        store_of("李明|出生地|里昂; 里昂|所在国家|法国; 王芳|出生地|大阪; 大阪|所在国家|日本"), user="ann"
    )
    assert knowledge.say("王芳效忠于什么？").kind == "question"
    turn = knowledge.say("(李明, 效忠, 法国)")
    assert (turn.answers, turn.text[:4]) == (("日本",), "明白了。")


def test_a_bare_name_closes_a_missing_link(store_of):
    person = "P{0}|born in|T{0}; T{0}|in|Land{1}; P{0}|citizen of|Land{1}; P{0}|age|{0}; P{0}|likes|tea"
    people = ";".join(person.format(i, i % 6) for i in range(30))
    knowledge = Knowledge(store_of(f"{people}; Eve|born in|Lyon; Eve|age|3; Eve|likes|tea"), user="ann")
    knowledge.say("What is Eve a citizen of?")
    assert knowledge.request == ("link", "Lyon", "in", None)
    assert knowledge.say("Land1").answers == ("Land1",)


def test_a_bare_name_may_be_the_answer_itself(films, ann):
    assert ann.say("Who directed Heat?").kind == "question"
    assert ann.say("Michael Mann").kind == "learned"
    assert [fact.key for fact in films.own_facts("ann")] == [("Heat", "directed_by", "Michael Mann")]


@pytest.mark.parametrize("reply", ["I don't know", "不知道", "never mind"])
def test_not_knowing_ends_it(films, ann, reply):
    ann.say("Who produced Inception?")
    assert (ann.say(reply).kind, ann.waiting, films.own_facts("ann")) == ("declined", False, [])


def test_a_change_of_subject(films, ann):
    ann.say("What is the population of Paris?")
    assert ann.say("Who directed Titanic?").answers == ("James Cameron",)
    ann.say("What is the population of Paris?")
    assert ann.say("Heat was directed by Michael Mann.").kind == "learned"
    assert films.wordings("knowledge", "ann") == []


@pytest.mark.parametrize("limit", [0, 1, 2])
def test_the_limit_on_questions(films, limit):
    knowledge = Knowledge(films, user="ann", max_questions=limit)
    turn, asked = knowledge.say("Who directed Heat?"), 0
    while turn.kind == "question":
        turn, asked = knowledge.say(f"(Heat, mark, m{asked})"), asked + 1
    assert (turn.kind, asked) == ("declined", limit)


@pytest.mark.parametrize(
    ("bits", "action"),
    [
        ("", Action.SEARCH),
        ("qers", Action.ASK_CLUE),
        ("qers clue", None),
        ("qers qrf sef", Action.ASK_CONNECTING_LINK),
        ("qers qrf sef ilo", None),
        ("qers qrf sef tef", Action.EXTRACT_PATHS),
        ("qers qrf sef tef pfe", Action.ASK_MISSING_LINK),
        ("qers qrf sef tef pfe cpf ilo", Action.INFER),
        ("qers qrf sef tef pfe cpf infi", None),
    ],
)
def test_the_transitions(bits, action):
    assert next_action(State(**dict.fromkeys(bits.split(), True))) is action


def test_with_no_path_to_go_by_it_asks_the_same_of_a_like_neighbour(store_of):
    words = ";".join(f"a{i}|rhymes with|b{i}; b{i}|rhymes with|a{i}" for i in range(50))
    examples = ";".join(f"a{i}|precedes|a{i + 24}" for i in range(24))
    knowledge = Knowledge(store_of(f"{words}; {examples}"), user="ann")
    knowledge.say("(a48, precedes, ?)")
    assert knowledge.request == ("link", "b48", "precedes", None)
    knowledge.say("b49")
    guesses = knowledge.reasoner.answers("a48", "precedes", None, limit=2)
    assert {(guess.answer, guess.sure) for guess in guesses} == {("a49", False), ("b49", False)}


def test_it_draws_no_analogy_where_answers_are_unlike_their_sources(store_of):
    lands = ";".join(f"Land{i}|borders|Land{i + 1}" for i in range(30))
    anthems = ";".join(f"Land{i}|anthem|Song{i}" for i in range(24))
    knowledge = Knowledge(store_of(f"{lands}; {anthems}"), user="ann")
    assert knowledge.reasoner.analogies("Land27", "anthem", None) == []
