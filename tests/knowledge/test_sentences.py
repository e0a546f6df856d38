import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.knowledge import plain_words, sentence, sentences
from engine.knowledge.understanding.sentences import question


@pytest.mark.parametrize(
    ("fact", "said"),
    [
        (("Heat", "directed_by", "Michael Mann"), "Heat was directed by Michael Mann."),
        (("Boston", "LocatedInCountry", "USA"), "Boston is located in USA."),
        (("Paris", "capital of", "France"), "Paris is the capital of France."),
        (("Obama", "CitizenOf", "USA"), "Obama is a citizen of USA."),
        (("Basil", "native range", "India"), "The native range of Basil is India."),
        (("aspirin", "treats", "pain"), "aspirin treats pain."),
        (("Hilton", "is-a", "hotel"), "Hilton is a hotel."),
        (("Heat", "has_tags", "heist"), "The tags of Heat include heist."),
        (("Basil", "edible", "no"), "Basil is not edible."),
        (("Nimbus", "founded", "2009"), "Nimbus was founded in 2009."),
        (("Eve", "http://example.org/o#birthPlace", "Lyon"), "The birth place of Eve is Lyon."),
        (("Heat", "导演", "Michael Mann"), "The director of Heat is Michael Mann."),
    ],
)
def test_a_fact_in_english(fact, said):
    assert sentence(fact, "en") == said


@pytest.mark.parametrize(
    ("fact", "said"),
    [
        (("罗勒", "原产地", "印度"), "罗勒的原产地是印度。"),
        (("杭州", "位于", "浙江"), "杭州位于浙江。"),
        (("围城", "作 者", "钱锺书"), "围城的作者是钱锺书。"),
        (("Heat", "directed_by", "Michael Mann"), "Heat的导演是Michael Mann。"),
        (("Paris", "capital of", "France"), "Paris是France的首都。"),
    ],
)
def test_a_fact_in_chinese(fact, said):
    assert sentence(fact, "zh") == said


def test_facts_that_share_an_end_share_a_sentence():
    facts = [("A", "treats", "pain"), ("B", "treats", "pain"), ("C", "genre", "war"), ("C", "genre", "drama")]
    assert sentences(facts, "en") == "A and B treat pain. The genres of C are war and drama."
    assert sentences([(f"f{i}", "made by", "X") for i in range(20)], "en").endswith(
        "f7 and 12 more were made by X."
    )


def test_the_listener_is_you():
    facts = [("ann", "lives in", "Oslo"), ("ann", "name", "Ann"), ("ann", "born in", "Rome")]
    assert (
        sentences(facts, "en", listener="ann") == "You live in Oslo. Your name is Ann. You were born in Rome."
    )


def test_either_end_can_be_asked_for():
    assert question("Hilton", "has-address", None, "en") == "What is the address of Hilton?"
    assert question("Eve", "born in", None, "en") == "Where was Eve born?"
    assert question(None, "treats", "pain", "en") == "What treats pain?"
    assert question("围城", "作者", None, "zh") == "围城的作者是谁？"


def test_plain_words():
    assert [plain_words(name) for name in ("LocatedInCountry", "MADE_OF", "GDP")] == [
        "located in country",
        "made of",
        "GDP",
    ]


PIECES = [
    "of",
    "by",
    "is",
    "has",
    "in",
    "a",
    "the",
    "born",
    "Part",
    "uses",
    "_",
    " ",
    "-",
    ".",
    "?",
    "{x}",
    "7",
    "于",
    "导演",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=4),
    st.sampled_from(["", " "]),
    st.sampled_from(["en", "zh"]),
)
def test_any_relation_can_be_said_and_asked(pieces, joiner, language):
    relation = joiner.join(pieces).strip() or "r"
    said = sentences([("Aa", relation, "Bb"), ("Aa", relation, "Cc"), ("Me", relation, "Dd")], language, "Me")
    assert all(name in said for name in ("Aa", "Bb", "Cc", "Dd"))
    assert "Aa" in question("Aa", relation, None, language)
    assert "Bb" in question(None, relation, "Bb", language)
