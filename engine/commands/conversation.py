"""What happens to a sentence. It runs on a copy of the state, so it is done whole or not at all."""

from collections import deque
from datetime import date
from typing import Any, NamedTuple

from engine.commands import phrases
from engine.commands.grounding import ground
from engine.commands.impossible import Impossible
from engine.commands.learning.demonstration import explain
from engine.commands.learning.learner import Learner
from engine.commands.learning.lessons import Lessons
from engine.commands.learning.memory import Memory
from engine.commands.learning.questions import Instead, Talk
from engine.commands.objections import objection
from engine.commands.parsing import lexicon
from engine.commands.part import Part
from engine.commands.rendering import render_call
from engine.commands.steps import Ran, Trace, plain_arguments
from engine.commands.world import Call, World
from engine.store import Wording
from engine.text.language import language_of
from engine.text.replies import read_reply
from engine.turn import Turn

UNDO_DEPTH = 100


class Done(NamedTuple):
    world: World  # as it was before
    calls: list[Call]
    lessons: Lessons | None


class Conversation:
    def __init__(self, memory: Memory, language: str | None, today: date | None) -> None:
        self._memory, self._app, self._fixed_language, self._today = memory, memory.app, language, today
        self.language = language or "en"
        self.history: deque[Done] = deque(maxlen=UNDO_DEPTH)
        self.trace: Trace = []
        self._last = ""  # the last sentence that was not an answer
        self.start(None)

    def start(self, state: Any) -> None:
        self._start = self.world = World(self._app, state, {})
        self.history.clear()
        self._open("", self.today())

    def today(self) -> date:
        return self._today or date.today()

    def hear(self, sentence: str) -> Talk[Turn]:
        today = self.today()
        parts, reply = ground(self._memory, sentence, today), None
        if not (parts and parts[0].readings[0].sure):  # an app's own "undo" or "stop" comes first
            reply = read_reply(sentence)
            if reply == "undo":
                return self.undo()
            if reply == "wrong" and not self._last:
                return self.decline(phrases.NOTHING_TO_UNDO(self.language))
            if reply == "wrong":
                return (yield from self._correct())
            if lexicon.key(sentence) in lexicon.REPEATING and self._was_done():
                raise Instead(self._last)
        self._open(sentence, today)
        for part in parts:
            best = part.readings[0]
            if not best.sure and (why := objection(part, bool(reply), len(parts) == 1, self.language)):
                self.trace.append((part, best))
                self._last = "" if reply or best.veto else sentence
                return Turn("declined", why)
        return (yield from self._obey(parts))

    def watch(self, sentence: str, target: Any) -> Talk[Turn]:
        today, world = self.today(), self.world.copy()[0]
        self._open(sentence, today)
        parts, changed = ground(self._memory, sentence, today), target != world.state
        call = parts and changed and explain(self._memory.grammar(), sentence, world, target, today)
        if not call:
            raise Impossible(*phrases.NO_EXPLANATION)
        self.learner.lessons.take_demonstration(sentence, call, world)
        if not any(part.readings[0].veto for part in parts):
            yield from self.learner.learn(sentence, call, world, ask=False)
        return self._commit(world, [(call, *self._run(call, world))])

    def verify(self, wording: Wording) -> Talk[Turn]:
        self.learner.teaching = None
        meaning = self._memory.meaning(wording, self.language)
        question = phrases.VERIFY(self.language, text=wording.text, meaning=meaning)
        answer = yield Turn("question", question, ("yes", "no", "skip"))
        reply = read_reply(answer)
        if reply is None:
            raise Instead(answer)
        vote = {"yes": True, "no": False, "wrong": False}.get(reply)
        self._memory.store.vote(wording, self._memory.user, vote)
        return Turn("reply" if vote is None else "learned", phrases.THANKS(self.language))

    def undo(self) -> Turn:
        self._last, self.trace = "", []
        if not self.history:
            return Turn("declined", phrases.NOTHING_TO_UNDO(self.language))
        self.world, calls, _ = self.history.pop()
        return self._undone(calls)

    def _undone(self, calls: list[Call]) -> Turn:
        if all(call.action.takes_state for call in calls):
            return Turn("reply", phrases.UNDONE(self.language))
        return Turn("declined", phrases.CANNOT_UNDO(self.language))

    def reset(self) -> Turn:
        self.history.append(Done(self.world, [], None))
        self.world = self._start.copy()[0]
        self._open("", self.today())
        return Turn("reply", phrases.RESET(self.language))

    def decline(self, text: str) -> Turn:
        self.trace = [item for item in self.trace if not isinstance(item, Ran)]
        return Turn("declined", text)

    def _open(self, sentence: str, today: date) -> None:
        if sentence:
            self.language = self._fixed_language or language_of(sentence)
        self._last, self.trace = sentence, []
        self.learner = Learner(Lessons(self._memory, today), self.language)

    def _was_done(self) -> bool:
        return bool(self.history) and self.history[-1].lessons is self.learner.lessons

    def _obey(self, parts: list[Part], rejected: list[Call] | None = None) -> Talk[Turn]:
        if not parts:
            raise Impossible(*phrases.TOO_LONG)
        world, results = self.world.copy()[0], []
        for part in parts:
            reading, call = (not rejected and part.certain(world)) or (None, None)
            self.trace.append((part, reading or part.readings[0]))
            if reading:
                sentence = self._last if part is parts[-1] else ""
                call = call or (yield from self.learner.arguments(part, reading, world, sentence))
            else:  # of several commands, the user must say which was wrong
                wrong = rejected[0].action if rejected and len(parts) == 1 else None
                call = yield from self.learner.teach(part, world, wrong)
            results.append((call, *self._run(call, world)))
        return self._commit(world, results)

    def _run(self, call: Call, world: World) -> tuple[str, Any]:
        """How the call is said, before it changes its objects; and what its function returns."""
        self.trace.append(Ran(call.action.name, plain_arguments(self._app, call)))
        said = render_call(self._app, call, self.language)
        return said, world.run(call)

    def _commit(self, world: World, results: list[tuple[Call, str, Any]]) -> Turn:
        language, lessons = self.language, self.learner.lessons
        text = phrases.DONE(language, commands=phrases.THEN(language).join([said for _, said, _ in results]))
        for call, _, result in results:
            # A function with no state acts on the real world, so it has waited for the whole sentence.
            returned = result if call.action.takes_state else world.apply(*call)
            text += f" {returned}" if isinstance(returned, str) else ""
        self.history.append(Done(self.world, [call for call, _, _ in results], lessons))
        self.world, ran = world, self.trace[-1]
        assert isinstance(ran, Ran)
        return Turn("done", text + lessons.report(language), action=ran.action, arguments=ran.arguments)

    def _correct(self) -> Talk[Turn]:
        """What the last sentence did and taught is taken back, and it is taught anew."""
        sentence, calls = self._last, list[Call]()
        if self._was_done():
            self.world, calls, _ = self.history.pop()
        for lesson in self.learner.lessons.kept:
            self._memory.store.retract(lesson, self._memory.user)
        parts = ground(self._memory, sentence, self.today())
        self._open(sentence, self.today())
        if calls:
            self.learner.preface = f"{self._undone(calls).text} "
        return (yield from self._obey(parts, calls or [Call(part.readings[0].action, {}) for part in parts]))
