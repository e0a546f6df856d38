"""English word forms: enough to see that "wrote", "writer" and "written" are one word."""

import re
from functools import lru_cache

from engine.knowledge.understanding.vocabulary import IRREGULAR_VERBS, NOT_DOERS, SINGULARS, VERBS
from engine.text.stems import stem

_PASTS = {base: past for base, past, _ in IRREGULAR_VERBS}
_BASES = {form: base for base, *forms in IRREGULAR_VERBS for form in forms}
_PLURALS = {one: many for many, one in SINGULARS.items()}
_PARTICIPLES = {participle for _, _, participle in IRREGULAR_VERBS}


def _known_verb(word: str, *suffixes: str) -> str | None:
    for suffix in suffixes:
        if word.endswith(suffix):
            root = word.removesuffix(suffix)
            undoubled = root[:-1] if root[-2:-1] == root[-1:] else root
            for base in (root, root + "e", undoubled, re.sub("i$", "y", root)):
                if base in VERBS:
                    return base
    return None


def verb_of(word: str) -> str | None:
    """The base form of a listed verb."""
    return _BASES.get(word) or (word if word in VERBS else _known_verb(word, "s", "es", "ed", "ing"))


def is_past(word: str) -> bool:
    return word in _BASES or (len(word) > 3 and word.endswith("ed") and not word.endswith("eed"))


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or (word not in _BASES and is_past(word))


def doer_of(word: str) -> str | None:
    """The verb of a noun such as "director"."""
    word = singular(word)
    return None if word in NOT_DOERS or word in VERBS else _known_verb(word, "er", "or")


def singular(word: str) -> str:
    if word in SINGULARS or len(word) < 4 or word.endswith(("ss", "us", "is")):
        return SINGULARS.get(word, word)
    if word == "movies":
        return "movie"
    return re.sub("(?<=ch|sh|ss)es$|(?<=[xo])es$|s$", "", re.sub("(?<=..)ies$", "y", word))


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person."""
    if word in _PLURALS:
        return _PLURALS[word]
    return word + "es" if re.search("(s|x|ch|sh|go)$", word) else re.sub("(?<=[^aeiou])y$", "ie", word) + "s"


def with_article(noun: str) -> str:
    return f"{'an' if re.match('(?!uni|eu|use)[aeiou]', noun, re.IGNORECASE) else 'a'} {noun}"


def past_of(base: str) -> str:
    return _PASTS.get(base) or re.sub("(?<=[^aeiou])y$", "i", base).removesuffix("e") + "ed"


@lru_cache(maxsize=50_000)
def root(word: str) -> str:
    return stem(verb_of(word) or doer_of(word) or singular(word))
