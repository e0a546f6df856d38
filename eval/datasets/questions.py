"""MetaQA (Zhang et al. 2018), NLPCC-ICCPOL 2016, and the built-in model-written sentences."""

import re
from pathlib import Path
from typing import NamedTuple

import yaml

from engine.knowledge.inference import Triple
from engine.text.files import read_text

BUILT_IN = Path(__file__).parent.parent / "sets" / "questions"


class Question(NamedTuple):
    text: str
    answers: tuple[str, ...]


class Case(NamedTuple):
    """A sentence, and its answers, "yes" or "no", or the fact to store. With none, the bot must hold back."""

    text: str
    answers: tuple[str, ...] = ()
    fact: tuple[str, ...] = ()


def metaqa_questions(path: Path) -> list[Question]:
    """Without the brackets that mark the entity: users don't type them."""
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines() if line)
    return [Question(re.sub(r"[\[\]]", "", text), tuple(answers.split("|"))) for text, answers in rows]


def nlpcc(path: Path) -> tuple[list[Triple], list[Question]]:
    facts, questions = [], []
    for text, triple in re.findall(r"<question id=\d+>\t(.*)\n<triple id=\d+>\t(.*)", read_text(path)):
        head, relation, tail = (part.strip() for part in triple.split("|||", 2))
        if head and relation and tail:
            facts.append((head, relation, tail))
            questions.append(Question(text.strip(), (tail,)))
    return facts, questions


def written(path: Path) -> list[tuple[list[list[str]], list[Case]]]:
    """Each graph with its cases: `sentence => a; b`, `sentence => head|relation|tail`, or just a sentence."""
    graphs = []
    for graph in yaml.load(path.read_bytes(), yaml.BaseLoader):
        facts = [fact.strip().split("|") for fact in re.split("[;\n]", graph["facts"]) if fact.strip()]
        lines = (line.partition(" => ")[::2] for line in graph["cases"].splitlines())
        cases = [
            Case(text, fact=tuple(wanted.split("|")))
            if "|" in wanted
            else Case(text, tuple(filter(None, wanted.split("; "))))
            for text, wanted in lines
        ]
        graphs.append((facts, cases))
    return graphs
