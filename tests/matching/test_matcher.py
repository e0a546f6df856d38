import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InputError
from engine.matching import Matcher, Ranker, expand, pattern_from


def test_slots_come_back_as_typed_and_the_most_literal_reading_first():
    matcher = Matcher()
    matcher.add("* stayed (in|at) {hotel} [at {address}]", "stay")
    assert [match.slots for match in matcher.match("Hi, I STAYED in Hilton at 150 Pine Street.")] == [
        {"hotel": "Hilton", "address": "150 Pine Street"},
        {"hotel": "Hilton at 150 Pine Street"},
    ]


def test_the_caller_gives_slots_their_types():
    matcher = Matcher()
    matcher.add("{head}的{noun}是{tail}", "fact")
    found = matcher.match("我的父亲母亲的导演是张艺谋", lambda slot, text: slot != "noun" or text == "导演")
    assert [match.slots["head"] for match in found] == ["我的父亲母亲"]


def test_a_pattern_is_learned_from_a_sentence_and_removed():
    matcher, pattern = Matcher(), pattern_from("who helmed Up (really)?", {"film": (11, 13)})
    matcher.add(pattern, "director")
    assert matcher.match("Who helmed Star Wars, really")[0].slots == {"film": "Star Wars"}
    matcher.remove(pattern, "director")
    assert matcher.match("Who helmed Star Wars, really") == []


@pytest.mark.parametrize("similarity", ["jaccard", "vsm", "embedding"])
def test_the_nearest_bag_is_found_among_many(similarity):
    ranker = Ranker(similarity)
    for number in range(300):
        ranker.add(frozenset(["who", "is", str(number)]), "who")
    ranker.add(frozenset(["who", "directed"]), "director")
    query = frozenset(["tell", "who", "directed", "it"])
    assert 0 < ranker.score(query, "who") < ranker.score(query, "director") < 1
    assert ranker.score(frozenset(["who", "is", "299"]), "who") == 1


@pytest.mark.parametrize("pattern", ["(a|b", "a]", "{two words}", "(" * 500, "(a|b)" * 40])
def test_a_bad_pattern_is_refused(pattern):
    with pytest.raises(InputError):
        expand(pattern)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("ab 的(){}[]|*'", max_size=12), st.text("ab 的(){}[]|*'", max_size=12))
def test_a_sentence_matches_the_pattern_learned_from_it(before, after):
    sentence, matcher = f"{before} Zed {after}", Matcher()
    matcher.add(pattern_from(sentence, {"name": (len(before) + 1, len(before) + 4)}), 1)
    assert {"name": "Zed"} in [match.slots for match in matcher.match(sentence)]
