"""What a relation's name alone tells: its words, its grammar, and which end does what.

`directed_by`, `LocatedInCountry`, `capital of`, `native range`, `treats` and `导演` all come out as a
form and a phrase from which a sentence can be built.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.english import (
    doer_of,
    is_participle,
    is_past,
    past_of,
    singular,
    verb_of,
    with_article,
    with_s,
)
from engine.knowledge.understanding.vocabulary import COPULAS, HAVE, PREPOSITIONS
from engine.knowledge.understanding.words import Word, words_of
from engine.text.language import HAN, language_of

# noun: "the PHRASE of head is tail"; role: "head is the PHRASE of tail"; class: "head is a tail";
# active and passive: "head PHRASE tail".
Form = Literal["noun", "role", "class", "active", "passive"]
_CLASS_NAMES = ("is a", "is an", "isa", "is", "a", "instance of", "is instance of", "是", "是一种")
_UNSAID = PREPOSITIONS | classes.UNITS
_TIME_NOUNS = ("year", "date", "time")


@dataclass(frozen=True, eq=False)  # one for each name, so it hashes quickly
class Relation:
    plain: str
    form: Form
    phrase: str

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return words_of("type" if self.form == "class" else self.plain)

    @cached_property
    def content(self) -> tuple[Word, ...]:
        return tuple(word for word in self.words if word.gain and word.text not in _UNSAID) or self.words

    @cached_property
    def said(self) -> tuple[Word, ...]:
        """Its words less those that only name a type, as "country" does in `located in country`."""
        stems = {word.stem for word in words_of(self.phrase)}
        return tuple(word for word in self.content if word.stem in stems) or self.content

    @cached_property
    def tail_noun(self) -> Word | None:
        return None if not self.content or self.content[-1] in self.said else self.content[-1]

    @cached_property
    def doer_is_head(self) -> bool:
        """A verb's doer is its subject; that of "director", the director; that of "genre", what has one."""
        if self.form in ("noun", "role"):
            return names_doer(self.said[-1]) == (self.form == "role") if self.said else True
        has_as_its_doer = self.tagged("either") and " " not in self.phrase  # a film "stars" its actors
        return not (self.phrase.endswith(" by") or has_as_its_doer)

    @cached_property
    def tail_kind(self) -> str | None:
        """What the name says its values are: a time, place, person or number."""
        kinds = [word.kind for word in self.content if word.kind]
        if kinds and (self.form != "noun" or "time" in kinds or self.doer_is_head):
            return "time" if "time" in kinds else kinds[-1]
        return "person" if self.tagged("agent") and not self.doer_is_head else None

    @cached_property
    def head_kind(self) -> str | None:
        acts = self.form in ("role", "active") and self.doer_is_head and any(map(names_doer, self.said))
        return "person" if acts else None

    def tagged(self, tag: str) -> bool:
        return tag in self._tags

    @cached_property
    def _tags(self) -> frozenset[str]:
        return frozenset(tag for word in self.said for tag in word.tags)


def names_doer(noun: Word) -> bool:
    if noun.text.endswith(("ee", "ees", "ion", "ions")):
        return False
    first = next(iter(noun.senses), None)
    return bool(doer_of(noun.text) or (first and "agent" in first.tags))


def plain_words(name: str) -> str:
    """A relation's name as people would write it."""
    if re.match(r"\w+://|/\w+/|[a-z]+:\w", name):  # a URI, a path or a prefixed name
        name = re.split("[/#:]", name.rstrip("/"))[-1]
    name = re.sub(
        r"(?<=[a-z\d])(?=[A-Z][a-z])|(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", name
    )
    name = re.sub(rf"(?<=[{HAN}])\s+(?=[{HAN}])|[【】•]", "", re.sub(r"[_.]|(?<=\w)-(?=\w)", " ", name))
    words = name.strip(" :：?").split()
    acronyms = not name.isupper() or (len(words) == 1 and len(name) < 5 and not verb_of(name.lower()))
    return " ".join(w if acronyms and len(w) > 1 and w.isupper() else w.lower() for w in words) or name


@lru_cache(maxsize=50_000)
def relation_named(name: str) -> Relation:
    plain = plain_words(name)
    if plain in _CLASS_NAMES:
        return Relation(plain, "class", "")
    if language_of(plain) == "zh":
        verb = plain in classes.CHINESE_VERBS or (
            len(plain) > 1 and plain[-1] in "于在自了过" and plain != "所在"
        )
        return Relation(plain, "active" if verb else "noun", plain)
    return Relation(plain, *_english(plain.split() or [name]))


def _english(words: list[str]) -> tuple[Form, str]:
    lead = ""
    if words[0] in COPULAS | HAVE and len(words) > 1:
        lead, *words = words
    if words[0] in classes.ARTICLES and len(words) > 1:
        words = words[1:]
    verb = next((at for at in range(len(words)) if _is_verb(words, at, lead)), None)
    ends = [at + 1 for at, word in enumerate(words) if word in PREPOSITIONS]
    if verb is not None and (found := _verbal(words, verb, ends[-1] if ends else 0, lead)):
        return found
    if not ends:
        return ("active", "has") if words[0] in HAVE else ("noun", " ".join(words))
    return _nominal(words, ends[-1], lead)


def _is_verb(words: list[str], at: int, lead: str) -> bool:
    word, base = words[at], verb_of(words[at])
    before_preposition = any(following in PREPOSITIONS - {"of"} for following in words[at + 1 : at + 2])
    if word != base and is_past(word):
        return True
    if lead in HAVE or (at and not before_preposition and at == len(words) - 1):
        return False
    if word == base:
        return not at and not lead and (before_preposition or word in classes.PURE_VERBS)
    if word.endswith("ing"):
        return bool(base) and (before_preposition or base in ("star", "feature"))
    if base is None:  # an unlisted verb shows by its ending, or by the preposition after it
        return not at and bool(re.search("(ize|ise|ate|ifie)s$", word))
    return words[at + 1 : at + 2] != ["of"] and (before_preposition or base not in classes.PLURAL_NOUNS)


def _verbal(words: list[str], at: int, end: int, lead: str) -> tuple[Form, str] | None:
    word, base = words[at], verb_of(words[at]) or ""
    rest = words[at + 1 : end]
    if not is_past(word) or (word == base and not rest and not lead):
        return "active", " ".join([with_s(base) if base else word, *rest])
    if not rest and any(other in _TIME_NOUNS for other in words):
        return ("active", f"{word} in") if base in classes.INTRANSITIVE else ("passive", f"was {word} in")
    active = base in classes.INTRANSITIVE or not is_participle(word) or lead in HAVE
    active = active and (word == past_of(base) or not is_participle(word) or word.endswith("ed"))
    if not rest:
        modifies_noun = len(words) > 1 and not active and base not in ("win", "receive")
        return None if modifies_noun or lead in COPULAS else ("active", word)
    if rest[-1] != "by" and lead not in COPULAS and (active or rest[0] not in PREPOSITIONS):
        return "active", " ".join([word, *rest])
    copula = "is" if base in classes.STATIVE and (base, rest) != ("make", ["by"]) else "was"
    return "passive", " ".join(["was" if lead in ("was", "were") else copula, word, *rest])


def _nominal(words: list[str], end: int, lead: str) -> tuple[Form, str]:
    noun, preposition, after = words[: end - 1], words[end - 1], words[end:]
    if not noun:
        return ("noun", " ".join(after)) if after else ("passive", f"is {preposition}")
    phrase = " ".join(words[:end])
    if noun[-1] in classes.ADJECTIVES or noun[-1] in ("same", "also"):
        return "passive", f"is {phrase}".replace("is same", "is the same")
    if after and (
        lead in HAVE or singular(after[-1]) not in classes.THINGS or len(words_of(" ".join(words))) == 1
    ):
        return "noun", " ".join(words)  # "date of birth", "head of state"
    if preposition == "of":
        counts = bool(after) and words_of(noun[-1])[0].kind in ("number", "time")
        return ("noun", " ".join(words)) if counts else ("role", " ".join(noun))
    if lead in HAVE or preposition == "by" or singular(noun[-1]) != noun[-1]:
        is_verb = len(noun) == 1 and not (lead or words_of(noun[0])[0].senses)  # "nests in"
        return "active", phrase if is_verb and preposition != "by" else f"has {phrase}"
    return "passive", f"is {with_article(phrase)}"
