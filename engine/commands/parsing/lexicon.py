"""The general words of `lexicon.yaml`. A phrase is known by its key: its stems, joined by spaces."""

from functools import lru_cache
from pathlib import Path

import yaml

from engine.text.stems import stem
from engine.text.tokens import is_word, tokenize


def root(word: str) -> str:
    return stem(word) if len(word) > 3 else word  # "its" is not "it"


@lru_cache(maxsize=4096)  # each user who has taught something has the seeds compiled anew
def spelled(phrase: str) -> tuple[str, ...]:
    """A phrase's words. A symbol counts only where it is the whole phrase."""
    words = [token.word for token in tokenize(phrase)]
    return tuple(filter(is_word, words)) or tuple(words)


def key(phrase: str) -> str:
    return " ".join(map(root, spelled(phrase)))


def _phrases(line: str) -> list[str]:
    return line.split(", ")


_FILE = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CBaseLoader)

SYNONYMS = [_phrases(line) for line in _FILE["synonyms"]]
COMMON_PHRASES = [
    p for line in [*_FILE["roles"].values(), *_FILE["spellings"], _FILE["holding"]] for p in _phrases(line)
]
ROLES = {key(phrase): role for role, line in _FILE["roles"].items() for phrase in _phrases(line)}
ROLES |= dict.fromkeys(",.;", "link")
SPELLINGS = {key(other): key(first) for first, *rest in map(_phrases, _FILE["spellings"]) for other in rest}
_PAIRS = [set(_phrases(line)) for line in _FILE["opposites"]]
OPPOSITES = {a: {b for pair in _PAIRS if a in pair for b in pair - {a}} for a in set().union(*_PAIRS)}
QUESTION_OPENERS = frozenset(_phrases(_FILE["question_openers"]))
SUBJECTS = frozenset(_phrases(_FILE["subjects"]))
PLURALS, LIGHT_VERBS, PARTICLES, HOLDING, REPEATING, SMALL_TALK = (
    frozenset(map(key, _phrases(_FILE[name])))
    for name in ("plurals", "light_verbs", "particles", "holding", "repeating", "small_talk")
)

DETERMINERS = frozenset(["definite", "indefinite", "all"])
PADDING = frozenset(["request", "thanks", "filler"])
VETOES = frozenset(["negation", "question", "supposition", "report", "timing"])  # no action runs past these
