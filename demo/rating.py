"""A tab with a chat whose last reply can be rated or rewritten, drawn by parts/rating.html."""

from typing import Literal

from demo.panel import Panel, action
from engine.dialogue import Chat
from engine.errors import InputError
from engine.text.language import Phrase
from engine.text.message import MAX_MESSAGE

NO_REPLY = Phrase("Start a conversation first.", "请先开始一段对话。")
THANKS = Phrase("Thank you. It is listed under Feedback.", "谢谢，已记入“反馈”。")


class Rated(Panel):
    max_message = MAX_MESSAGE
    chat: Chat | None = None
    rating = 0
    rewriting = False

    @action
    def rate(self, rating: Literal[-1, 1]) -> None:
        self.current().rate(rating)
        self.rating = rating

    @action
    def rewrite(self) -> None:
        self.rewriting = not self.rewriting

    @action
    def correct(self, better: str) -> None:
        self.current().correct(better)
        self.rewriting = False
        self.notice = THANKS(self.visitor.language)

    def current(self) -> Chat:
        if self.chat is None:
            raise InputError(NO_REPLY(self.visitor.language))
        return self.chat
