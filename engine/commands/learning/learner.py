"""CML's interactive learner (Algorithm 2): confirm the guess, else rank the actions, then the arguments.

One Learner sees one sentence through. What it learns counts at once.
"""

from dataclasses import replace
from typing import Any

from engine.commands import phrases
from engine.commands.app import Function
from engine.commands.impossible import Impossible
from engine.commands.learning.alignment import Aligner, Paraphrase, nouns
from engine.commands.learning.guessing import ALIKE, Guess, guesses, likeness
from engine.commands.learning.lessons import Lessons
from engine.commands.learning.questions import Dropped, Questions, Talk
from engine.commands.parsing.readings import Reading
from engine.commands.parsing.reduction import Node
from engine.commands.part import Part
from engine.commands.rendering import BLANK, render, render_call, show, spoken_name
from engine.commands.world import Call, Unresolved, World
from engine.text.tokens import words

MAX_OPTIONS = 10
LIKELY = 0.5  # the chance at which a guess from demonstrations goes before the seeds' guess


class Learner:
    def __init__(self, lessons: Lessons, language: str) -> None:
        self.lessons, self._language = lessons, language
        self._memory, self._app = lessons.memory, lessons.memory.app
        self._ask = Questions(lessons.memory, language, lessons.today)
        self.teaching: str | None = None
        self.preface = ""  # to the ranked actions

    def arguments(self, part: Part, reading: Reading, world: World, sentence: str = "") -> Talk[Call]:
        """Resolves each phrase, asking which object is meant and for whatever is missing."""
        action, values = reading.action, {}
        for name, node in reading.nodes.items():
            try:
                values[name] = world.value(node, part.tagged)
            except Unresolved:
                if (value := (yield from self._resolve(part, node, world))) is not None:
                    values[name] = value
        for name in reading.implied.keys() - values.keys():
            try:
                value = self._ask.read(reading.implied[name], action.arguments[name], world)
            except Unresolved:
                raise _not_found(reading.implied[name]) from None
            if value is not None:
                values[name] = value
        for name in (*action.required, *reading.missing):
            if name not in values:
                command = render_call(self._app, Call(action, values), self._language)
                question = phrases.WHICH_VALUE(self._language, command=command, name=self._spoken(name))
                kind = action.arguments[name]
                values[name] = yield from self._ask.value(question, kind, world, False, sentence)
        return Call(action, values)

    def teach(self, part: Part, world: World, wrong: Function | None = None) -> Talk[Call]:
        """`wrong` is the action of a guess that the user has turned down."""
        sentence = self.teaching = part.tagged.spoken()
        ranked = guesses(part, world, self.lessons.today)
        guess, offer = ranked[0], not wrong and (ranked[0].reading.anchored or ranked[0].reading.nodes)
        if not wrong and (call := self._memory.associated(sentence, world, LIKELY)):
            if (yield from self._confirm(render_call(self._app, call, self._language))):
                self.lessons.take_demonstration(sentence, call, world)
                yield from self.learn(sentence, call, world, ask=False)
                return call
            offer = False
        if not (offer and (yield from self._confirm(self._describe(guess, world), _ignored(guess)))):
            wrong = guess.reading.action if offer else wrong
            guess = yield from self._choose_action(sentence, ranked, wrong, world)
        call = yield from self.arguments(guess.part, guess.reading, world)
        for name, kind in call.action.arguments.items() if call.action is wrong else ():
            if name not in call.arguments:
                question = phrases.ANY_VALUE(self._language, name=self._spoken(name))
                if (value := (yield from self._ask.value(question, kind, world, True))) is not None:
                    call.arguments[name] = value
        yield from self.learn(sentence, call, world)
        return call

    def learn(self, sentence: str, call: Call, world: World, ask: bool = True) -> Talk[None]:
        """New words first; then the wording, if those alone do not explain the sentence."""
        memory, today, rephrased, self.teaching = self._memory, self.lessons.today, sentence, None
        if memory.settings.learn_words:
            self.lessons.forget_misleading_words(sentence, call, world)
        aligner = Aligner(memory.grammar(), call, world, today)
        alignment = aligner.align(sentence)
        while memory.settings.learn_words:
            found = list(aligner.paraphrases(alignment))
            word = self._evident(found, call) or (ask and (yield from self._choose_meaning(found)))
            if not word and any(word.narrows for word in found):
                return  # as a wording, it would make a word that matters mean nothing
            if not word:
                break
            self.lessons.take_word(word.phrase, word.meaning)
            rephrased = rephrased[: word.span[0]] + word.meaning + rephrased[word.span[1] :]
            alignment = aligner.align(rephrased)
        if memory.settings.learn_wordings:
            self.lessons.take_wording(sentence, alignment, call, world)

    def _spoken(self, argument: str) -> str:
        return spoken_name(self._app, argument, self._language)

    def _confirm(self, command: str, ignored: str = "") -> Talk[bool]:
        note = phrases.IGNORING(self._language, words=ignored) if ignored else ""
        return self._ask.confirm(phrases.DO_YOU_MEAN(self._language, command=command) + note)

    def _choose_action(
        self, sentence: str, ranked: list[Guess], wrong: Function | None, world: World
    ) -> Talk[Guess]:
        offered = [guess for guess in ranked if guess.reading.action is not wrong][: MAX_OPTIONS - 1]
        # The action that was turned down comes last and blank: its arguments may be what was wrong.
        offered += [
            Guess(p, replace(r, nodes={}, missing=(), implied={})) for p, r in ranked if r.action is wrong
        ]
        names = [guess.reading.action.name for guess in offered]
        options = [
            f"{name}: {self._describe(guess, world)}" for name, guess in zip(names, offered, strict=True)
        ]
        index = yield from self._ask.choose(
            self.preface + phrases.WHICH_ACTION(self._language, sentence=sentence), options, names
        )
        if index is None:
            raise Dropped
        return offered[index]

    def _choose_meaning(self, found: list[Paraphrase]) -> Talk[Paraphrase | None]:
        needed = [word for word in found if word.fills or word.narrows][:MAX_OPTIONS]
        if not needed:
            return None
        options = [phrases.MEANS(self._language, text=word.phrase, meaning=word.meaning) for word in needed]
        index = yield from self._ask.choose(
            phrases.WHICH_MEANING(self._language), options, [w.meaning for w in needed]
        )
        return None if index is None else needed[index]

    def _evident(self, found: list[Paraphrase], call: Call) -> Paraphrase | None:
        """A meaning that needs no question, because the user has as good as said it."""
        said = {word for answer in self._ask.answers for word in words(answer)}
        named = self._app.values.keys() | self._app.object_types  # a number or a place may just be unsaid
        fillers = [w for w in found if w.fills and call.action.arguments[w.fills] in named and not w.vague]
        longest = [w for w in fillers if all(o.phrase in w.phrase for o in fillers if o.fills == w.fills)]
        answered = [word for word in found if word.narrows and said.issuperset(words(word.meaning))]
        values = [word for word in found if word.meaning not in nouns(self._memory.seeds)]
        alike = [word for word in values if likeness(word.phrase, [word.meaning]) >= ALIKE]
        return next((group[0] for group in (longest, answered, alike) if len(group) == 1), None)

    def _describe(self, guess: Guess, world: World) -> str:
        tagged, reading = guess.part.tagged, guess.reading
        shown = dict.fromkeys(reading.missing, BLANK) | dict(reading.implied)
        for name, node in reading.nodes.items():
            try:
                shown[name] = show(self._app, node.type, world.value(node, tagged), self._language)
            except (Unresolved, Impossible):
                start = node.start - (node.start - 1 in reading.unexplained and reading.anchored)
                shown[name] = f"“{tagged.text(start, node.end)}”"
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
                chosen[unclear] = yield from self._ask.which(phrase, unclear.type, candidates, world)
            elif unclear.how == "pronoun":
                return None
            else:
                raise _not_found(phrase)


def _ignored(guess: Guess) -> str:
    """Left-over values; and strange words, unless they may be the verb or a missing argument."""
    tagged, reading = guess.part.tagged, guess.reading
    whole = reading.anchored and not reading.missing
    return " ".join(tagged.text(i, i + 1) for i in reading.unexplained if whole or tagged.shapes[i].types)


def _not_found(phrase: str) -> Impossible:
    return Impossible(phrases.NOT_FOUND("en", phrase=phrase), phrases.NOT_FOUND("zh", phrase=phrase))
