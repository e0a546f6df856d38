"""The relations that one user may see: found by their words, and with the kind of value at each end."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from engine.knowledge.inference import Graph, Triple
from engine.knowledge.understanding.names import key_of
from engine.knowledge.understanding.relation import Relation, relation_named
from engine.knowledge.understanding.words import SYNONYM, Word, match, words_of

FEW_RELATIONS = 60  # up to this many, each is weighed against every sentence
_PLACING = words_of("located country city state region continent")
_TIME = re.compile(
    r"(?<![\d.,$£€¥])(1\d|20)\d\d(?![\d%a-z])|\d[年月日号时点]|\d:\d\d|\d\d?[-/.]\d\d?[-/.]\d|世纪|年间|[元一二三四五六七八九十][年月]"
    r"|^.{0,2}[朝代]$|时期|时代|^.?[春夏秋冬]|\b(jan|feb)r?uary|\b(march|april|may|june|july|august|october)\b"
    r"|\b(sept|nov|dec)ember|\b(spring|summer|autumn|fall|winter|century|bce?|morning|evening|night)$|day$",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(about |约)?[-$£€¥]? ?\d[\d.,\-–~ ]*\D{0,8}$")


class Step(NamedTuple):
    relation: str
    inverse: bool = False

    def reversed(self) -> "Step":
        return Step(self.relation, not self.inverse)

    def triple(self, start: str, end: str) -> Triple:
        return (end, self.relation, start) if self.inverse else (start, self.relation, end)

    def question(self, start: str, end: str | None = None) -> tuple[str | None, str, str | None]:
        """As a triple, with None for the end that is asked for."""
        return (end, self.relation, start) if self.inverse else (start, self.relation, end)


def kind_of_value(value: str) -> str | None:
    return "time" if _TIME.search(value[:60]) else "number" if _NUMBER.match(value) else None


def leads_outward(step: Step) -> bool:
    """Whether the step goes from a place to one that holds it."""
    relation = relation_named(step.relation)
    if relation.form == "role":
        return not step.inverse and relation.said[-1].text in ("capital", "part", "state", "city")
    if relation.plain in ("capital", "首都"):
        return step.inverse
    telling = [word for word in relation.said if word.senses or word.cost > 0.1]
    placing = all(word.kind == "place" and match(word, _PLACING)[0] >= SYNONYM for word in telling)
    return not step.inverse and ((bool(telling) and placing) or relation.plain == "in")


def _handles(word: Word) -> Iterator[Hashable]:
    if word.gain:
        yield word.stem
        yield from word.senses
        yield from word.text if word.chinese else ()


@lru_cache(maxsize=8)
def _by_handle(relations: tuple[str, ...]) -> dict[Hashable, list[str]]:
    index: dict[Hashable, list[str]] = {}
    for name in relations:
        for handle in {key_of(name), *(h for word in relation_named(name).words for h in _handles(word))}:
            index.setdefault(handle, []).append(name)
    return index


class Schema:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.aliases: dict[str, list[tuple[Relation, bool]]] = {}  # learned names; True: from the other end
        self._relations: tuple[str, ...] = ()
        self._index: dict[Hashable, list[str]] = {}
        self._kinds = cache(lambda step, _size: self._kind(step))
        self._one_valued = cache(lambda step, _size: graph.is_one_valued(*step))

    def refresh(self) -> None:
        self._relations = tuple(self.graph.relations())
        self._index = _by_handle(self._relations)

    @property
    def chance(self) -> float:
        """The more relations there are, the less it tells that one of them fits a sentence's words."""
        return math.log(max(1, len(self._relations) / FEW_RELATIONS))

    def has_names_in(self, chinese: bool) -> bool:
        return any(name.isascii() != chinese for name in self._relations)

    def spelt(self, name: str) -> str | None:
        """The relation of this name, whatever its case and spacing."""
        return name if self.graph.has_relation(name) else next(iter(self._index.get(key_of(name), ())), None)

    def names(self, relation: str) -> list[tuple[Relation, bool]]:
        return [(relation_named(relation), False), *self.aliases.get(relation, ())]

    def suggested_by(self, words: Iterable[Word]) -> Sequence[str]:
        if len(self._relations) <= FEW_RELATIONS:
            return self._relations
        votes: Counter[str] = Counter()
        for handle in dict.fromkeys(handle for word in words for handle in _handles(word)):
            names = self._index.get(handle, ())
            votes.update(dict.fromkeys(names, 1 / math.log(2 + len(names))))
        return [*self.aliases, *sorted(votes, key=lambda name: (-votes[name], len(name), name))[:12]]

    def steps_of(self, entity: str) -> list[Step]:
        return [Step(relation, inverse) for relation, inverse, _ in self.graph.relations_of(entity)]

    def steps_beside(self, step: Step) -> set[Step]:
        """All the steps of some entities that have this one."""
        peers = {fact[2 * step.inverse] for fact in self.graph.examples(step.relation, 20)}
        return {other for peer in peers for other in self.steps_of(peer)}

    def could_have(self, entity: str, step: Step) -> bool:
        """Whether the entity may be like those that have the step: people have no directors."""
        if self.graph.degree(entity) < 3 or self.graph.count(step.relation) < 5:
            return True
        own = self.steps_of(entity)
        return 3 * len(self.steps_beside(step).intersection(own)) >= len(own)

    def ends(self, entity: str, step: Step, limit: int | None = None) -> list[str]:
        """A relation that holds both ways, such as `spouse`, is followed both ways."""
        ways = (step, step.reversed()) if relation_named(step.relation).tagged("both") else (step,)
        found = [
            self.graph.heads(relation, entity, limit)
            if inverse
            else self.graph.tails(entity, relation, limit)
            for relation, inverse in ways
        ]
        return list(dict.fromkeys(name for names in found for name in names))

    def as_stored(self, fact: Triple) -> Triple:
        turned = relation_named(fact[1]).tagged("both") and not self.graph.has(*fact)
        return fact[::-1] if turned else fact

    def kind(self, step: Step) -> str | None:
        """What the step leads to: a time, place, person or number, if its name or its values tell."""
        return self._kinds(step, self._size(step))

    def is_one_valued(self, step: Step) -> bool:
        return self._one_valued(step, self._size(step))

    def _size(self, step: Step) -> int:
        """What is known of a large relation holds until its size has changed by about a tenth."""
        return int(10 * math.log1p(self.graph.count(step.relation)))

    def _kind(self, step: Step) -> str | None:
        relation = relation_named(step.relation)
        if step.inverse:
            return relation.head_kind
        if relation.tail_kind in ("time", "person"):
            return relation.tail_kind
        kinds = [kind_of_value(tail) for _, _, tail in self.graph.examples(step.relation, 9)]
        for kind in ("time", "number"):
            if kinds.count(kind) > len(kinds) / 2:
                return "number" if relation.tail_kind == "number" else kind
        if relation.tail_kind is None and relation.phrase.endswith((" in", " at")) and not relation.head_kind:
            return "place"
        return relation.tail_kind if relation.tail_kind != "number" else None
