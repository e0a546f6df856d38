"""Replies from an exported model: text in, text out, with the facts behind each."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from engine.dialogue import words
from engine.dialogue.example import Example, encode, entries_said
from engine.dialogue.export import Manifest, find_export
from engine.dialogue.faithfulness import rambles, unsupported_numbers, wrong_relation, wrong_topic
from engine.dialogue.gains import Settings
from engine.dialogue.phrasing import is_attested
from engine.dialogue.runtime import OnnxRuntime, Runtime
from engine.dialogue.sample import Sample, Triple
from engine.dialogue.scene import Scene
from engine.dialogue.search import Found, Search
from engine.dialogue.vocabulary import TOPIC_A
from engine.errors import InputError
from engine.knowledge import sentence
from engine.text.language import Phrase

MAX_BEAM = 64
_CAUTIOUS = Settings(beam=10, length_reward=0.5, overlap_reward=1.0, floor=0.0)
_BATCH = {"CUDA": 256}
_CPU_BATCH = 8  # more only waits longer for the longest reply
_INTRODUCTION = Phrase("Let's talk about {topic}.", "我们聊聊{topic}吧。")


@dataclass(frozen=True)
class Reply:
    text: str
    tokens: tuple[str, ...]  # segmented as the training data was
    facts: tuple[Triple, ...]
    plain: bool = False  # no candidate was faithful, so a fact is stated plainly


class Responder:
    def __init__(self, manifest: Manifest, runtime: Runtime):
        self.vocabulary, self.settings = manifest.vocabulary, manifest.search
        self.language, self.device = manifest.vocabulary.language, runtime.device
        self._search = Search(runtime, manifest.vocabulary)
        self._batch = _BATCH.get(runtime.device, _CPU_BATCH)

    @classmethod
    def load(cls, model: str | Path) -> "Responder":
        """`zh`, `en`, or an export's folder."""
        folder = find_export(model)
        return cls(Manifest.read(folder), OnnxRuntime(folder))

    def reply(
        self,
        goal: Sequence[Sequence[str]],
        knowledge: Sequence[Sequence[str]],
        history: Sequence[str] = (),
        beam: int | None = None,
    ) -> Reply:
        """A `beam` of 1 decodes greedily."""
        return self.reply_many([Sample.of({"goal": goal, "knowledge": knowledge, "history": history})], beam)[
            0
        ]

    def reply_many(
        self, samples: Iterable[Mapping[str, Any] | Sample], beam: int | None = None
    ) -> list[Reply]:
        if beam is not None and not (isinstance(beam, int) and 1 <= beam <= MAX_BEAM):
            raise InputError(f"beam must be a whole number from 1 to {MAX_BEAM}, not {beam!r}")
        checked = [_checked(sample, number) for number, sample in enumerate(samples, 1)]
        settings = replace(self.settings, beam=beam or self.settings.beam)
        replies = []
        for batch, examples in self._batches(checked):
            for sample, example, found in zip(
                batch, examples, self._search.run(examples, settings), strict=True
            ):
                reply = next(self._faithful(sample, example.scene, found), None)
                replies.append(
                    reply or next(iter(self.candidates(sample)), None) or self._plain(example, found)
                )
        return replies

    def candidates(self, sample: Sample) -> list[Reply]:
        """A wide, cautious search's faithful replies, best first, for a caller with demands of its own."""
        example = encode(Scene(self.vocabulary, sample.goal, sample.knowledge), sample)
        [found] = self._search.run([example], _CAUTIOUS)
        return list(self._faithful(sample, example.scene, found))

    def perplexity(self, samples: Sequence[Sample]) -> float:
        """Per word of the references as they are segmented, each end counted as one more."""
        total = sum(self._search.log_likelihood(examples) for _, examples in self._batches(samples))
        return math.exp(-total / sum(len(words.segmented(sample.response)) + 1 for sample in samples))

    def _batches(self, samples: Sequence[Sample]) -> Iterator[tuple[Sequence[Sample], list[Example]]]:
        for start in range(0, len(samples), self._batch):
            batch, examples = samples[start : start + self._batch], []
            for (goal, knowledge), turns in groupby(batch, lambda sample: (sample.goal, sample.knowledge)):
                scene = Scene(self.vocabulary, goal, knowledge)
                examples += [encode(scene, sample) for sample in turns]
            yield batch, examples

    def _faithful(self, sample: Sample, scene: Scene, found: Found) -> Iterator[Reply]:
        asked = [entry for entry in scene.entries if entry.fact in sample.focus]
        for candidate in filter(None, found.candidates):
            spelled = scene.spell(candidate)
            keys, text = [words.key(word) for word in spelled], words.join(spelled)
            if asked and sample.written and self.vocabulary.phrasing:
                # The model may say a value and its suffix as one word, and jieba may join others.
                faithful = is_attested(keys, scene, asked[0]) or is_attested(
                    scene.split(text), scene, asked[0]
                )
            else:
                faithful = not (
                    wrong_relation(keys, scene) or wrong_topic(keys, scene) or rambles(keys, scene)
                )
            if faithful and not unsupported_numbers(text, sample):
                facts = (scene.entries[index].fact for index in sorted(entries_said(scene, keys, text)))
                yield Reply(text, words.tokens(spelled), tuple(filter(None, facts)))

    def _plain(self, example: Example, found: Found) -> Reply:
        ranked = sorted(zip(example.scene.entries, found.selection, strict=False), key=lambda pair: -pair[1])
        facts = tuple(entry.fact for entry, _ in ranked if entry.fact)[:1]
        if facts:
            head, relation, tail = facts[0]
            text = sentence((head, relation, words.spoken(tail, self.language)), self.language)
        else:
            text = _INTRODUCTION(self.language, topic=example.scene.spellings[TOPIC_A])
        return Reply(words.unspaced(text), tuple(words.segmented(words.unspaced(text))), facts, plain=True)


def _checked(sample: Mapping[str, Any] | Sample, number: int) -> Sample:
    try:
        return sample if isinstance(sample, Sample) else Sample.of(sample)
    except InputError as error:
        raise InputError(f"sample {number}: {error}") from error
