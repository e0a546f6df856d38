"""What a trained model says to samples, and how that scores."""

import copy
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from engine.dialogue.replying import words
from engine.dialogue.replying.example import Example
from engine.dialogue.replying.export import Manifest
from engine.dialogue.replying.gains import Settings
from engine.dialogue.replying.search import Search
from engine.dialogue.replying.vocabulary import Vocabulary
from engine.dialogue.responder import Reply, Responder
from engine.dialogue.sample import Dialogue, Sample
from engine.training.graphs import EagerRuntime
from engine.training.losses import surprisals
from engine.training.model import KgDg
from engine.training.tasks import encode_dialogues, episodes
from engine.training.trainer import Trainer
from eval.bootstrap import Measure, ratio
from eval.papers.trials import PAPER
from eval.replies import dialogues, reply_measures

_GREEDY = Settings(beam=1, length_reward=0, overlap_reward=0, floor=0)
_BATCH = 48
TEST_TIME_STEPS = 10
_TEST_TASKS = 20

Answer = tuple[str, tuple[str, ...], float]  # a reply's text and words, and the NLL of what the person said


class TestTask(NamedTuple):
    support: list[Sample]
    query: list[Sample]


def answer(model: KgDg, samples: Sequence[Sample], served: bool = False) -> list[Answer]:
    """Unless `served`, greedily and unchecked, so that a score is the model's alone."""
    examples, runtime = _examples(samples, model.vocabulary), EagerRuntime(model)
    if served:
        replies = Responder(Manifest(model.vocabulary, {}), runtime).reply_many(samples)
    else:
        search, starts = Search(runtime, model.vocabulary), range(0, len(examples), _BATCH)
        found = chain(*(search.run(examples[start : start + _BATCH], _GREEDY) for start in starts))
        said = (
            turn.scene.spell(next(iter(f.candidates), [])) for turn, f in zip(examples, found, strict=True)
        )
        replies = [Reply(words.join(reply), words.tokens(reply), ()) for reply in said]
    return [(r.text, r.tokens, nll) for r, nll in zip(replies, surprisals(model, examples), strict=True)]


def answer_adapted(model: KgDg, task: TestTask) -> list[Answer]:
    """The paper's test-time steps on the support set, at its rate."""
    trainer, support = Trainer(copy.deepcopy(model), PAPER), _examples(task.support, model.vocabulary)
    for _ in range(TEST_TIME_STEPS):
        trainer.update("supervised", support, 0)
    return answer(trainer.averaged, task.query)


def unseen_tasks(samples: Sequence[Sample]) -> list[TestTask]:
    """Of the paper's size, each of one kind of goal."""
    grouped: dict[object, Dialogue] = {}
    for dialogue, sample in zip(dialogues(samples), samples, strict=True):
        grouped.setdefault(dialogue, []).append(sample)
    encoded = encode_dialogues(list(grouped.values()), Vocabulary("zh"))
    sample_of = dict(zip(map(id, chain(*encoded)), chain(*grouped.values()), strict=True))
    [tasks, *_] = episodes(encoded, replace(PAPER, tasks=_TEST_TASKS), random.Random(0))
    return [TestTask(*([sample_of[id(turn)] for turn in part] for part in task)) for task in tasks]


def measures(answers: Sequence[Answer], samples: Sequence[Sample]) -> dict[str, Measure]:
    replies = [Reply(text, tokens, ()) for text, tokens, _ in answers]
    return {
        "ppl": _perplexity([nll for *_, nll in answers], samples),
        **reply_measures(replies, samples, "zh"),
    }


def perplexity(model: KgDg, samples: Sequence[Sample]) -> Measure:
    return _perplexity(surprisals(model, _examples(samples, model.vocabulary)), samples)


def _perplexity(nlls: list[float], samples: Sequence[Sample]) -> Measure:
    lengths = (len(words.segmented(sample.response)) + 1 for sample in samples)
    return ratio(nlls, lengths).then(np.exp).by(dialogues(samples))


def _examples(samples: Sequence[Sample], vocabulary: Vocabulary) -> list[Example]:
    runs = [list(turns) for _, turns in groupby(samples, lambda sample: (sample.goal, sample.knowledge))]
    return list(chain(*encode_dialogues(runs, vocabulary)))
