"""What is kept when a sentence has been taught: new words for values, and the sentence as a new seed."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from engine.commands import phrases
from engine.commands.app import Function
from engine.commands.grounding import parse
from engine.commands.learning.alignment import Aligner, Alignment, find_phrases, nouns
from engine.commands.learning.memory import Memory
from engine.commands.parsing import lexicon
from engine.commands.world import Call, World
from engine.errors import InputError
from engine.matching import pattern_from
from engine.store import Wording
from engine.text.tokens import words


class Lessons:
    def __init__(self, memory: Memory, today: date) -> None:
        self.memory, self.today = memory, today
        self.kept: list[Wording] = []
        self._seed_stands = False

    def report(self, language: str) -> str:
        if not (self.kept or self._seed_stands):
            return ""
        said = [
            phrases.LEARNED(language, text=wording.text, meaning=self.memory.meaning(wording, language))
            for wording in self.kept
            if wording.kind in ("word", "command")
        ]
        return "".join(said) + (phrases.SEED_STANDS(language) if self._seed_stands else "")

    def take_word(self, phrase: str, meaning: str) -> None:
        self._keep("word", phrase.casefold(), meaning)

    def take_wording(self, sentence: str, alignment: Alignment, call: Call, world: World) -> None:
        """`alignment` is of the sentence with its new words already put into known ones."""
        action, rephrased = call.action, alignment.tagged.sentence
        if "text" in action.arguments.values() and not any(quote in sentence for quote in '"“'):
            texts = {
                name: call.arguments[name] for name in alignment.spans if action.arguments[name] == "text"
            }
            self._keep("example", sentence, {"action": action.name, "phrases": texts})
        parts = parse(self.memory.grammar(), rephrased, self.today)
        certain = parts[0].certain(world) if len(parts) == 1 else None
        outcome = parts[0].outcome(certain[0], world) if certain else None
        if outcome and outcome.action is action and (outcome == call or alignment.loose):
            return
        by_seeds = [part.readings[0] for part in parse(self.memory.seeds, rephrased, self.today)]
        if all(reading.exact and reading.sure for reading in by_seeds):
            self._seed_stands = bool(outcome)
            return
        pattern = pattern_from(rephrased.rstrip(".!?。！？ "), alignment.spans)
        if not words(pattern) or self._drops_meaning(alignment, action):
            return
        meaning: dict[str, Any] = {"action": action.name}
        if all(reading.sure for reading in by_seeds):
            meaning["corrects"] = sorted({reading.action.name for reading in by_seeds})
        unsaid = [name for name in action.required if name not in alignment.spans]
        if implied := {name: phrase for name in unsaid if (phrase := self._constant(name, call, world))}:
            meaning["implied"] = implied
        self._keep("command", pattern, meaning)

    def take_example(self, sentence: str, action: Function, arguments: Mapping[str, str]) -> None:
        if unknown := arguments.keys() - action.arguments.keys():
            raise InputError(f"{action.name} has no argument {min(unknown)!r}")
        spans = find_phrases(sentence, arguments)
        if absent := arguments.keys() - spans.keys():
            raise InputError(f"{arguments[min(absent)]!r} is not in the sentence")
        if "text" in action.arguments.values():
            texts = {name: phrase for name, phrase in arguments.items() if action.arguments[name] == "text"}
            self._keep("example", sentence, {"action": action.name, "phrases": texts})
        self._keep("command", pattern_from(sentence, spans), {"action": action.name})

    def take_demonstration(self, sentence: str, call: Call, world: World) -> None:
        if self.memory.settings.learn_wordings:
            record = {"action": call.action.name, "before": world.state, "after": world.after(call)}
            with suppress(InputError):  # the state is too large to keep, or is not JSON
                self._keep("demonstration", sentence, record)

    def forget_misleading_words(self, sentence: str, call: Call, world: World) -> None:
        """A word that this user taught goes, if the sentence does not fit the call with it."""
        said = f" {' '.join(words(sentence))} "
        if taught := [w for w in self.memory.of_kind("word") if f" {' '.join(words(w.text))} " in said]:
            alignment = Aligner(self.memory.grammar(), call, world, self.today).align(sentence)
            for wording in taught:
                if not alignment.covers(sentence.casefold().find(wording.text)):
                    self.memory.store.retract(wording, self.memory.user)

    def _drops_meaning(self, alignment: Alignment, action: Function) -> bool:
        """A value or a whole clause that no argument took must not become harmless for good."""
        profile, senses = self.memory.seeds.profiles[action.name], self.memory.seeds.vocabulary.senses
        clauses: list[list[bool]] = [[]]  # for each word that says something: is it left over?
        for lexeme in alignment.tagged.lexemes:
            shape, taken = lexeme.shape, alignment.covers(lexeme.start)
            if shape.role == "link" and not taken:
                clauses.append([])
            elif shape.role == "content":
                left = not taken and profile.words.keys().isdisjoint(senses.get(shape.word, ()))
                if left and lexeme.values and lexeme.spelling not in lexicon.PARTICLES:
                    return True
                clauses[-1].append(left)
        return len(clauses) > 1 and any(len(clause) > 1 and all(clause) for clause in clauses)

    def _keep(self, kind: str, text: str, meaning: object) -> None:
        self.kept.append(self.memory.keep(kind, text, meaning))

    def _constant(self, name: str, call: Call, world: World) -> str | None:
        """What a wording may fix for good, as in "redden A" and "wipe the board". The rest is asked anew."""
        app, kind, value = self.memory.app, call.action.arguments[name], call.arguments[name]
        if kind in app.object_types and len(value) == len(world.objects()) > 1:
            return next((f"every {noun}" for noun in nouns(self.memory.seeds)), None)
        return str(value) if kind in app.values or kind == "number" else None
