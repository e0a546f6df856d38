"""One user's conversation with one app. A sentence runs on a copy of the state: whole, or not at all."""

from collections import deque
from collections.abc import Mapping
from copy import deepcopy
from datetime import date
from typing import Any, NamedTuple

from engine.commands import lexicon, phrases
from engine.commands.app import App, Function
from engine.commands.demonstration import explain
from engine.commands.grounding import Part, ground
from engine.commands.impossible import Impossible
from engine.commands.learner import Learner
from engine.commands.memory import Learned, Memory
from engine.commands.objections import objection
from engine.commands.questions import Dropped, Instead, Talk
from engine.commands.readings import Reading
from engine.commands.rendering import render_call
from engine.commands.settings import Settings
from engine.commands.steps import Ran, Step, grounding_steps, plain_arguments, running_step
from engine.commands.understanding import Understanding, understand
from engine.commands.world import Call, World
from engine.errors import InputError
from engine.store import Store, User, Wording
from engine.text.language import checked_language, language_of
from engine.text.message import checked_message
from engine.text.replies import read_reply
from engine.turn import Turn

UNDO_DEPTH = 100
DEFAULTS = Settings()


class _Done(NamedTuple):
    world: World  # as it was before
    sentence: str
    calls: list[Call]
    lessons: list[Wording]


class Commands:
    """The bot answers in the language of each command, unless `language` fixes it."""

    def __init__(
        self,
        app: App,
        store: Store,
        user: User = None,
        state: Any = None,
        language: str | None = None,
        today: date | None = None,
        settings: Settings = DEFAULTS,
    ) -> None:
        self.app = app
        self.memory = Memory(app, store, user, settings)
        self._fixed_language = language and checked_language(language)
        self._language: str = language or "en"
        self._today = today
        self._talk: Talk[Turn] | None = None
        self._learner: Learner | None = None
        self._history: deque[_Done] = deque(maxlen=UNDO_DEPTH)
        self._trace: list[tuple[Part, Reading] | Ran] = []
        self._last = ""  # the last sentence that was not an answer
        self.state = app.state if state is None else state

    @property
    def state(self) -> Any:
        return self._world.state

    @state.setter
    def state(self, state: Any) -> None:
        """A new start, with nothing to undo."""
        self._start = self._world = World(self.app, self._checked(state), {})
        self._talk, self._last = None, ""
        self._history.clear()

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def teaching(self) -> str | None:
        """The sentence that the bot is asking about, which the user may show instead."""
        return self._learner.teaching if self._talk and self._learner else None

    @property
    def calls(self) -> list[Ran]:
        """Every action that the last sentence ran. Its Turn holds only the last."""
        return [item for item in self._trace if isinstance(item, Ran)]

    @property
    def steps(self) -> list[Step]:
        steps: list[Step] = []
        for item in self._trace:
            if isinstance(item, Ran):
                steps.append(running_step(item, self._language))
            else:
                steps += grounding_steps(self.app, *item, self._language)
        return steps

    def say(self, text: str) -> Turn:
        message = checked_message(text)
        return self._advance(message) if self._talk else self._begin(self._hear(message))

    def undo(self) -> Turn:
        self._talk, self._last = None, ""
        if not self._history:
            return Turn("declined", phrases.NOTHING_TO_UNDO(self._language))
        done = self._history.pop()
        self._world = done.world
        if all(call.action.takes_state for call in done.calls):
            return Turn("reply", phrases.UNDONE(self._language))
        return Turn("declined", phrases.CANNOT_UNDO(self._language))

    def reset(self) -> Turn:
        self._history.append(_Done(self._world, "", [], []))
        self._world, self._talk, self._last, self._trace = self._start.copy()[0], None, "", []
        return Turn("reply", phrases.RESET(self._language))

    def demonstrate(self, state: Any, sentence: str | None = None) -> Turn:
        """The user shows what a sentence means: `state` is how things should be afterwards."""
        sentence = self.teaching if sentence is None else checked_message(sentence)
        if not sentence:
            raise InputError(phrases.NO_SENTENCE)
        target = self._checked(state)
        self._language = self._fixed_language or language_of(sentence)
        return self._begin(self._watch(sentence, target))

    def teach(self, sentence: str, action: str, arguments: Mapping[str, str]) -> Turn:
        """A labelled example, with no dialogue: each argument is given by its words in the sentence."""
        learner = self._new_learner()
        learner.learn_example(checked_message(sentence), self._action(action), arguments)
        return Turn("learned", self._lessons(learner).strip() or phrases.THANKS(self._language))

    def understand(self, sentence: str, action: str | None = None) -> Understanding:
        """The best guess at one command, of `action` if that is given. Nothing runs and nothing is asked."""
        name = action and self._action(action).name
        return understand(
            self.memory, checked_message(sentence), self._world, self._today or date.today(), name
        )

    def wordings(self) -> list[Learned]:
        return self.memory.listed(self._language)

    def forget(self, wording: str) -> Turn:
        """By its id or its text."""
        found = self.memory.find(wording)
        if self.memory.store.retract(found, self.memory.user):
            return Turn("learned", phrases.FORGOTTEN(self._language, text=found.text))
        return Turn("declined", phrases.NOT_YOURS(self._language, text=found.text))

    def verify(self) -> Turn | None:
        """A question on another user's pending wording, answered with yes, no or skip."""
        wording = self.memory.store.to_verify(self.memory.user, scope=self.app.name)
        return self._begin(self._verify(wording)) if wording else None

    def _begin(self, talk: Talk[Turn]) -> Turn:
        self._talk = talk
        return self._advance(None)

    def _advance(self, answer: Any) -> Turn:
        talk, self._talk = self._talk, None
        assert talk
        try:
            turn = talk.send(answer)
        except StopIteration as end:
            return end.value
        except Impossible as impossible:
            return self._refusal(impossible)
        except Dropped:
            return Turn("declined", phrases.DROPPED(self._language))
        except Instead as instead:
            return self._begin(self._hear(instead.sentence))
        self._talk = talk
        return turn

    def _refusal(self, impossible: Impossible) -> Turn:
        self._trace = [item for item in self._trace if not isinstance(item, Ran)]
        reason = impossible.reason.zh if self._language == "zh" else impossible.reason.en
        return Turn("declined", phrases.UNCHANGED(self._language, reason=reason))

    def _new_learner(self) -> Learner:
        self._trace, self._learner = [], Learner(self.memory, self._language, self._today or date.today())
        return self._learner

    def _hear(self, sentence: str) -> Talk[Turn]:
        parts = ground(self.memory, sentence, self._today or date.today())
        reply = None if parts and parts[0].readings[0].sure else read_reply(sentence)
        if not parts or not parts[0].readings[0].sure:
            if lexicon.key(sentence) in lexicon.REPEATING and self._history and self._history[-1].sentence:
                return (yield from self._hear(self._history[-1].sentence))
        if reply == "undo":
            return self.undo()
        if reply == "wrong" and self._last:
            return (yield from self._correct())
        if reply == "wrong":
            return Turn("declined", phrases.NOTHING_TO_UNDO(self._language))
        self._language = self._fixed_language or language_of(sentence)
        learner, self._last = self._new_learner(), sentence
        if not parts:
            raise Impossible(*phrases.TOO_LONG)
        for part in parts:
            reading = part.readings[0]
            if not reading.sure and (
                refusal := objection(part, bool(reply), len(parts) == 1, self._language)
            ):
                self._trace, self._last = [(part, reading)], "" if reading.veto or reply else sentence
                return Turn("declined", refusal)
        return (yield from self._obey(sentence, parts, learner))

    def _obey(
        self, sentence: str, parts: list[Part], learner: Learner, rejected: list[Call] | None = None
    ) -> Talk[Turn]:
        world, calls, results = self._world.copy()[0], [], []
        for part in parts:
            reading = part.certain(world) if rejected is None else None
            self._trace.append((part, reading or part.readings[0]))
            if reading:
                call = yield from learner.arguments(
                    part, reading, world, sentence if part is parts[-1] else ""
                )
            else:
                call = yield from learner.teach(
                    part, world, rejected[0] if rejected and len(parts) == 1 else None
                )
            calls.append(call)
            results.append(self._run(call, world))
        return self._commit(sentence, world, calls, results, learner)

    def _run(self, call: Call, world: World) -> tuple[str, Any]:
        """What is said of a call is settled before it changes its objects."""
        self._trace.append(Ran(call.action.name, plain_arguments(self.app, call)))
        said = render_call(self.app, call, self._language)
        return said, world.run(call) if call.action.takes_state else world.notice(call)

    def _commit(
        self, sentence: str, world: World, calls: list[Call], results: list[Any], learner: Learner
    ) -> Turn:
        language = self._language
        text = phrases.DONE(language, commands=phrases.THEN(language).join([said for said, _ in results]))
        for call, (_, result) in zip(calls, results, strict=True):
            # A function with no state acts on the real world, so it waits until the whole sentence is good.
            result = result if call.action.takes_state else world.apply(*call)
            text += f" {result}" if isinstance(result, str) else ""
        text += self._lessons(learner) if learner.lessons or learner.seed_stands else ""
        self._history.append(_Done(self._world, sentence, calls, learner.lessons))
        self._world, self._last = world, sentence
        action, arguments = self.calls[-1]
        return Turn("done", text, action=action, arguments=arguments)

    def _lessons(self, learner: Learner) -> str:
        language, meaning = self._language, self.memory.meaning
        said = [phrases.LEARNED(language, text=w.text, meaning=meaning(w, language)) for w in learner.lessons]
        return "".join(said) + phrases.SEED_STANDS(language) * learner.seed_stands

    def _action(self, name: str) -> Function:
        if name not in self.app.actions:
            raise InputError(f"{self.app.name} has no action {name!r}; it has {', '.join(self.app.actions)}")
        return self.app.actions[name]

    def _correct(self) -> Talk[Turn]:
        """ "No, that's wrong": what the last sentence did and taught is taken back, and it is taught anew."""
        sentence, calls = self._last, []
        if self._history and self._history[-1].sentence is sentence:
            _, _, calls, lessons = self._history[-1]
            self.undo()
            for lesson in lessons:
                self.memory.store.retract(lesson, self.memory.user)
        parts = ground(self.memory, sentence, self._today or date.today())
        calls = calls or [Call(part.readings[0].action, {}) for part in parts]
        if not parts:
            raise Impossible(*phrases.TOO_LONG)
        return (yield from self._obey(sentence, parts, self._new_learner(), calls))

    def _watch(self, sentence: str, target: Any) -> Talk[Turn]:
        today, world = self._today or date.today(), self._world.copy()[0]
        parts = ground(self.memory, sentence, today)
        call = (
            explain(self.memory.grammar(), sentence, world, target, today)
            if parts and target != world.state
            else None
        )
        if not call:
            raise Impossible(*phrases.NO_EXPLANATION)
        learner = self._new_learner()
        learner.keep_demonstration(sentence, call, world)
        if not any(part.readings[0].veto for part in parts):
            yield from learner.learn(sentence, call, world, {}, ask=False)
        return self._commit(sentence, world, [call], [self._run(call, world)], learner)

    def _verify(self, wording: Wording) -> Talk[Turn]:
        meaning = self.memory.meaning(wording, self._language)
        question = phrases.VERIFY(self._language, text=wording.text, meaning=meaning)
        answer = yield Turn("question", question, ("yes", "no", "skip"))
        reply = read_reply(answer)
        if reply is None:
            raise Instead(answer)
        vote = {"yes": True, "no": False, "wrong": False}.get(reply)
        self.memory.store.vote(wording, self.memory.user, vote)
        return Turn("reply" if vote is None else "learned", phrases.THANKS(self._language))

    def _checked(self, state: Any) -> Any:
        try:
            if not isinstance(state, type(self.app.state)) and self.app.state:
                raise TypeError(f"it must be a {type(self.app.state).__name__}")
            if self.app.check:
                self.app.check(state)
        except KeyError as error:
            raise InputError(f"the state lacks the key {error}") from error
        except (Impossible, TypeError, ValueError) as error:
            raise InputError(f"the state does not suit {self.app.name}: {error}") from error
        return deepcopy(state)
