"""A goal and its facts as one sequence of words. It is built once for all of a dialogue's turns.

A word has a `read` id, its row in the embedding, and a `said` id, by which the decoder names it: the
same if the word is sayable, or else the number of sayable words plus its first position here.
"""

from functools import cached_property
from typing import NamedTuple

from engine.dialogue.replying import words
from engine.dialogue.replying.vocabulary import END, START, TOPIC_A, TOPIC_B, UNKNOWN, Vocabulary
from engine.dialogue.replying.words import key
from engine.dialogue.sample import Triple
from engine.knowledge.understanding.relation import relation_named

_PARTS = 6
HEAD, VALUE, PIECE, NOUN, ROLE, VERB = range(_PARTS)  # "its NOUN is", "it is the ROLE of", "it VERB"
# The part of a fact, whose fact it is (A's, B's, neither's), and whether it links the two.
ROLES = _PARTS * 3 * 2
MAX_PIECES = 28
_TRAILING = " 。，！？~…、；"


class Entry(NamedTuple):
    """Something that a turn can say: a fact, a topic's name, or (the first entry) nothing."""

    fact: Triple | None
    head: str  # this and the next two are keys
    relation: str
    value: str
    value_grams: frozenset[str]
    relation_grams: frozenset[str]
    position: int  # of its value


class Scene:
    def __init__(self, vocabulary: Vocabulary, goal: tuple[Triple, ...], knowledge: tuple[Triple, ...]):
        self.vocabulary = vocabulary
        self.topics = [key(topic) for topic in goal[0][1:]]
        self.markers = (
            dict(zip(self.topics[::-1], (TOPIC_B, TOPIC_A), strict=True)) if vocabulary.markers else {}
        )
        self.names: dict[str, str] = {}  # key: spelling, of all that is said whole
        self.said_ids = dict(self.markers)
        self.pieces: dict[int, list[int]] = {}  # said ids: a value's, and those of its pieces
        self.spellings = {TOPIC_A: goal[0][1], TOPIC_B: goal[0][2]}
        self.keys, self.read, self.said, self.roles, self.entry_of = [""], [START], [UNKNOWN], [0], [0]
        self.entries = [Entry(None, "", "", "", frozenset(), frozenset(), 0)]
        for topic in goal[0][1:]:
            self._add_name(topic, VALUE + self._owner(key(topic)))
            self.entries.append(self._entry(None, topic, "", topic))
        links = [fact for fact in dict.fromkeys(goal[1:]) if self._is_usable(fact)]
        for fact in links:
            self._add_fact(fact, ROLES // 2)
        self.goal_length = len(self.read)
        if vocabulary.knowledge:
            for fact in dict.fromkeys(knowledge):
                if fact not in links and self._is_usable(fact):
                    self._add_fact(fact, 0)
        relations = {entry.relation for entry in self.entries}
        self._typed_names = [*map(words.unspaced, self.names.values()), *relations]

    @cached_property
    def relations_of(self) -> dict[str, set[str]]:
        """By key, for topics, numbers and rare values. A topic also has its link's inverse, as `~link`."""
        relations: dict[str, set[str]] = {topic: set() for topic in self.topics}
        for entry in self.entries:
            telling = entry.value[:1].isdigit() or entry.value not in self.vocabulary.ids
            if entry.fact and (telling or entry.value in self.topics):
                relations.setdefault(entry.value, set()).add(entry.relation)
                if entry.value in self.topics and entry.head in self.topics:
                    relations[entry.head].add(f"~{entry.relation}")
        return {value: found or {"~"} for value, found in relations.items()}

    def split(self, text: str) -> list[str]:
        """The keys of an utterance's words."""
        return words.merge(words.split(text, self._typed_names), self.names)

    def read_id(self, word_key: str) -> int:
        return self.markers.get(word_key) or self.vocabulary.read(word_key, word_key in self.names)

    def said_id(self, word_key: str) -> int:
        known = self.vocabulary.ids.get(word_key, UNKNOWN)
        return self.said_ids.get(word_key, known if known < self.vocabulary.sayable else UNKNOWN)

    def spell(self, said_ids: list[int]) -> list[str]:
        return [self.spellings.get(word) or self.vocabulary.words[word] for word in said_ids if word != END]

    @staticmethod
    def _is_usable(fact: Triple) -> bool:
        return all(part.strip() for part in fact)

    def _owner(self, head: str) -> int:
        return _PARTS * (self.topics.index(head) if head in self.topics else 2)

    def _add_fact(self, fact: Triple, role: int) -> None:
        head, relation = fact[0], relation_named(fact[1])
        value = words.spoken(fact[2], self.vocabulary.language)
        role += self._owner(key(head))
        is_prose = key(relation.plain) in self.vocabulary.quoted or words.is_prose(value)
        quoted = is_prose and key(value) not in self.topics
        self._add_name(head, role + HEAD)
        for word in (relation.phrase or relation.plain).split():
            self._add_word(word, role + {"noun": NOUN, "role": ROLE}.get(relation.form, VERB))
        self._add_name(value.rstrip(_TRAILING) or value if quoted else value, role + VALUE)
        entry = self._entry(fact, head, relation.plain, value)
        pieces = words.date_parts(value) or (words.split(value)[:MAX_PIECES] if quoted else [])
        if self.vocabulary.copying and len(pieces) > 1:
            self._add_pieces(pieces, role + PIECE)
            self.names.update((key(part), part) for part in words.date_parts(value))
        self.entries.append(entry)

    def _entry(self, fact: Triple | None, head: str, relation: str, value: str) -> Entry:
        """Of the value that was added last."""
        grams = words.grams(value) or frozenset([key(value)]), words.grams(relation)
        return Entry(fact, key(head), key(relation), key(value), *grams, len(self.read) - 1)

    def _add_pieces(self, pieces: list[str], role: int) -> None:
        whole, first = self.said[-1], len(self.said)
        for piece in pieces:
            if piece != "_":  # DuConv's separator in awards
                self._add_word(piece, role)
        if own := [word for word in self.said[first:] if word >= self.vocabulary.sayable + first]:
            self.pieces[whole] = own

    def _add_name(self, name: str, role: int) -> None:
        if self.vocabulary.copying or key(name) in self.markers:
            self.names.setdefault(key(name), name)
            self._add_word(name, role)
            if self.said[-1] != UNKNOWN:  # the film "Up" keeps its capital
                self.spellings.setdefault(self.said[-1], name)
        else:
            for word in words.split(name)[:MAX_PIECES]:
                self._add_word(word, role)

    def _add_word(self, word: str, role: int) -> None:
        word_key = key(word)
        said = self.said_id(word_key)
        if said == UNKNOWN and self.vocabulary.copying:
            said = self.said_ids[word_key] = self.vocabulary.sayable + len(self.read)
            self.spellings[said] = word
        self.keys.append(word_key)
        self.read.append(self.read_id(word_key))
        self.said.append(said)
        self.roles.append(role)
        self.entry_of.append(len(self.entries))
