"""The top of the page: the language, who the visitor is, and exporting or erasing all that is theirs."""

import json
from dataclasses import replace

from demo.panel import Panel, action
from demo.sessions import Sessions
from demo.visitor import PROFILES, Visitor
from engine.store import Store
from engine.text.language import Language, Phrase

ERASED = Phrase("Everything of yours has been erased.", "你的全部数据已删除。")


class Header(Panel):
    name = "header"

    def __init__(self, store: Store, visitor: Visitor) -> None:
        super().__init__(store, visitor)
        self.profiles = dict.fromkeys(PROFILES)
        self.open_tab = ""  # unknown, until the page says

    @action
    def show(self) -> None:
        if self.visitor.caller.local and self.visitor.profile:
            self.profiles[self.visitor.profile] = None

    @action
    def choose_language(self, language: Language) -> None:
        self.visitor = replace(self.visitor, language=language)

    @action
    def choose_profile(self, profile: str) -> None:
        self.visitor = self.visitor.named(profile)
        self.show()

    @action
    def export(self) -> None:
        with self.offering("my-hearsay-data.json") as path:
            everything = self.store.export_user(self.visitor.user)
            path.write_text(json.dumps(everything, ensure_ascii=False, indent=1), encoding="utf-8")

    @action
    def erase(self) -> None:
        self.store.erase_user(self.visitor.user)
        self.store.shared(Sessions).drop({self.visitor.user})
        self.notice = ERASED(self.visitor.language)
