"""Each expected value is worked out by hand, or comes from sacrebleu or SciPy."""

import math
import random

import numpy as np
import pytest
import sacrebleu
from scipy import stats

from engine.dialogue.scoring import reply_f1
from eval.bootstrap import average, mean, ratio
from eval.commands import bundled
from eval.commands.snips import slot_f1
from eval.datasets.commands import Case
from eval.metrics import bleu, distinct, f1
from eval.replies import text_f1
from eval.users.commander import Outcome, canonical

REPLIES = ["你 看 过 英雄 吗", "导演 是 张艺谋 导演", "好"]
REFERENCES = ["你 看 过 这部 电影 吗", "导演 是 张艺谋 啊", "好 的 呀"]


def split(texts):
    return [text.split() for text in texts]


def test_bleu_by_hand():
    # 8 of 10 words (the second 导演 is clipped) and 4 of 7 pairs; the references have 13 words.
    brevity = math.exp(1 - 13 / 10)
    assert bleu(split(REPLIES), split(REFERENCES), 1).value == pytest.approx(brevity * 8 / 10)
    assert bleu(split(REPLIES), split(REFERENCES), 2).value == pytest.approx(
        brevity * (8 / 10 * 4 / 7) ** 0.5
    )
    assert bleu([[]], [["a"]], 2).value == 0


@pytest.mark.parametrize("order", [1, 2, 4])
def test_bleu_is_sacrebleus(order):
    chance = random.Random(order)
    theirs = sacrebleu.BLEU(tokenize="none", smooth_method="none", max_ngram_order=order)
    for _ in range(20):
        said, expected = (
            [" ".join(chance.choices("甲乙丙丁", k=chance.randrange(least, 12))) for _ in range(15)]
            for least in (0, 1)
        )
        wanted = theirs.corpus_score(said, [expected]).score / 100
        assert bleu(split(said), split(expected), order).value == pytest.approx(wanted)


def test_f1_pools_characters_over_the_set():
    # Hits 4 + 6 + 1, of 6 + 8 + 1 said and 8 + 7 + 3 expected.
    wanted = pytest.approx(100 * 2 * 11 / (15 + 18))
    assert text_f1(REPLIES, REFERENCES, "zh").value == wanted
    assert reply_f1(REPLIES, REFERENCES, "zh") == wanted


def test_english_f1_counts_words_of_any_case():
    assert text_f1(["The cat sat"], ["the dog sat down"], "en").value == pytest.approx(100 * 2 * 2 / 7)


def test_distinct():
    assert distinct([["a", "b", "a"], ["a", "b"]], 1).value == pytest.approx(2 / 5)
    assert distinct([["a", "b", "a"], ["a", "b"]], 2).value == pytest.approx(2 / 3)


def test_distincts_interval_is_as_wide_as_fresh_samples_vary():
    chance = np.random.default_rng(0)
    sets = [distinct(chance.zipf(1.4, (150, 8)).tolist(), 1) for _ in range(40)]
    low, high = sets[0].interval()
    assert low < sets[0].value < high
    assert high - low == pytest.approx(2 * 1.96 * np.std([each.value for each in sets]), rel=0.3)


def test_slot_f1_weights_slots_by_support_and_intents_equally():
    examples = [
        {"intent": "play", "expected": [("song", "a"), ("by", "b")], "tagged": [("song", "a")]},
        {"intent": "play", "expected": [("song", "c")], "tagged": [("song", "x"), ("year", "y")]},
        {"intent": "rate", "expected": [("song", "d")], "tagged": [("song", "d")]},
    ]
    assert slot_f1(examples).value == pytest.approx(((2 * 0.5 + 1 * 0) / 3 + 1) / 2)


def test_the_measures_of_commands():
    def call(action, **arguments):
        return [{"action": action, "arguments": arguments}]

    meant = [call("Move", x=1, y=2), call("Move", x=1, y=2), call("Drop", x=1), []]
    ran = [(call("Move", x=1, y=2), True), (call("Move", x=1, y=3), False), ([], False), ([], False)]
    row = bundled.row(
        "",
        [Case("", None, calls) for calls in meant],
        [Outcome(canonical(calls), asked) for calls, asked in ran],
    )
    assert row.metrics == pytest.approx(
        {
            "action_accuracy": 3 / 4,
            "argument_f1": 6 / 9,
            "exact": 2 / 4,
            "wrong_action": 1 / 4,
            "confirmations": 1,
        }
    )
    assert row.worst(1)[0]["ran"] == "Move(x=1; y=3)"


def test_a_pooled_interval_is_scipys():
    chance = np.random.default_rng(0)
    wholes = chance.integers(1, 20, 300)
    parts = chance.binomial(wholes, chance.random(300))
    theirs = stats.bootstrap(
        (parts, wholes), lambda a, b, axis: a.sum(axis) / b.sum(axis), paired=True, method="percentile"
    )
    assert ratio(parts, wholes).interval() == pytest.approx(theirs.confidence_interval, abs=0.006)


def test_copies_of_an_example_add_no_certainty_when_grouped():
    values = np.random.default_rng(0).random(50)
    copied = mean(np.repeat(values, 9))
    assert copied.by(np.repeat(range(50), 9)).interval() == pytest.approx(mean(values).interval())
    assert np.ptp(copied.interval()) < np.ptp(mean(values).interval()) / 2


def test_a_paired_difference_cancels_what_two_systems_share():
    values = np.random.default_rng(0).random(50)
    assert (mean(values + 0.01) - mean(values)).interval() == pytest.approx((0.01, 0.01))
    assert average([mean(values), mean(1 - values)]).interval() == pytest.approx((0.5, 0.5))


def test_a_resample_with_nothing_to_measure_does_not_widen_the_interval():
    assert ratio([2, 0], [2, 0]).interval() == (1, 1)
    assert mean([1, 0]).interval() == (0, 1)


def test_no_examples_score_zero():
    assert (f1([], []).value, mean([]).interval()) == (0, (0, 0))
