"""What users have taught one app, as one user may see it, kept in step with the store.

Wordings and words follow the store's trust rules. Examples and demonstrations hold a user's own text
and state, so they stay private.
"""

import re
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from engine.commands.app import App
from engine.commands.parsing.grammar import Grammar, seed_grammar
from engine.commands.rendering import render
from engine.commands.settings import Settings
from engine.commands.world import Call, World
from engine.errors import InputError
from engine.matching import expand
from engine.store import Store, User, Wording, identify

if TYPE_CHECKING:
    from engine.commands.learning.associations import Associations
    from engine.commands.learning.examples import Examples

SHARED_KINDS = ("command", "word")
_SLOT = re.compile(r"\{(\w+)\}")


class Learned(NamedTuple):
    id: str
    text: str
    meaning: str
    status: str
    teacher: str


class Memory:
    def __init__(self, app: App, store: Store, user: User, settings: Settings) -> None:
        self.app, self.store, self.user, self.settings = app, store, identify(user), settings
        self.seeds = seed_grammar(app, settings)
        self.corrected: set[str] = set()  # actions whose seeds, read loosely, a user has overruled
        self._revision = -1
        self._stored: list[Wording] = []
        self._kinds: dict[str, list[Wording]] = {}
        self._grammar: Grammar | None = None
        self._compiled = 0

    def of_kind(self, kind: str) -> list[Wording]:
        if self._revision != self.store.revision:
            self._refresh()
        return self._kinds.get(kind, [])

    def grammar(self) -> Grammar:
        """The seeds and all that was taught. It is compiled when first needed, and then only grows."""
        if not (self.of_kind("command") or self.of_kind("word")):
            return self.seeds
        self._grammar = self._grammar or Grammar(self.app, self.settings)
        for wording in self._stored[self._compiled :]:
            if wording.kind == "word":
                self._grammar.add_word(wording.text, wording.meaning)
            elif wording.kind == "command" and self._usable(wording):
                action = self.app.actions[wording.meaning["action"]]
                self._grammar.add_wording(action, expand(wording.text)[0], wording.meaning.get("implied", {}))
        self._compiled = len(self._stored)
        return self._grammar

    @cached_property
    def examples(self) -> "Examples":
        from engine.commands.learning.examples import Examples

        return Examples(self.app, lambda: self.of_kind("example"))

    @cached_property
    def associations(self) -> "Associations":
        from engine.commands.learning.associations import Associations

        return Associations(self.seeds, lambda: self.of_kind("demonstration"))

    def associated(self, sentence: str, world: World, least: float = 0.0) -> Call | None:
        """The guess of the learner from demonstrations, if there have been any."""
        return self.associations.guess(sentence, world, least) if self.of_kind("demonstration") else None

    def keep(self, kind: str, text: str, meaning: object) -> Wording:
        """It replaces whatever else this user taught for the same words."""
        wording = Wording(self.app.name, kind, text, meaning)
        if kind != "demonstration":
            words, form = _SLOT.sub("", text).casefold(), self._form(wording)
            for old in self.of_kind(kind):
                same_words = len(old.text) >= len(words) and _SLOT.sub("", old.text).casefold() == words
                if same_words and self._form(old) == form and old.key != wording.key:
                    self.store.retract(old, self.user)
        return self.store.teach(wording, self.user, private=kind not in SHARED_KINDS)

    def listed(self, language: str) -> list[Learned]:
        learned = []
        for wording in self.store.wordings(self.app.name, self.user):
            claim = self.store.claim(wording, self.user)
            teacher = str(claim.teacher if claim else "")
            learned.append(
                Learned(_id(wording), wording.text, self.meaning(wording, language), wording.status, teacher)
            )
        return learned

    def find(self, identifier: str) -> Wording:
        for wording in self.store.wordings(self.app.name, self.user):
            if identifier in (_id(wording), wording.text):
                return wording
        raise InputError(f"nothing learned has the id or the text {identifier!r}")

    def meaning(self, wording: Wording, language: str) -> str:
        if isinstance(wording.meaning, str):
            return wording.meaning
        if not self._usable(wording):
            return wording.meaning["action"]
        slots = {name: f"{{{name}}}" for name in _SLOT.findall(wording.text) if wording.kind == "command"}
        shown = slots | wording.meaning.get("implied", {}) | wording.meaning.get("phrases", {})
        return render(self.app.actions[wording.meaning["action"]], shown, language)

    def _refresh(self) -> None:
        self._revision = self.store.revision
        stored = self.store.wordings(self.app.name, self.user)
        if stored and stored[0].status == "verified" != stored[-1].status:  # one's own teaching comes first
            own = {self._form(wording) for wording in stored if wording.status != "verified"}
            stored = [w for w in stored if w.status != "verified" or self._form(w) not in own]
        known = len(self._stored)
        if stored[:known] != self._stored:
            known, self._kinds, self.corrected, self._grammar, self._compiled = 0, {}, set(), None, 0
        for wording in stored[known:]:
            self._kinds.setdefault(wording.kind, []).append(wording)
            if wording.kind == "command":
                self.corrected.update(wording.meaning.get("corrects", ()))
        self._stored = stored

    def _usable(self, wording: Wording) -> bool:
        """The spec may have changed since it was taught."""
        action = self.app.actions.get(wording.meaning["action"])
        slots = _SLOT.findall(wording.text) if wording.kind == "command" else []
        names = [*slots, *wording.meaning.get("implied", ()), *wording.meaning.get("phrases", ())]
        return action is not None and all(name in action.arguments for name in names)

    def _form(self, wording: Wording) -> tuple[str, str]:
        """Its words, with types for slots."""
        if wording.kind != "command" or not self._usable(wording):
            return wording.kind, wording.text.casefold()
        types = self.app.actions[wording.meaning["action"]].arguments
        return wording.kind, _SLOT.sub(lambda slot: f"{{{types[slot[1]]}}}", wording.text).casefold()


def _id(wording: Wording) -> str:
    return sha256(repr(wording.key).encode()).hexdigest()[:8]
