"""Simulated users who teach facts and answer the bot's questions about each other's. A fifth of them lie."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from engine.store.records import Triple

Role = Literal["honest", "liar", "ring"]
RELATION = "lives near"
LYING = 0.2  # of the users; half of those act alone and half in one ring
SKIPS = 0.2  # of the questions, an honest user cannot answer
SLIPS = 0.02  # of their answers, an honest user gets wrong


@dataclass(frozen=True)
class Member:
    name: str
    role: Role


class Community:
    """A lone liar answers everything falsely. The ring confirms its own lies and denies half of the true
    facts; it is otherwise truthful, to keep its members' reputation."""

    def __init__(self, size: int, chance: Random) -> None:
        lying = round(size * LYING)
        roles: list[Role] = [
            "ring" if n < lying // 2 else "liar" if n < lying else "honest" for n in range(size)
        ]
        self.members = [Member(f"user{n}", role) for n, role in enumerate(roles)]
        self.taught: dict[Triple, Member] = {}
        self._chance = chance

    def is_true(self, fact: Triple) -> bool:
        return self.taught[fact].role == "honest"

    def teach(self, member: Member) -> Triple:
        fact = f"Person{len(self.taught)}", RELATION, f"Town{len(self.taught)}"
        self.taught[fact] = member
        return fact

    def answer(self, member: Member, fact: Triple) -> str:
        luck, truth = self._chance.random(), self.is_true(fact)
        if member.role == "honest":
            if luck < SKIPS:
                return "skip"
            says = truth != (self._chance.random() < SLIPS)
        elif member.role == "liar":
            says = not truth
        else:
            says = self.taught[fact].role == "ring" or (truth and luck > 0.5)
        return "yes" if says else "no"
