"""Learns a vocabulary from dialogues: the words to know, those only to copy, and the prose values."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from engine.dialogue.corpus import Dialogue
from engine.dialogue.replying import words
from engine.dialogue.replying.scene import Scene
from engine.dialogue.replying.vocabulary import SPECIALS, Vocabulary
from engine.dialogue.replying.words import key
from engine.text.language import language_of
from engine.text.segment import holds_proper_noun
from engine.training.config import Architecture
from engine.training.cues import learn_cues
from engine.training.frames import learn_phrasing

_NUMBER = re.compile(r"\d|[两二三四五六七八九十][年月]")
_READ_ONLY = 2500  # words that are known, but never said unprompted


def main_language(dialogues: list[Dialogue]) -> str:
    return Counter(language_of(dialogue[0].response) for dialogue in dialogues).most_common(1)[0][0]


def learn_vocabulary(dialogues: list[Dialogue], shape: Architecture) -> Vocabulary:
    language = main_language(dialogues)
    blank = Vocabulary(
        language,
        quoted=_quoted_relations(dialogues),
        knowledge=shape.knowledge,
        copying=shape.copying,
        markers=shape.markers,
    )
    seen: Counter[str] = Counter()  # these three count dialogues
    unprompted: Counter[str] = Counter()
    copied: Counter[str] = Counter()
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    values: set[str] = set()
    in_written: set[str] = set()
    for dialogue in dialogues:
        scene = Scene(blank, dialogue[0].goal, dialogue[0].knowledge)
        in_facts = set(scene.keys[1:])
        values.update(scene.names)
        replies = [
            word for sample in dialogue for word in scene.split(sample.response) if word not in scene.markers
        ]
        if dialogue[0].written:  # these name nothing but their facts
            in_written.update(set(replies) - in_facts)
        heard = [word for utterance in dialogue[-1].history for word in scene.split(utterance)]
        seen.update(sorted({*in_facts, *replies, *heard} - set(scene.markers)))
        for word in dict.fromkeys(replies):
            (copied if word in in_facts and shape.copying else unprompted)[word] += 1
        for sample in dialogue:
            for word in _inside_sentences(sample.response):
                spellings[key(word)][word] += 1

    everyday = {word for word, count in unprompted.items() if count >= max(8, len(dialogues) / 120)}
    characters = set("".join(everyday))

    def spelled(word: str) -> str:
        return spellings[word].most_common(1)[0][0] if spellings[word] else word

    def is_name(word: str) -> bool:
        if _NUMBER.search(word) or (
            re.search("[A-Z]", spelled(word)) and not re.fullmatch("i('.*)?|ok", word)
        ):
            return True
        if word in everyday or word in in_written:
            return False
        if word in values and (copied[word] > unprompted[word] or (language == "zh" and len(word) > 2)):
            return True
        foreign_or_odd = word.isalpha() and (
            word.isascii() or (len(word) > 2 and not set(word) <= characters)
        )
        return language == "zh" and (foreign_or_odd or holds_proper_noun(word))

    enough = min(3, 1 + len(dialogues) // 500)
    usual = [word for word, count in unprompted.most_common() if count >= enough]
    sayable = [word for word in usual if not (shape.copying and is_name(word))][: shape.words]
    taken = set(sayable)
    others = [word for word, count in seen.most_common() if count >= enough and word not in taken][
        :_READ_ONLY
    ]
    known = [*SPECIALS, *map(spelled, sayable), *others]
    vocabulary = replace(blank, words=known, sayable=len(SPECIALS) + len(sayable))
    return replace(
        vocabulary, cues=learn_cues(dialogues, vocabulary), phrasing=learn_phrasing(dialogues, vocabulary)
    )


def _inside_sentences(text: str) -> Iterator[str]:
    """Words whose capital, if they have one, is their own."""
    split = words.split(text)
    return (word for before, word in pairwise(split) if before not in (".", "!", "?"))


def _quoted_relations(dialogues: list[Dialogue]) -> list[str]:
    """Relations whose values are often said in part, as a review or an address is and a name is not."""
    whole: Counter[str] = Counter()
    partly: Counter[str] = Counter()
    for dialogue in dialogues:
        text = " ".join(sample.response for sample in dialogue)
        said, spelled = words.grams(text), key(text)
        for _, relation, value in dialogue[0].knowledge:
            if " " in value and value not in dialogue[0].topics:
                shared = len(words.grams(value) & said)
                if key(value) in spelled:
                    whole[key(relation)] += 1
                elif shared and language_of(value) == "zh" and "·" not in value[:8]:
                    partly[key(relation)] += 1
    return sorted(
        relation for relation, count in partly.items() if count >= 10 and count > 0.5 * whole[relation]
    )
