"""What an action's seeds say about it: its words, which of them a command needs, and its arguments' cues."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from engine.commands.app import Function
from engine.commands.parsing import lexicon
from engine.commands.parsing.lexemes import Shape

MUTE = lexicon.DETERMINERS | {"link", "thanks", "request", "particle"}  # never part of a seed's meaning


class Anchor(NamedTuple):
    """A seed's key words. Its head is the first that is not a light verb: "set the COLOR of"."""

    keys: frozenset[str]
    needed: frozenset[str]
    slots: frozenset[str]  # only for a seed with no key word, such as "{origin} to {destination}"


@dataclass
class Cues:
    """The words that seeds put around an argument. A slot is spelled `{}`, the sentence's edge ``."""

    next_to: set[str] = field(default_factory=set)  # just before
    before: set[str] = field(default_factory=set)  # up to two words before
    after: set[str] = field(default_factory=set)


class Profile:
    def __init__(self, action: Function) -> None:
        self.action = action
        self.words: Counter[str] = Counter()
        self.vetoes: set[str] = set()  # "what", if the app's own seeds are questions
        self.anchors: dict[str, dict[Anchor, None]] = defaultdict(dict)  # by head
        self.cues = {name: Cues() for name in action.arguments}
        self.articles: dict[str, set[str]] = defaultdict(set)  # "the" in "open the {door}"
        self.prepositions: dict[str, str] = {}  # each argument's usual one
        self.orders: set[tuple[str, str]] = set()  # pairs of arguments, as some seed has them
        self.implied: dict[frozenset[str], Mapping[str, str]] = {}  # arguments that a taught wording fixes
        self.by_type: dict[str, list[str]] = defaultdict(list)
        for name, kind in action.arguments.items():
            self.by_type[kind].append(name)

    def add(self, seed: Sequence[Shape]) -> frozenset[str]:
        """Returns the seed's bag of words."""
        self.words.update(shape.word for shape in seed if shape.role != "slot")
        spoken = [shape for shape in seed if shape.role not in MUTE]
        slots = [shape.word for shape in spoken if shape.role == "slot"]
        self.orders.update((name, later) for index, name in enumerate(slots) for later in slots[index + 1 :])
        for article, shape in pairwise(seed):
            if shape.role == "slot" and article.role in lexicon.DETERMINERS:
                self.articles[shape.word].add(article.word)
        for index, shape in enumerate(spoken):
            if shape.role == "slot":
                before, cues = list(_cue_words(spoken[:index][::-1])), self.cues[shape.word]
                cues.next_to.add(before[0])
                cues.before.update(before)
                if lexicon.ROLES.get(before[0]) == "function":
                    self.prepositions.setdefault(shape.word, before[0])
                cues.after.update(_cue_words(spoken[index + 1 :]))
        words = [shape.word for shape in spoken if shape.role not in ("slot", "pronoun")]
        keys = [
            s.word for s in spoken if s.role in ("content", *lexicon.VETOES) or s.word in lexicon.LIGHT_VERBS
        ]
        if keys:
            head = next((word for word in keys if word not in lexicon.LIGHT_VERBS), keys[0])
            needed = frozenset(word for word in keys if word in lexicon.PARTICLES)
            self.anchors[head][Anchor(frozenset(keys), needed, frozenset())] = None
        else:
            self.anchors[""][Anchor(frozenset(), frozenset(words), frozenset(slots))] = None
        return self.bag(words, slots)

    def bag(self, words: Sequence[str], slots: Sequence[str]) -> frozenset[str]:
        return frozenset([*words, *[f"{{{name}}}" for name in slots if name in self.action.required]])

    def is_anchored(self, said: Set[str], senses: Set[str], slots: Set[str]) -> bool:
        """Whether some seed has its head and half its key words among `senses`."""
        for head in ("", *senses):
            for keys, needed, seed_slots in self.anchors.get(head, ()):
                if (
                    needed <= (senses if keys else said)
                    and seed_slots <= slots
                    and 2 * len(keys & senses) >= len(keys)
                ):
                    return True
        return False


def _cue_words(shapes: Sequence[Shape]) -> Iterator[str]:
    if not shapes or shapes[0].role == "slot":
        yield "{}" if shapes else ""
    for shape in shapes[:2]:
        if shape.role == "slot":
            return
        yield shape.word
