"""Holds the chat's wording of a fact to frames that training showed, clause by clause.

A frame is a reply with the fact's parts blanked: "it was <passive> <tail> ." So a fact cannot be said
backwards, lose its relation, or gain a claim, and a relation never seen borrows the frames of its grammar.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, groupby

from engine.dialogue.replying.scene import Entry, Scene
from engine.dialogue.replying.words import key
from engine.knowledge.understanding.relation import relation_named

ANY = ""  # stands for every relation, in `Vocabulary.phrasing`
WELL_KNOWN = 12  # clauses of its own, from which on a relation has better frames than "its NOUN is"
_FORMS = {f"<{form}>" for form in ("noun", "role", "active", "passive")}
_ALIKE = (
    {"an": "a"} | dict.fromkeys(("he", "she", "him", "他", "她", "它"), "it") | {"his": "its", "her": "its"}
)
_CLAUSE_ENDS = frozenset("，。！？,.!?:")
_LEADS = frozenset(("and", "also", "so"))
_AS_VERB = {"it <noun> <tail>", "it 's <noun> <tail>"}  # learned from verbs that pass for plurals: "pumps"
_ENDS = re.compile("<head>|<tail>")


def frame(reply: list[str], scene: Scene, entry: Entry) -> list[str]:
    """The clauses of a reply (given as keys), without the small words that may lead into any."""
    clauses, antecedent = [], ""
    for ends, run in groupby(_blanked(reply, scene, entry), _CLAUSE_ENDS.__contains__):
        if not ends:
            clause = " ".join(dropwhile(_LEADS.__contains__, run))
            named = _ENDS.findall(clause)
            # "Which made it" runs one way after the head, and the other way after the tail.
            clauses.append(f"{antecedent} {clause}" if names_relation(clause) and not named else clause)
            antecedent = named[-1] if named else antecedent
    return clauses


def _blanked(reply: list[str], scene: Scene, entry: Entry) -> Iterator[str]:
    assert entry.fact
    relation = relation_named(entry.fact[1])
    phrase = [key(word) for word in relation.phrase.split() if word not in ("is", "was")]
    blanks = dict.fromkeys(scene.topics, "<topic>") | {entry.head: "<head>", entry.value: "<tail>"}
    at = 0
    while at < len(reply):
        is_phrase = bool(phrase) and reply[at : at + len(phrase)] == phrase and reply[at] not in blanks
        yield f"<{relation.form}>" if is_phrase else blanks.get(reply[at]) or _ALIKE.get(reply[at], reply[at])
        at += len(phrase) if is_phrase else 1


def names_relation(clause: str) -> bool:
    return any(form in clause for form in _FORMS)


def is_attested(reply: list[str], scene: Scene, entry: Entry) -> bool:
    """Every clause is known, and one of them says the relation: by its name, or in a way that is its own."""
    frames, clauses = scene.vocabulary.frames, frame(reply, scene, entry)
    own, shared = frames.get(entry.relation, frozenset()), frames[ANY]
    if scene.vocabulary.language == "en" and not entry.relation.endswith("s"):
        shared -= _AS_VERB
    borrows = len(own) < WELL_KNOWN or not any("<noun>" in clause for clause in clauses)
    if not all(
        clause in own or (clause in shared and (borrows or not names_relation(clause))) for clause in clauses
    ):
        return False
    return (
        sum(
            names_relation(clause) or (clause not in shared and "<" in clause and " " in clause)
            for clause in clauses
        )
        == 1
    )


def words_of_frames(clauses: frozenset[str]) -> set[str]:
    """The keys that search may use for them."""
    words = {word for clause in clauses for word in clause.split()}
    return words | {word for word, like in _ALIKE.items() if like in words} | _CLAUSE_ENDS | _LEADS
