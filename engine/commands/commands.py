"""One user's commands to one app: the package's public face."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from engine.commands import phrases
from engine.commands.app import App
from engine.commands.conversation import Conversation
from engine.commands.impossible import Impossible
from engine.commands.learning.lessons import Lessons
from engine.commands.learning.memory import Learned, Memory
from engine.commands.learning.questions import Dropped, Instead, Talk
from engine.commands.settings import Settings
from engine.commands.states import checked_state
from engine.commands.steps import Ran, Step, steps_of
from engine.commands.understanding import Understanding, understand
from engine.errors import InputError
from engine.store import Store, User
from engine.text.language import checked_language
from engine.text.message import checked_message
from engine.turn import Turn

DEFAULTS = Settings()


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
        self._conversation = Conversation(self.memory, language and checked_language(language), today)
        self._talk: Talk[Turn] | None = None  # while it waits for an answer
        self.state = app.state if state is None else state

    @property
    def state(self) -> Any:
        return self._conversation.world.state

    @state.setter
    def state(self, state: Any) -> None:
        """A new start, with nothing to undo."""
        self._conversation.start(checked_state(self.app, state))
        self._talk = None

    @property
    def language(self) -> str:
        return self._conversation.language

    @language.setter
    def language(self, language: str) -> None:
        self._conversation.language = checked_language(language)

    @property
    def can_undo(self) -> bool:
        return bool(self._conversation.history)

    @property
    def teaching(self) -> str | None:
        """The sentence that the bot is asking about, which the user may show instead."""
        return self._conversation.learner.teaching if self._talk else None

    @property
    def calls(self) -> list[Ran]:
        """Every action that the last sentence ran. Its Turn holds only the last."""
        return [item for item in self._conversation.trace if isinstance(item, Ran)]

    @property
    def steps(self) -> list[Step]:
        return list(steps_of(self._conversation.trace, self.language))

    def say(self, text: str) -> Turn:
        message = checked_message(text)
        if self._talk:
            return self._advance(self._talk, message)
        return self._advance(self._conversation.hear(message))

    def undo(self) -> Turn:
        self._talk = None
        return self._conversation.undo()

    def reset(self) -> Turn:
        self._talk = None
        return self._conversation.reset()

    def demonstrate(self, state: Any, sentence: str | None = None) -> Turn:
        """The user shows what a sentence means: `state` is how things should be afterwards."""
        sentence = self.teaching if sentence is None else checked_message(sentence)
        if not sentence:
            raise InputError("there is no sentence to explain: say one first, or pass it")
        return self._advance(self._conversation.watch(sentence, checked_state(self.app, state)))

    def teach(self, sentence: str, action: str, arguments: Mapping[str, str]) -> Turn:
        """A labelled example, with no dialogue: each argument is given by its words in the sentence."""
        lessons = Lessons(self.memory, self._conversation.today())
        lessons.take_example(checked_message(sentence), self.app.action(action), arguments)
        return Turn("learned", lessons.report(self.language).strip())

    def understand(self, sentence: str, action: str | None = None) -> Understanding:
        """The best guess at one command, of `action` if that is given. Nothing runs and nothing is asked."""
        conversation, name = self._conversation, action and self.app.action(action).name
        return understand(
            self.memory, checked_message(sentence), conversation.world, conversation.today(), name
        )

    def wordings(self) -> list[Learned]:
        return self.memory.listed(self.language)

    def forget(self, wording: Learned | str) -> Turn:
        """One of `wordings()`, or its id or its text."""
        found = self.memory.find(wording.id if isinstance(wording, Learned) else wording)
        if self.memory.store.retract(found, self.memory.user):
            return Turn("learned", phrases.FORGOTTEN(self.language, text=found.text))
        return Turn("declined", phrases.NOT_YOURS(self.language, text=found.text))

    def verify(self) -> Turn | None:
        """A question on another user's pending wording, answered with yes, no or skip."""
        wording = self.memory.store.to_verify(self.memory.user, scope=self.app.name)
        return self._advance(self._conversation.verify(wording)) if wording else None

    def _advance(self, talk: Talk[Turn], answer: Any = None) -> Turn:
        self._talk = None
        try:
            turn = talk.send(answer)
        except StopIteration as end:
            return end.value
        except Instead as instead:
            return self._advance(self._conversation.hear(instead.sentence))
        except Impossible as impossible:
            reason = impossible.reason.zh if self.language == "zh" else impossible.reason.en
            return self._conversation.decline(phrases.UNCHANGED(self.language, reason=reason))
        except Dropped:
            return self._conversation.decline(phrases.DROPPED(self.language))
        self._talk = talk
        return turn
