import random

import pytest

from engine import InputError
from engine.knowledge.inference import Link, Reasoner, graph_of
from engine.store import Fact, Store

UNIVERSITIES = [
    ("Imperial College", "UniversityLocatedIn", "London"),
    ("Imperial College", "UniversityInCountry", "UK"),
    ("Harvard University", "UniversityInCountry", "USA"),
    ("Sorbonne", "UniversityInCountry", "France"),
]
POLITICIANS = [
    ("David Cameron", "BornIn", "London"),
    ("London", "CapitalOfState", "England"),
    ("England", "StateOf", "UK"),
    ("Hawaii", "StateOf", "USA"),
    ("Bavaria", "StateOf", "Germany"),
    ("Bette Midler", "BornIn", "Honolulu"),
]


@pytest.fixture
def store():
    with Store(":memory:") as store:
        yield store


def reasoner_of(store, user=None):
    return Reasoner(graph_of(store, user))


def towns(people=300, loyal=1.0, seed=0):
    """People, of whom a share are citizens of the country they were born in. Returns facts, citizenships."""
    chance = random.Random(seed)
    facts = [(f"town {i}", "in", f"country {i % 8}") for i in range(40)]
    citizenships = []
    for person in range(people):
        town = chance.randrange(40)
        country = town % 8 if chance.random() < loyal else chance.randrange(8)
        facts += [
            (f"p{person}", "born in", f"town {town}"),
            (f"p{person}", "likes", f"dish {chance.randrange(9)}"),
        ]
        citizenships.append((f"p{person}", "citizen of", f"country {country}"))
    return facts, citizenships


def test_one_clue_and_one_fact_place_boston(store):
    store.add(UNIVERSITIES)
    reasoner = reasoner_of(store, "ann")
    assert reasoner.answers("Boston", "LocatedInCountry", None) == []
    store.teach(Fact("London", "LocatedInCountry", "UK"), "ann")
    store.teach(Fact("Harvard University", "UniversityLocatedIn", "Boston"), "ann")

    best = reasoner.answers("Boston", "LocatedInCountry", None)[0]
    assert (best.answer, best.sure) == ("USA", True)
    assert best.confidence < 0.8
    assert best.path == (
        ("Harvard University", "UniversityLocatedIn", "Boston"),
        ("Harvard University", "UniversityInCountry", "USA"),
    )
    assert reasoner.answers(None, "LocatedInCountry", "USA")[0].answer == "Boston"


def test_obama_is_asked_about_link_by_link(store):
    store.add(POLITICIANS)
    reasoner, question = reasoner_of(store, "ann"), ("Obama", "CitizenOf", "USA")
    store.teach(Fact("David Cameron", "CitizenOf", "UK"), "ann")
    assert reasoner.anchor(*question) == "Honolulu"

    store.teach(Fact("Obama", "BornIn", "Honolulu"), "ann")
    assert not reasoner.judge(*question).sure
    assert reasoner.missing_links(*question) == [Link("Honolulu", "CapitalOfState", "Hawaii")]
    assert reasoner.missing_links("Obama", "CitizenOf", None) == [Link("Honolulu", "CapitalOfState", None)]

    store.teach(Fact("Honolulu", "CapitalOfState", "Hawaii"), "ann")
    assert reasoner.judge(*question).sure
    assert len(reasoner.judge(*question).path) == 3
    assert reasoner.missing_links(*question) == []
    assert not reasoner.judge("Obama", "CitizenOf", "UK").sure


def test_a_clue_that_no_path_explains_gives_nothing_sure(store):
    store.add([*UNIVERSITIES, ("Lima", "LocatedInCountry", "Peru")])
    assert not any(found.sure for found in reasoner_of(store).answers("London", "LocatedInCountry", None))


def test_an_entity_of_another_kind_gets_no_sure_answer(store):
    languages = ("Mandarin", "French", "Hindi")
    films = [(f"film {i}", "language", languages[i % 3]) for i in range(31)]
    directors = [(film, "directed by", f"{language} director") for film, _, language in films[1:]]
    lands = ("China", "Japan", "Laos", "Nepal", "Oman")
    kinds = [(land, name, f"{land}'s {name}") for land in lands for name in ("currency", "capital", "flag")]
    oddities = [("film 0", "budget", "3"), ("film 0", "shot in", "May")]  # too rare to make it another kind
    store.add([*films, *directors, *kinds, *oddities, ("China", "language", "Mandarin")])
    reasoner = reasoner_of(store)
    assert reasoner.answers("film 0", "directed by", None)[0].sure
    assert not reasoner.answers("China", "directed by", None)[0].sure
    assert not reasoner.judge("China", "directed by", "Mandarin director").sure


def test_a_country_that_has_its_capital_is_given_no_second(store):
    store.add((f"{kind} {i}", "in", f"country {i}") for i in range(31) for kind in ("capital", "port"))
    store.add((f"capital {i}", "capital of", f"country {i}") for i in range(1, 31))
    reasoner = reasoner_of(store)
    assert reasoner.answers("capital 0", "capital of", None)[0].sure
    assert not reasoner.answers("port 1", "capital of", None)[0].sure


def test_the_one_known_town_of_a_country_is_not_taken_for_its_capital(store):
    kinds = ("capital", "port", "spa", "resort")
    store.add((f"{kind} {i}", "in", f"country {i}") for i in range(1, 31) for kind in kinds)
    store.add((f"capital {i}", "capital of", f"country {i}") for i in range(1, 31))
    store.add([("port 0", "in", "country 0")])
    reasoner = reasoner_of(store)
    assert not reasoner.answers("port 0", "capital of", None)[0].sure
    assert not reasoner.judge("port 0", "capital of", "country 0").sure


@pytest.mark.parametrize(("scored", "sure"), [(100, True), (30, False)])
def test_an_analogy_counts_only_where_most_films_have_the_relation(store, scored, sure):
    store.add((f"film {i}", "directed by", f"director {i // 5}") for i in range(100))
    store.add((f"film {i}", "music by", f"composer {i // 5}") for i in range(1, scored))
    best = reasoner_of(store).answers("film 0", "music by", None)[0]
    assert (best.answer, best.sure) == ("composer 0", sure)


def test_little_effort_still_finds_a_plain_rule(store):
    facts, citizenships = towns()
    store.add(facts + citizenships[1:])
    assert (
        Reasoner(graph_of(store), effort=0.01).answers("p0", "citizen of", None)[0].triple == citizenships[0]
    )
    with pytest.raises(InputError, match="effort"):
        Reasoner(graph_of(store), effort=0)


def test_forgetting_counts_at_once(store):
    facts, citizenships = towns()
    store.add(facts + citizenships[1:])
    reasoner = reasoner_of(store)
    best = reasoner.answers("p0", "citizen of", None)[0]
    assert (best.triple, best.sure) == (citizenships[0], True)
    store.forget(next(fact for fact in facts if fact[:2] == ("p0", "born in")))
    assert not reasoner.answers("p0", "citizen of", None)[0].sure


def test_a_new_relation_that_explains_an_old_one_counts_at_once(store):
    facts, citizenships = towns(people=60)
    store.add(facts[40:] + citizenships[1:] + [("p0", "likes", "tea")])
    reasoner = reasoner_of(store)
    reasoner.prepare("citizen of")
    store.add(facts[:40])
    best = reasoner.answers("p0", "citizen of", None)[0]
    assert (best.triple, best.sure, best.path[-1][1]) == (citizenships[0], True, "in")


@pytest.mark.parametrize("loyal", [0.0, 0.8, 1.0])
def test_confidence_is_about_the_share_that_is_right(store, loyal):
    facts, citizenships = towns(people=700, loyal=loyal)
    store.add(facts + citizenships[200:])
    reasoner = reasoner_of(store)
    best = [reasoner.answers(person, "citizen of", None)[0] for person, _, _ in citizenships[:200]]
    right = sum(found.triple in citizenships for found in best) / 200
    assert right == pytest.approx(loyal + (1 - loyal) / 8, abs=0.08)
    assert sum(found.confidence for found in best) / 200 == pytest.approx(right, abs=0.15)
    assert sum(found.sure for found in best) / 200 == pytest.approx(float(loyal > 0), abs=0.1)


def test_one_users_facts_change_nothing_for_another(store):
    facts, citizenships = towns(people=60)
    store.add(facts + citizenships[1:])

    def bobs_answers():
        return [reasoner_of(store, "bob").answers(person, "citizen of", None) for person in ("p0", "Zed")]

    for person in range(1, 40):
        store.teach(Fact(f"p{person}", "citizen of", "Narnia"), "ann", private=person % 2)
    store.teach(Fact("Zed", "born in", "town 3"), "ann", private=True)
    assert "Narnia" in [
        found.answer for found in reasoner_of(store, "ann").answers("Zed", "citizen of", None)
    ]

    with Store(":memory:") as untouched:
        untouched.add(facts + citizenships[1:])
        assert bobs_answers() == [reasoner_of(untouched).answers("p0", "citizen of", None), []]


def test_a_hub_does_not_stop_inference(store):
    facts, citizenships = towns()
    store.add(facts + citizenships[1:] + [(f"p{person}", "is a", "human") for person in range(50_000)])
    reasoner = reasoner_of(store)
    assert reasoner.answers("p0", "citizen of", None)[0].triple == citizenships[0]
    assert len(reasoner.scores("human", "citizen of", None)) < 5000
