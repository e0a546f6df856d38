"""A link-prediction set: a folder of train.txt, valid.txt and test.txt, and its filtered ranking."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.errors import InputError
from engine.knowledge.inference import Triple
from engine.store import Store
from eval.bootstrap import Measure, mean
from eval.suite import Request

Question = tuple[str | None, str, str | None]
Scorer = Callable[[str | None, str, str | None], Mapping[str, float]]


class Query(NamedTuple):
    question: Question  # None is the end asked for
    answer: str

    @property
    def source(self) -> str:
        return str(self.question[0] or self.question[2])

    @property
    def fact(self) -> Triple:
        head, relation, tail = self.question
        return head or self.answer, relation, tail or self.answer

    @property
    def text(self) -> str:
        return written(self.question)


def written(triple: Iterable[str | None]) -> str:
    return "({}, {}, {})".format(*(part or "?" for part in triple))


def both_ways(fact: Triple) -> tuple[Query, Query]:
    head, relation, tail = fact
    return Query((head, relation, None), tail), Query((None, relation, tail), head)


class LinkSet:
    """`request.set` names a folder inside the data folder, or is a folder's own path."""

    def __init__(self, request: Request) -> None:
        self._request = request
        splits = {split: self.read(split) for split in ("train", "valid", "test")}
        self.train, self.valid, self.scored = splits["train"], splits["valid"], splits[request.split]
        if not self.train or not self.scored:
            raise InputError(f"{request.set} needs facts in both train.txt and {request.split}.txt")
        self.test = splits["test"]
        self.scored = random.Random(request.seed).sample(self.scored, len(self.scored))
        self._answers: dict[Question, set[str]] = defaultdict(set)
        for facts in splits.values():
            for head, relation, tail in facts:
                self._answers[head, relation, None].add(tail)
                self._answers[None, relation, tail].add(head)
        self._entities = len({head or tail for head, _, tail in self._answers})

    def has(self, name: str) -> bool:
        return (self._request.folder / self._name(name)).is_file()

    def read(self, name: str) -> list[Triple]:
        path = self._request.file(self._name(name))
        if not path.stat().st_size:
            return []
        with Store(":memory:") as store:
            store.load(path, layout="triples")
            return list(store.public_facts()[0])

    def is_true(self, question: Question, answer: str) -> bool:
        return answer in self._answers.get(question, ())

    def rank(self, query: Query, scores: Mapping[str, float]) -> float:
        """Among all entities but the other true answers. Ties share their places; the unscored tie last."""
        true = self._answers[query.question]
        own = scores.get(query.answer, -np.inf)
        values = np.fromiter(scores.values(), float, len(scores))
        filtered = np.array([scores[name] for name in true if name in scores])
        above = int(np.sum(values > own)) - int(np.sum(filtered > own))
        tied = int(np.sum(values == own)) - int(np.sum(filtered == own))
        if query.answer not in scores:
            tied = self._entities - len(true) - above
        return float(1 + above + tied / 2)

    def ranks(self, facts: Iterable[Triple], score: Scorer) -> dict[Query, float]:
        """Each fact is asked both ways, and each question put once, however many answers it has."""
        by_question = defaultdict(list)
        for query in (query for fact in facts for query in both_ways(fact)):
            by_question[query.question].append(query)
        scored = ((same, score(*question)) for question, same in by_question.items())
        return {query: self.rank(query, scores) for same, scores in scored for query in same}

    def _name(self, part: str) -> str:
        folder = Path(self._request.set)
        is_own = folder.is_dir() and not (self._request.folder / folder).is_dir()
        return f"{folder.resolve() if is_own else self._request.set}/{part}.txt"


def ranking_measures(ranks: Iterable[float]) -> dict[str, Measure]:
    places = np.array(list(ranks))
    return {"mrr": mean(1 / places), "hits1": mean(places <= 1), "hits10": mean(places <= 10)}
