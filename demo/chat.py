"""The Chat tab: the bot leads from one topic to another, and the user may rate or rewrite its replies."""

from typing import Literal

from demo.conversation import Conversation
from demo.evidence import MAX_FACTS, Drawing, draw
from demo.panel import action
from demo.rating import Rated
from demo.visitor import Visitor
from engine.dialogue import Chat, random_goal
from engine.errors import InputError
from engine.knowledge import Linker
from engine.store import Store
from engine.text.language import Phrase
from engine.turn import Turn

SUGGESTED = 6
REPLIES = (
    Phrase("Tell me more", "再多说一点"),
    Phrase("I've seen it", "我看过"),
    Phrase("Never heard of it", "没听说过"),
    Phrase("Not interested", "不感兴趣"),
)
NO_GOAL = Phrase(
    "There are no facts to talk about. Import some under Ask.", "还没有可聊的事实，请在“问答”中导入。"
)


class ChatTab(Conversation, Rated):
    name = "chat"

    def __init__(self, store: Store, visitor: Visitor) -> None:
        super().__init__(store, visitor)
        self.linker = Linker(store, visitor.user)
        self.language = self.device = ""
        self.topics = {"start": "", "end": ""}
        self.suggestions: dict[str, list[str]] = {}

    @action
    def show(self) -> None:
        if self.language != self.visitor.language:
            self.language = self.visitor.language
            self.surprise()

    @action
    def suggest(self, end: Literal["start", "end"], text: str) -> None:
        self.topics[end] = text
        self.suggestions = {end: self.linker.search(text, SUGGESTED)}

    @action
    def pick(self, end: Literal["start", "end"], text: str) -> None:
        self.topics[end] = text
        self.suggestions = {}

    @action
    def surprise(self) -> None:
        if not (goal := random_goal(self.store, self.visitor.user, self.visitor.language)):
            raise InputError(NO_GOAL(self.visitor.language))
        self.begin(*goal)

    @action
    def begin(self, start: str, end: str) -> None:
        self.topics, self.suggestions = {"start": start, "end": end}, {}
        chat = Chat(self.store, self.visitor.user, goal=(start, end), language=self.visitor.language)
        opening, self.device = chat.open(greet=self.chat is None), chat.device
        self.chat = chat
        self.messages.clear()
        self.hear(opening)

    @property
    def examples(self) -> list[tuple[str, str]]:
        return [("", reply(self.visitor.language)) for reply in REPLIES]

    def answer(self, text: str) -> Turn:
        return self.current().say(text)

    def hear(self, turn: Turn) -> None:
        super().hear(turn)
        self.rating, self.rewriting = 0, False
        self.topics["start"], self.topics["end"] = self.current().goal or ("", "")

    def evidence(self) -> Drawing:
        said = [fact for message in self.messages if message.turn for fact in message.turn.facts]
        return draw(said[-MAX_FACTS:])
