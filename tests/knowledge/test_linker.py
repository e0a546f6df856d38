import pytest

from engine import Knowledge
from engine.knowledge import Linker


def found(store, sentence, user=None):
    return [mention.name for mention in Linker(store, user).find(sentence)]


def test_case_spacing_accents_and_aliases(store_of):
    store = store_of("São Paulo|in|Brazil; Spider-Man|genre|action; USA|in|America; New York|alias|Big Apple")
    assert found(store, "from SAO PAULO to the United States with spiderman") == [
        "São Paulo",
        "USA",
        "Spider-Man",
    ]
    assert "New York" in [mention.name for mention in Linker(store).resolve("big apple")]


def test_the_longest_name_wins_and_everyday_words_are_not_names(store_of):
    store = store_of("It|by|King; Up|by|Docter; New York|in|USA; York|in|UK; 女|是|性别; 盗梦空间|导演|诺兰")
    assert found(store, "Is it up to New York?") == ["New York"]
    assert found(store, "I read It twice") == ["It"]
    assert found(store, "《盗梦空间》的女主角") == ["盗梦空间"]


def test_names_follow_the_store_and_its_visibility(films):
    mine, theirs = Linker(films, "ann"), Linker(films, "bob")
    assert mine.search("stock") == []
    fact = films.teach(("Stockholm", "capital of", "Sweden"), "ann")
    assert (mine.search("stock"), theirs.search("stock"), theirs.resolve("Stokholm")) == (
        ["Stockholm"],
        [],
        [],
    )
    for user in "bob", "cy":
        films.vote(fact, user, True)
    assert theirs.search("ckho") == ["Stockholm"]
    films.forget(fact)
    assert mine.search("stock") == theirs.find("Stockholm") == []


def test_search_is_bounded_and_puts_beginnings_first(store_of):
    store = store_of(";".join(f"Old Oak {i}|kind|Oak tree" for i in range(6000)))
    assert Linker(store).search("oak", limit=5)[0] == "Oak tree"
    assert len(Linker(store).search("oak", limit=5)) == len(Linker(store).search("", limit=5)) == 5


@pytest.mark.parametrize("typed", ["Incepton", "Inceptoin", "inception", "In ception"])
def test_small_typos(ann, typed):
    assert ann.say(f"Who directed {typed}?").answers == ("Christopher Nolan",)


@pytest.mark.parametrize("asked", ["Iran", "Boston", "Rocky III", "York", "Vitamin D"])
def test_another_name_is_not_a_typo(store_of, asked):
    store = store_of("Iraq|code|1; Bolton|code|2; Rocky II|code|3; New York|code|4; Vitamin C|code|5")
    assert Knowledge(store).say(f"What is the code of {asked}?").kind == "question"


def test_an_exact_match_wins_and_what_is_left_is_asked_about(store_of):
    knowledge = Knowledge(store_of("Heat|code|1; HEAT|code|2; C|code|3; C++|code|4"))
    assert [
        knowledge.say(f"What is the code of {name}?").answers[0] for name in ("HEAT", "Heat", "C++", "C")
    ] == list("2143")
    turn = knowledge.say("what is the code of heat?")
    assert (turn.kind, set(turn.options[:2])) == ("question", {"Heat", "HEAT"})
    assert knowledge.say("HEAT").answers == ("2",)


@pytest.mark.parametrize("typed", ["Arnld Schwarzeneger", "Arnold Shwarzeneger", "Arrnold Shwarzenegger"])
def test_a_long_name_may_have_two_typos_anywhere(store_of, typed):
    linker = Linker(store_of("Arnold Schwarzenegger|born in|Thal; Arnold Palmer|born in|Latrobe"))
    assert [mention.name for mention in linker.resolve(typed)] == ["Arnold Schwarzenegger"]


def test_a_search_gives_the_name_then_its_beginnings_then_the_rest(store_of):
    linker = Linker(store_of("Red Oak|in|$; Oakland|in|USA; Oak|in|USA; Oaxaca|in|Mexico; 橡树林|in|USA"))
    assert linker.search("oak") == ["Oak", "Oakland", "Red Oak"]
    assert linker.search("oax") == ["Oaxaca"]
    assert linker.search("橡") == linker.search("树林") == ["橡树林"]
