"""CML's interactive learner (Algorithm 2): confirm the guess, else rank the actions, then the arguments.

One Learner sees one sentence through. What it learns counts at once.
"""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from engine.commands import phrases
from engine.commands.alignment import Aligner, Alignment, Paraphrase, find_phrases, nouns
from engine.commands.app import Function
from engine.commands.grounding import Part, ground, parse, parse_as
from engine.commands.impossible import Impossible
from engine.commands.memory import Memory
from engine.commands.questions import Dropped, Questions, Talk
from engine.commands.readings import Reading
from engine.commands.reduction import Node
from engine.commands.rendering import render, render_call, show
from engine.commands.world import Call, Unresolved, World
from engine.errors import InputError
from engine.matching import pattern_from
from engine.store import Wording
from engine.text.tokens import words

MAX_ACTIONS = 10  # offered at once


class Learner:
    def __init__(self, memory: Memory, language: str, today: date) -> None:
        self._memory, self._app, self._language, self._today = memory, memory.app, language, today
        self.ask = Questions(memory, language, today)
        self.teaching: str | None = None
        self.lessons: list[Wording] = []
        self.seed_stands = False

    def arguments(self, part: Part, reading: Reading, world: World, sentence: str = "") -> Talk[Call]:
        """Resolves each phrase, asking which object is meant and for whatever is missing."""
        action, values = reading.action, {}
        for name, node in reading.nodes.items():
            try:
                values[name] = world.value(node, part.tagged)
            except Unresolved:
                if (value := (yield from self._resolve(part, node, world))) is not None:
                    values[name] = value
        for name, phrase in reading.implied.items():
            try:
                if (
                    name not in values
                    and (value := self.ask.read(phrase, action.arguments[name], world)) is not None
                ):
                    values[name] = value
            except Unresolved:
                raise _not_found(phrase) from None
        for name in action.required:
            if name not in values:
                command = render_call(self._app, Call(action, values), self._language)
                question = phrases.WHICH_VALUE(self._language, command=command, name=name.replace("_", " "))
                values[name] = yield from self.ask.value(
                    question, action.arguments[name], world, False, sentence
                )
        return Call(action, values)

    def teach(self, part: Part, world: World, rejected: Call | None = None) -> Talk[Call]:
        from engine.commands.guessing import guesses  # NumPy is slow to import

        sentence = self.teaching = part.tagged.spoken()
        if not rejected and (call := self._memory.associated(sentence, world)):
            if (yield from self._confirm(render_call(self._app, call, self._language))):
                self.keep_demonstration(sentence, call, world)
                return call
            rejected = call
        ranked = guesses(part, world, self._today)
        guess, wrong = ranked[0], rejected and rejected.action
        offered = not rejected and (guess.reading.anchored or bool(guess.reading.nodes))
        if not (offered and (yield from self._confirm(self._describe(guess.part, guess.reading, world)))):
            wrong = guess.reading.action if offered else wrong
            ranked = ranked[:MAX_ACTIONS] + [g for g in ranked[MAX_ACTIONS:] if g.reading.action is wrong]
            for index, old in enumerate(ranked):
                if old.reading.action is wrong:  # its arguments may be what was wrong
                    ranked[index] = old._replace(reading=old.reading._replace(nodes={}, implied={}), words={})
            ranked.sort(key=lambda guess: guess.reading.action is wrong)
            names = [guess.reading.action.name for guess in ranked]
            options = [f"{g.reading.action.name}: {self._describe(g.part, g.reading, world)}" for g in ranked]
            index = yield from self.ask.choose(
                phrases.WHICH_ACTION(self._language, sentence=sentence), options, names
            )
            if index is None:
                raise Dropped
            guess = ranked[index]
        call = yield from self.arguments(guess.part, guess.reading, world)
        if guess.reading.action is wrong:
            yield from self._optional_arguments(call, world)
        yield from self.learn(sentence, call, world, guess.words)
        return call

    def learn(
        self, sentence: str, call: Call, world: World, guessed: Mapping[str, str], ask: bool = True
    ) -> Talk[None]:
        """New words first; then the wording, if those alone do not explain the sentence."""
        memory, action, self.teaching = self._memory, call.action, None
        original = sentence
        self._forget_misleading_words(sentence, call, world)
        aligner = Aligner(memory.grammar(), call, world, self._today)
        alignment = aligner.align(sentence)
        while memory.settings.learn_words:
            anchored = parse_as(memory.grammar(), action.name, sentence, self._today).readings[0].anchored
            paraphrase = yield from self._paraphrase(
                aligner.paraphrases(alignment, anchored), call, guessed, ask
            )
            if not paraphrase:
                break
            self.lessons.append(memory.keep("word", paraphrase.phrase.casefold(), paraphrase.meaning))
            sentence = sentence[: paraphrase.span[0]] + paraphrase.meaning + sentence[paraphrase.span[1] :]
            alignment = aligner.align(sentence)
        if memory.settings.learn_wordings:
            texts = {n: call.arguments[n] for n in alignment.spans if action.arguments[n] == "text"}
            if "text" in action.arguments.values() and not any(quote in original for quote in '"“'):
                memory.keep("example", original, {"action": action.name, "phrases": texts})
            self._learn_wording(alignment, call, world)

    def learn_example(self, sentence: str, action: Function, arguments: Mapping[str, str]) -> None:
        if unknown := arguments.keys() - action.arguments.keys():
            raise InputError(f"{action.name} has no argument {min(unknown)!r}")
        spans = find_phrases(sentence, arguments)
        if absent := arguments.keys() - spans.keys():
            raise InputError(f"{arguments[min(absent)]!r} is not in the sentence")
        texts = {name: phrase for name, phrase in arguments.items() if action.arguments[name] == "text"}
        if "text" in action.arguments.values():
            self._memory.keep("example", sentence, {"action": action.name, "phrases": texts})
        self.lessons.append(
            self._memory.keep("command", pattern_from(sentence, spans), {"action": action.name})
        )

    def keep_demonstration(self, sentence: str, call: Call, world: World) -> None:
        record = {"action": call.action.name, "before": world.state, "after": world.after(call)}
        if self._memory.settings.learn_wordings:
            with suppress(InputError):  # the state is too large to keep, or is not JSON
                self._memory.keep("demonstration", sentence, record)

    def _confirm(self, command: str) -> Talk[bool]:
        return self.ask.confirm(phrases.DO_YOU_MEAN(self._language, command=command))

    def _describe(self, part: Part, reading: Reading, world: World) -> str:
        shown = dict(reading.implied)
        for name, node in reading.nodes.items():
            try:
                shown[name] = show(self._app, node.type, world.value(node, part.tagged), self._language)
            except (Unresolved, Impossible):
                shown[name] = f"“{part.tagged.text(node.start, node.end)}”"
        return render(reading.action, shown, self._language)

    def _resolve(self, part: Part, node: Node, world: World) -> Talk[Any]:
        """None for an "it" that stands for nothing yet."""
        chosen: dict[Node, list[Any]] = {}
        while True:
            try:
                return world.value(node, part.tagged, chosen)
            except Unresolved as unresolved:
                unclear, candidates = unresolved.node, unresolved.candidates
            phrase = part.tagged.text(unclear.start, unclear.end)
            if candidates:
                chosen[unclear] = yield from self.ask.which(phrase, unclear.type, candidates, world)
            elif unclear.how == "pronoun":
                return None
            else:
                raise _not_found(phrase)

    def _optional_arguments(self, call: Call, world: World) -> Talk[None]:
        for name, kind in call.action.arguments.items():
            if name not in call.arguments:
                question = phrases.ANY_VALUE(self._language, name=name.replace("_", " "))
                if (value := (yield from self.ask.value(question, kind, world, True))) is not None:
                    call.arguments[name] = value

    def _paraphrase(
        self, found: list[Paraphrase], call: Call, guessed: Mapping[str, str], ask: bool
    ) -> Talk[Paraphrase | None]:
        """Taken without asking where the user has as good as said it."""
        from engine.commands.guessing import ALIKE, likeness

        said = {word for answer in self.ask.answers for word in words(answer)}
        needed = [p for p in found if p.fills or p.narrows]
        listed = [p for p in needed if p.fills and call.action.arguments[p.fills] in self._app.values]
        for plain in (
            [p for p in found if guessed.get(p.phrase) == p.meaning],
            [
                p
                for p in listed
                if all(
                    p.span[0] <= o.span[0] and o.span[1] <= p.span[1] for o in listed if o.fills == p.fills
                )
            ],
            [p for p in needed if not p.fills and said.issuperset(words(p.meaning))],
            [
                p
                for p in found
                if likeness(p.phrase, p.meaning) >= ALIKE
                and (p.fills or p.narrows or p.meaning not in nouns(self._memory.seeds))
            ],
        ):
            if len({(p.span, p.meaning) for p in plain}) == 1:
                return plain[0]
        if not (needed and ask):
            return None
        options = [
            phrases.MEANS(self._language, text=p.phrase, meaning=p.meaning) for p in needed[:MAX_ACTIONS]
        ]
        index = yield from self.ask.choose(
            phrases.WHICH_MEANING(self._language), options, [p.meaning for p in needed]
        )
        return None if index is None else needed[index]

    def _forget_misleading_words(self, sentence: str, call: Call, world: World) -> None:
        """A word that this user taught goes, if the sentence would not fit the call with it."""
        said = f" {' '.join(words(sentence))} "
        taught = [w for w in self._memory.of_kind("word") if f" {' '.join(words(w.text))} " in said]
        if taught:
            alignment = Aligner(self._memory.grammar(), call, world, self._today).align(sentence)
            for wording in taught:
                if not alignment.covers(sentence.casefold().find(wording.text[:-1])):
                    self._memory.store.retract(wording, self._memory.user)

    def _learn_wording(self, alignment: Alignment, call: Call, world: World) -> None:
        memory, action, sentence = self._memory, call.action, alignment.tagged.sentence
        parts = ground(memory, sentence, self._today)
        reading = parts[0].certain(world) if len(parts) == 1 else None
        outcome = reading and parts[0].outcome(reading, world)
        if reading and outcome and outcome.action is action and (outcome == call or alignment.loose):
            return
        by_seeds = [part.readings[0] for part in parse(memory.seeds, sentence, self._today)]
        if all(reading.exact and reading.sure for reading in by_seeds):
            self.seed_stands = bool(outcome)
            return
        meaning: dict[str, Any] = {"action": action.name}
        if all(reading.sure for reading in by_seeds):
            meaning["corrects"] = sorted({reading.action.name for reading in by_seeds})
        unsaid = [name for name in action.required if name not in alignment.spans]
        if implied := {name: phrase for name in unsaid if (phrase := self._constant(name, call, world))}:
            meaning["implied"] = implied
        pattern = pattern_from(sentence.rstrip(".!?。！？ "), alignment.spans)
        if words(pattern):
            self.lessons.append(memory.keep("command", pattern, meaning))

    def _constant(self, name: str, call: Call, world: World) -> str | None:
        """What a wording may fix for good: "redden {blocks}", "clear the board". The rest is asked each time."""
        kind, value = call.action.arguments[name], call.arguments[name]
        if kind in self._app.object_types and len(value) == len(world.objects()) > 1:
            return next((f"all {noun}" for noun in nouns(self._memory.seeds)), None)
        return str(value) if kind in self._app.values or kind == "number" else None


def _not_found(phrase: str) -> Impossible:
    return Impossible(phrases.NOT_FOUND("en", phrase=phrase), phrases.NOT_FOUND("zh", phrase=phrase))
