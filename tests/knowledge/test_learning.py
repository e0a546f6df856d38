import pytest

from engine import InputError, Knowledge, Store


def own(store, user="ann"):
    return {tuple(fact) for fact in store.own_facts(user)}


def test_stockholm(store_of):
    store = store_of()
    ann, bob = Knowledge(store, user="ann"), Knowledge(store, user="bob")
    assert ann.say("Hey, I visited Stockholm last week. The place is awesome!").text.endswith(
        "Where is Stockholm?"
    )
    assert ann.say("Stockholm is the capital of Sweden.").kind == "learned"
    assert own(store) == {
        ("ann", "visited", "Stockholm", "private"),
        ("Stockholm", "capital of", "Sweden", "pending"),
    }
    assert "no one else has confirmed" in ann.say("What is the capital of Sweden?").text
    turn = bob.say("What is the capital of Sweden?")
    assert (turn.kind, turn.answers, turn.options) == ("question", (), ("yes", "no", "skip"))

    for user in "bob", "cy":
        knowledge = Knowledge(store, user=user)
        assert knowledge.verify().facts[0].key == ("Stockholm", "capital of", "Sweden")
        knowledge.say("yes")
        assert knowledge.verify() is None
    assert Knowledge(store).say("What is the capital of Sweden?").facts[0].status == "verified"


def test_denials_reject_and_guests_are_not_asked(films, ann):
    ann.say("Sydney is the capital of Australia.")
    assert Knowledge(films).verify() is None is ann.verify()
    for user, reply in ("bob", "no"), ("cy", "skip"), ("di", "不是"):
        knowledge = Knowledge(films, user=user)
        knowledge.verify()
        knowledge.say(reply)
    assert ann.answer("What is the capital of Australia?") is None
    assert ann.say("Sydney is the capital of Australia.").kind == "declined"


def test_others_are_asked_near_the_subject_and_seldom(films, ann):
    ann.say("Avatar stars Zoe Saldana and Sam Worthington.")
    bob = Knowledge(films, user="bob")
    assert bob.say("Who directed Inception?").options == ()
    turn = bob.say("Who directed Avatar?")
    assert (turn.kind, turn.answers, turn.options) == ("answer", ("James Cameron",), ("yes", "no", "skip"))
    assert films.claim(bob.say("yes").facts[0], "ann").confirmations == 1
    assert [bool(bob.say("Who directed Avatar?").options) for _ in range(3)] == [False, False, True]


def test_a_clash_is_pointed_out_and_overturns_nothing(films, ann):
    assert (
        "clashes with what I know: Berlin is the capital of Germany."
        in ann.say("Bonn is the capital of Germany.").text
    )
    assert ann.say("What is the capital of Germany?").answers[0] == "Berlin"
    assert "clash" not in ann.say("Dunkirk stars Kenneth Branagh.").text


def test_undo_takes_a_fact_back(films, ann):
    ann.say("Oslo is the capital of Norway.")
    ann.say("undo")
    assert own(films) == set()
    ann.say("Oslo is the capital of Norway.")
    assert ann.say("Forget that Paris is the capital of France").kind == "declined"
    ann.say("Forget that Oslo is the capital of Norway")
    assert (own(films), len(films.facts(head="Paris"))) == (set(), 1)


def test_a_near_name_is_asked_about_before_it_is_stored(films, ann):
    assert ann.say("Tenet was directed by Nolan.").options == ("yes", "no")
    assert own(films) == set()
    assert ann.say("yes").facts[0].key == ("Tenet", "directed_by", "Christopher Nolan")


@pytest.mark.parametrize(
    "said",
    [
        "Heat was not directed by James Cameron.",
        "Maybe Oslo is the capital of Norway.",
        "If I stayed in Hilton I would be happy.",
        "I never stayed in Hilton.",
        "Aspirin rarely treats nausea.",
        "Aspirin fails to treat nausea.",
        "Suppose I am right. Oslo is the capital of Norway.",
        "Oslo is the capital of Norway?",
        "奥斯陆可能是挪威的首都。",
    ],
)
def test_what_is_not_asserted_is_not_stored(films, ann, said):
    assert ann.say(said).kind != "learned"
    assert own(films) == set()


@pytest.mark.parametrize(
    "said",
    ["I live in Oslo.", "My wife is Jane.", "I was born in Rome", "Ann lives in Oslo.", "我住在奥斯陆"],
)
def test_what_users_say_of_themselves_stays_private(films, ann, said):
    ann.say(said)
    assert [fact[3] for fact in own(films)] == ["private"]
    assert Knowledge(films, user="bob").verify() is None


@pytest.mark.parametrize(("reply", "kept"), [("yes", True), ("no", False)])
def test_a_belief_is_confirmed(films, ann, reply, kept):
    assert ann.say("I stayed in Hilton at 150 Pine Street").options == ("yes", "no")
    assert own(films) == {("Hilton", "is-a", "hotel", "pending"), ("ann", "stayed in", "Hilton", "private")}
    ann.say(reply)
    assert (("Hilton", "has-address", "150 Pine Street", "pending") in own(films)) == kept


def test_a_belief_without_its_slot_is_asked_for(films, ann):
    assert ann.say("I stayed in Hilton").text.endswith("What is the address of Hilton?")
    ann.say("It's at 150 Pine Street.")
    assert ann.say("Where is Hilton?").answers == ("150 Pine Street",)


@pytest.mark.parametrize("name", ["Grandma", "Hilda"])
def test_the_people_that_a_user_visits_stay_private(films, ann, name):
    ann.say(f"I visited {name} last week")
    ann.say("She is in hospital")
    assert own(films) == {("ann", "visited", name, "private")}


def test_a_city_is_not_taken_for_a_hotel(films, ann):
    ann.say("I stayed in Paris last year")
    assert own(films) == {("ann", "stayed in", "Paris", "private")}


PATTERNS = """
- pattern: "* i planted {plant} [in {month}] *"
  facts: [["{plant}", is-a, plant]]
  beliefs: [["{plant}", sown in, "{month}"]]
"""


def test_a_builders_patterns(films, tmp_path):
    (path := tmp_path / "garden.yaml").write_text(PATTERNS.replace("\n", "\r\n"), "utf-8-sig")
    turn = Knowledge(films, user="ann", patterns=path).say("I planted Borage in April")
    assert turn.text.endswith("Is it right that Borage was sown in April?")
    assert own(films) == {("Borage", "is-a", "plant", "pending")}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"{month}"]', '"{year}"]', "line 2: no pattern has the slot {year}"),
        ("is-a, ", "", "line 3: facts and"),
        ('*"', '("', "line 2"),
        ("facts", "- facts", "line 3: expected"),
    ],
)
def test_wrong_patterns_are_refused(films, tmp_path, old, new, cause):
    (path := tmp_path / "garden.yaml").write_text(PATTERNS.replace(old, new))
    with pytest.raises(InputError, match=cause):
        Knowledge(films, patterns=path)


@pytest.mark.parametrize(
    "reply",
    [
        "James Cameron",
        "Dunkirk was directed by Christopher Nolan.",
        "Christopher Nolan lensed Dunkirk.",
        "Who was Titanic directed by?",
    ],
)
def test_a_clue_teaches_a_wording(films, ann, reply):
    assert ann.say("Who lensed Titanic?").kind == "question"
    assert ann.say(reply).answers == ("James Cameron",)
    assert ann.say("who lensed inception").answers == ("Christopher Nolan",)
    assert ann.say("Which films were lensed by James Cameron?").answers == ("Titanic", "Avatar")
    assert own(films) == set()


def test_a_correction_teaches_a_wording(ann):
    assert ann.say("Who made Titanic?").answers == ("James Cameron",)
    assert ann.say("No, it's Kate Winslet").answers == ("Kate Winslet",)
    assert ann.say("Who made Inception?").answers == ("Tom Hardy",)


def test_a_correction_never_changes_what_a_relations_own_name_means(ann):
    ann.say("Who directed Titanic?")
    assert ann.say("I meant the actor").answers == ("Kate Winslet",)
    assert ann.say("Who directed Inception?").answers == ("Christopher Nolan",)


def test_a_wording_is_verified_survives_a_restart_and_can_be_forgotten(tmp_path):
    with Store(tmp_path / "bot.duckdb") as store:
        store.add([("Heat", "directed_by", "Michael Mann"), ("Jaws", "directed_by", "Steven Spielberg")])
        ann = Knowledge(store, user="ann")
        ann.say("Who lensed Heat?")
        ann.say("Michael Mann")
        for user in "bob", "cy":
            knowledge = Knowledge(store, user=user)
            assert knowledge.answer("Who lensed Jaws?") is None
            assert "Who lensed X?" in knowledge.verify().text
            knowledge.say("yes")
    with Store(tmp_path / "bot.duckdb") as store:
        guest = Knowledge(store)
        assert guest.answer("Who lensed Jaws?").answers == ("Steven Spielberg",)
        store.forget(store.wordings("knowledge")[0])
        assert guest.answer("Who lensed Jaws?") is None


def test_a_surname_that_is_also_an_asking_word_makes_no_question(films, ann):
    ann.say("何平安 starred in Titanic.")
    assert any("何平安" in fact for fact in own(films))
