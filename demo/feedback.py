"""The Feedback tab: a reply to rate, the opinions given so far, and the operator's approval and models."""

import json
from dataclasses import asdict
from typing import Literal

from demo.panel import action
from demo.rating import Rated
from demo.visitor import Visitor
from engine.dialogue import Chat, models
from engine.dialogue.feedback import approved_dialogues
from engine.store import Feedback, Store
from engine.text.language import Language

PAGE = 10  # rows


class FeedbackTab(Rated):
    name = "feedback"
    models = models
    page_size = PAGE

    def __init__(self, store: Store, visitor: Visitor) -> None:
        super().__init__(store, visitor)
        self.offset = 0

    @action
    def show(self) -> None:
        if not self.chat or self.chat.language != self.visitor.language:
            self.sample()

    @action
    def sample(self) -> None:
        """The opening of a new chat, so that there is a reply to rate."""
        chat = Chat(self.store, self.visitor.user, language=self.visitor.language)
        chat.open(greet=False)
        self.chat, self.rating, self.rewriting = chat if chat.goal else None, 0, False

    def entries(self) -> list[Feedback]:
        """Newest first."""
        box = self.store.feedback
        entries = box.all() if self.visitor.operator else box.of(self.visitor.user)
        self.offset = min(self.offset, max(len(entries) - 1, 0) // PAGE * PAGE)
        return entries[::-1]

    @action
    def turn_page(self, by: Literal[-1, 1]) -> None:
        self.offset = max(self.offset + by * PAGE, 0)

    @action
    def approve(self, id: int, approved: bool) -> None:
        self.visitor.require_operator()
        self.store.feedback.approve(id, approved)

    @action
    def remove(self, id: int) -> None:
        if all(entry.id != id for entry in self.store.feedback.of(self.visitor.user)):
            self.visitor.require_operator()
        self.store.feedback.remove(id)

    @action
    def export(self, language: Language) -> None:
        """For `adapt FILE`, since no second process can open the store while the page runs."""
        self.visitor.require_operator()
        dialogues = approved_dialogues(self.store, language)[language]
        lines = [json.dumps(asdict(sample), ensure_ascii=False) for turns in dialogues for sample in turns]
        with self.offering(f"feedback-{language}.jsonl") as path:
            path.write_text("\n".join([*lines, ""]), encoding="utf-8")

    @action
    def switch_model(self, language: Language, version: str) -> None:
        self.visitor.require_operator()
        models.activate(language, version)
