"""The top of the page: the language, and on one's own machine the profile."""

from dataclasses import replace

from demo.panel import Panel, action
from demo.visitor import PROFILES, Visitor
from engine.store import Store, identify
from engine.text.language import Language


class Header(Panel):
    name = "header"

    def __init__(self, store: Store, visitor: Visitor) -> None:
        super().__init__(store, visitor)
        self.profiles = dict.fromkeys(PROFILES)

    @action
    def show(self) -> None:
        if self.visitor.profile:
            self.profiles[self.visitor.profile] = None

    @action
    def choose_language(self, language: Language) -> None:
        self.visitor = replace(self.visitor, language=language)

    @action
    def choose_profile(self, profile: str) -> None:
        """No name at all is the guest."""
        self.visitor.require_operator()
        self.visitor = replace(self.visitor, profile=str(identify(profile)) if profile else "")
        self.show()
