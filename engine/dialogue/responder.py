"""Replies from an exported model: text in, text out, with the facts behind each."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from engine.dialogue.replying import words
from engine.dialogue.replying.example import Example, encode, entries_said
from engine.dialogue.replying.export import Manifest, find_export
from engine.dialogue.replying.faithfulness import is_faithful
from engine.dialogue.replying.gains import Settings
from engine.dialogue.replying.runtime import OnnxRuntime, Runtime
from engine.dialogue.replying.scene import Scene
from engine.dialogue.replying.search import Found, Search
from engine.dialogue.replying.vocabulary import TOPIC_A
from engine.dialogue.sample import Sample, Triple
from engine.errors import InputError
from engine.knowledge import sentence
from engine.text.language import Phrase

_CAUTIOUS = Settings(beam=10, length_reward=0.5, overlap_reward=1.0, floor=0.0)
_SCENES = 64  # kept, so that a conversation's facts are prepared once
NAMING = Phrase("Let's talk about {topic}.", "我们聊聊{topic}吧。")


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
        self._scene = lru_cache(_SCENES)(partial(Scene, manifest.vocabulary))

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
        sample = Sample.of({"goal": goal, "knowledge": knowledge, "history": history})
        return self.reply_many([sample], beam)[0]

    def reply_many(
        self, samples: Iterable[Mapping[str, Any] | Sample], beam: int | None = None
    ) -> list[Reply]:
        settings = self.settings if beam is None else replace(self.settings, beam=beam)
        batches = self._batches([_checked(sample, number) for number, sample in enumerate(samples, 1)])
        if len(batches) == 1:
            return self._replies(batches[0], settings)
        with ThreadPoolExecutor(os.cpu_count()) as threads:  # the runtime lets go of Python's lock
            return list(chain(*threads.map(self._replies, batches, repeat(settings))))

    def candidates(self, sample: Sample) -> list[Reply]:
        """A wide, cautious search's faithful replies, best first, for a caller with demands of its own."""
        [example] = self._examples([sample])
        [found] = self._search.run([example], _CAUTIOUS)
        return list(self._faithful(sample, example.scene, found))

    def perplexity(self, samples: Sequence[Sample]) -> float:
        """Per word of the references as they are segmented, each end counted as one more."""
        total = sum(self._search.log_likelihood(self._examples(batch)) for batch in self._batches(samples))
        return math.exp(-total / sum(len(words.segmented(sample.response)) + 1 for sample in samples))

    def _batches(self, samples: Sequence[Sample]) -> list[Sequence[Sample]]:
        size = self._search.runtime.batch
        return [samples[start : start + size] for start in range(0, len(samples), size)]

    def _examples(self, samples: Sequence[Sample]) -> list[Example]:
        return [encode(self._scene(sample.goal, sample.knowledge), sample) for sample in samples]

    def _replies(self, samples: Sequence[Sample], settings: Settings) -> list[Reply]:
        examples = self._examples(samples)
        return list(map(self._best, samples, examples, self._search.run(examples, settings)))

    def _best(self, sample: Sample, example: Example, found: Found) -> Reply:
        reply = next(self._faithful(sample, example.scene, found), None)
        return reply or next(iter(self.candidates(sample)), None) or self._plain(example, found)

    def _faithful(self, sample: Sample, scene: Scene, found: Found) -> Iterator[Reply]:
        for candidate in filter(None, found.candidates):
            spelled = scene.spell(candidate)
            keys, text = [words.key(word) for word in spelled], words.join(spelled)
            if is_faithful(keys, text, scene, sample):
                facts = (scene.entries[index].fact for index in sorted(entries_said(scene, keys, text)))
                yield Reply(text, words.tokens(spelled), tuple(filter(None, facts)))

    def _plain(self, example: Example, found: Found) -> Reply:
        ranked = sorted(zip(example.scene.entries, found.selection, strict=False), key=lambda pair: -pair[1])
        facts = tuple(entry.fact for entry, _ in ranked if entry.fact)[:1]
        if facts:
            head, relation, tail = facts[0]
            text = sentence((head, relation, words.spoken(tail, self.language)), self.language)
        else:
            text = NAMING(self.language, topic=example.scene.spellings[TOPIC_A])
        return Reply(words.unspaced(text), tuple(words.segmented(words.unspaced(text))), facts, plain=True)


def _checked(sample: Mapping[str, Any] | Sample, number: int) -> Sample:
    try:
        return sample if isinstance(sample, Sample) else Sample.of(sample)
    except InputError as error:
        raise InputError(f"sample {number}: {error}") from error
