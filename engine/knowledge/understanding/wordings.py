"""The wordings that users have taught: a question's pattern, and the path that it asks for.

They live in the store under its trust rules, and are matched by the shared matcher. A wording's own
words also become another name of its relation, so "Who helmed X?" teaches "What did Y helm?" too.
"""

from collections.abc import Iterator, Sequence

from engine.knowledge.understanding import vocabulary as classes
from engine.knowledge.understanding.frame import Frame
from engine.knowledge.understanding.grounding import Path
from engine.knowledge.understanding.linker import Likeness, Mention
from engine.knowledge.understanding.names import key_of
from engine.knowledge.understanding.relation import Relation, relation_named
from engine.knowledge.understanding.roles import relation_asked
from engine.knowledge.understanding.schema import Schema, Step
from engine.knowledge.understanding.words import match
from engine.matching import Matcher
from engine.store import Store, User, Wording

SCOPE = "knowledge"


def path_of(wording: Wording) -> Path:
    return tuple(Step(*step) for step in wording.meaning)


class Wordings:
    def __init__(self, store: Store, user: User, schema: Schema) -> None:
        self._store, self._user, self._schema = store, user, schema
        self._matcher: Matcher[Path] = Matcher()
        self._aliases: dict[tuple[str, Path], tuple[Relation, bool] | None] = {}

    def refresh(self) -> None:
        current = dict.fromkeys((w.text, path_of(w)) for w in self._store.wordings(SCOPE, self._user))
        for gone in self._aliases.keys() - current:
            self._matcher.remove(*gone)
            del self._aliases[gone]
        for new in current:
            if new not in self._aliases:
                self._matcher.add(*new)
                self._aliases[new] = self._alias(*new)
        self._schema.aliases = {}
        for (_, path), alias in self._aliases.items():
            if alias and alias not in self._schema.aliases.setdefault(path[0].relation, []):
                self._schema.aliases[path[0].relation].append(alias)

    def matching(self, text: str, mentions: Sequence[Mention]) -> Iterator[tuple[Frame, Path]]:
        if not self._aliases:
            return
        by_key: dict[bytes, list[Mention]] = {}
        for mention in mentions:
            by_key.setdefault(key_of(text[mention.start : mention.end]), []).append(mention)
        for found in self._matcher.match(text, lambda _, typed: key_of(typed) in by_key):
            others = by_key[key_of(found.slots["y"])][:1] if "y" in found.slots else [None]
            if all(self._schema.graph.has_relation(step.relation) for step in found.meaning):
                for topic in by_key[key_of(found.slots["x"])]:
                    if not (others[0] and topic.overlaps(others[0])):
                        yield Frame(text, topic, others[0]), found.meaning

    def teach(self, frame: Frame, path: Path, instead_of: Path = ()) -> Wording | None:
        """A wording in which users speak of themselves, or whose relation is private, stays private."""
        if frame.topic.start == frame.topic.end or not any(text.isalnum() for text in frame.texts):
            return None
        if instead_of:
            self._store.retract(Wording(SCOPE, "question", frame.pattern, instead_of), self._user)
        own = {fact.relation for fact in self._store.own_facts(self._user) if fact.status == "private"}
        private = bool({*frame.texts} & (classes.FIRST_PERSON - {"me"})) or any(
            s.relation in own for s in path
        )
        return self._store.teach(Wording(SCOPE, "question", frame.pattern, path), self._user, private=private)

    def _alias(self, pattern: str, path: Path) -> tuple[Relation, bool] | None:
        slots = [
            Mention("", at, at + 3, Likeness.NEW) for s in ("{x}", "{y}") if (at := pattern.find(s)) >= 0
        ]
        if len(path) > 1 or not (asked := relation_asked(Frame(pattern, *slots))):
            return None
        alias = relation_named(asked[0])
        known = tuple(
            word for name in self._schema.suggested_by(alias.words) for word in relation_named(name).words
        )
        is_new = all(not match(word, known)[0] for word in alias.content if word.cost >= 0.5)
        telling = any(word.cost >= 0.5 for word in alias.content)
        return (alias, asked[1] == path[0].inverse) if is_new and telling else None
