"""The words a model knows. It can say the first `sayable` unprompted; any other it must copy from a fact."""

from dataclasses import dataclass, field
from functools import cached_property

from engine.dialogue.replying.words import date_parts, key

SPECIALS = ["<pad>", "<end>", "<unknown>", "<a>", "<b>", "<start>", "<name>", "<number>", "<date>"]
PAD, END, UNKNOWN, TOPIC_A, TOPIC_B, START, NAME, NUMBER, DATE = range(len(SPECIALS))


@dataclass(frozen=True)
class Vocabulary:
    language: str
    words: list[str] = field(default_factory=lambda: list(SPECIALS))
    sayable: int = len(SPECIALS)
    quoted: list[str] = field(default_factory=list)  # relations whose values people quote in part
    cues: dict[str, list[str]] = field(default_factory=dict)  # "directed by _": the relations that fit it
    phrasing: dict[str, list[str]] = field(default_factory=dict)  # relation: the clauses of its frames
    knowledge: bool = True  # read the facts at all
    copying: bool = True  # a value is one word, to be copied whole
    markers: bool = True  # the topics read as <a> and <b>

    @cached_property
    def ids(self) -> dict[str, int]:
        return {key(word): index for index, word in enumerate(self.words) if index >= len(SPECIALS)}

    @cached_property
    def cued(self) -> set[str]:
        return {relation for relations in self.cues.values() for relation in relations}

    @cached_property
    def frames(self) -> dict[str, frozenset[str]]:
        return {relation: frozenset(clauses) for relation, clauses in self.phrasing.items()}

    def read(self, word_key: str, whole_value: bool = False) -> int:
        """A word's id, or the id of its shape."""
        if word_key in self.ids:
            return self.ids[word_key]
        if word_key[0].isdigit():
            return DATE if date_parts(word_key) else NUMBER
        return NAME if whole_value else UNKNOWN
