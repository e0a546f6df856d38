import random

import pytest

from engine import InputError
from engine.knowledge import Request as Asked
from eval.datasets.links import LinkSet, Query
from eval.runner import run_suite
from eval.suite import Request
from eval.users.informant import Informant


def write(folder, **files):
    for name, facts in files.items():
        (folder / f"{name}.txt").write_text("".join("\t".join(fact) + "\n" for fact in facts))
    return str(folder)


@pytest.fixture
def towns(tmp_path):
    """People are citizens of the country that their town is in."""
    chance = random.Random(0)
    homes = {f"p{person}": chance.randrange(12) for person in range(100)}
    facts = [(f"t{town}", "within", f"c{town % 4}") for town in range(12)]
    facts += [(person, "from", f"t{town}") for person, town in homes.items()]
    true = [(person, "citizen", f"c{town % 4}") for person, town in homes.items()]
    false = [(person, "citizen", f"c{(town + 1) % 4}") for person, town in homes.items()]
    splits = {"train": facts + true[45:], "valid": true[:15], "test": true[15:45]}
    return write(tmp_path, **splits, valid_negatives=false[:15], test_negatives=false[15:45])


def test_ranks_are_filtered_and_ties_share_their_places(tmp_path):
    train = [("a", "r", "b"), ("d", "r", "e"), ("f", "r", "g")]
    data = LinkSet(Request(write(tmp_path, train=train, valid=[], test=[("a", "r", "c")])))
    query = Query(("a", "r", None), "c")
    assert data.rank(query, {"b": 9, "c": 5, "d": 1}) == 1
    assert data.rank(query, {"b": 5, "c": 5, "d": 5, "e": 7}) == 2.5
    assert data.rank(query, {"b": 5, "d": 5}) == 4  # d, then five entities tie
    assert data.rank(query, {}) == 3.5


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"valid\.txt"):
        LinkSet(Request(write(tmp_path, train=[("a", "r", "b")])))


def test_the_inference_suite_scores_a_folder(towns):
    metrics = run_suite("inference", Request(towns)).rows[0].metrics
    assert min(metrics[name] for name in ("mrr", "accuracy", "accuracy_without_labels", "precision")) > 0.95


def test_asking_helps_in_the_interaction_suite(towns):
    ours, distmult, _ = run_suite("interaction", Request(towns, compare=True)).rows
    assert ours.metrics["mrr"] > ours.metrics["mrr_without_asking"] + 0.1
    assert distmult.metrics["mrr"] > 0.1


def test_the_informant_keeps_the_answer_and_the_limits():
    giveaways = [("a", "r", "other"), ("b", "r", "a"), ("a", "s", "b")]
    user = Informant(
        giveaways + [("a", "s", str(n)) for n in range(5)] + [("x", "r", "y"), ("y", "r", "z")], 0
    )
    assert user.ask(Query(("a", "r", None), "b")) == "(a, r, ?)"
    facts = [user.reply(Asked("entity", "a")) for _ in range(4)]
    clues = [user.reply(Asked("clue", relation="r")) for _ in range(2)]
    assert len(set(facts[:3])) == 3
    assert all(fact[-2].isdigit() for fact in facts[:3])
    assert clues[0] in ("(x, r, y)", "(y, r, z)")
    assert facts[3] == clues[1] == "I don't know"
