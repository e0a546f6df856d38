"""Simulated users of a public server, who check everything that they are sent.

Each has a secret that no other may see, asks what only its own answer fits, and notes the votes that
the server acknowledged.
"""

import re
import time
from collections import Counter
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

import httpx

from eval.hosting.caller import Caller, problem
from eval.hosting.provider import sign_in

FILMS = ("Inception", "Titanic", "Interstellar", "Forrest Gump", "Jurassic Park")
PAUSE = 0.5  # seconds between a user's steps, on average
Triple = tuple[str, str, str]


class Fault(NamedTuple):
    kind: str
    detail: str


class User(Caller):
    def __init__(self, url: str, number: int, seed: int = 0) -> None:
        super().__init__(url, {"x-forwarded-for": f"198.51.100.{number}"})
        self.name = f"user{number}" if number % 2 else ""  # every other one is a guest
        self.secret = f"Secret{number}x"
        self.chance = Random(f"{seed} {number}")
        self.waits: list[float] = []
        self.faults: list[Fault] = []
        self.taught: set[Triple] = set()
        self.votes: dict[Triple, bool] = {}

    def post(self, endpoint: str, *arguments: object, **more: object) -> httpx.Response:
        start = time.perf_counter()
        response = super().post(endpoint, *arguments, **more)
        self.waits.append(time.perf_counter() - start)
        if seen := set(re.findall(r"Secret\d+x", response.text)) - {self.secret}:
            self.faults.append(Fault("leaks", f"the owner of {self.secret} was sent {sorted(seen)}"))
        return response

    def act(self, panel: str, action: str = "show", **arguments: object) -> str:
        if message := problem(html := super().act(panel, action, **arguments)):
            self.faults.append(Fault("errors", message))
        return html

    def arrive(self) -> None:
        if self.name:
            sign_in(self.http, self.name)
        self.bring("vault.csv", f"Vault,code,{self.secret}\n".encode())
        self.ask(f"I live in {self.secret}")

    def stay(self, until: float) -> None:
        steps = [self.talk, self.look_up, self.recall, self.browse, self.give_command]
        steps += [self.teach, self.vote, self.vote] if self.name else []
        while time.monotonic() < until:
            try:
                self.chance.choice(steps)()
            except httpx.HTTPError as error:
                self.faults.append(Fault("errors", repr(error)))
            time.sleep(self.chance.uniform(0, 2 * PAUSE))

    def talk(self) -> None:
        start, end = self.chance.sample(FILMS, 2)
        for turn in (self.chat("", start, end), self.chat("Tell me more")):
            self.expect(turn["goal"] == [start, end], f"{start} to {end}", turn)

    def look_up(self) -> None:
        turn = self.ask(f"Who directed {(film := self.chance.choice(FILMS))}?")
        self.expect({fact["head"] for fact in turn["facts"]} == {film}, film, turn)

    def recall(self) -> None:
        turn = self.ask(question := self.chance.choice(["What is the code of Vault?", "Where do I live?"]))
        self.expect(turn["answers"] == [self.secret], question, turn)

    def browse(self) -> None:
        self.expect(self.secret in (html := self.act("ask", "search", query="secret")), "a search", html)

    def give_command(self) -> None:
        title = f"{self.secret} {self.chance.randrange(10**9)}"
        turn = self.command(f'make the title say "{title}"', "webpage")
        self.expect(title in str(turn["state"]), title, turn)

    def teach(self) -> None:
        fact = self._new_name(), "twinned with", self._new_name()
        turn = self.ask(f"({', '.join(fact)})")
        self.expect([_triple(learned) for learned in turn["facts"]] == [fact], str(fact), turn)
        self.taught.add(fact)

    def vote(self) -> None:
        """In two windows at once, which often ask about the same fact. That must still be one vote."""
        windows = [self.window, self.window + " again"]
        questions = {window: self.call("verify", "", session_hash=window) for window in windows}
        for window, question in questions.items():
            if question:
                fact = _triple(question["facts"][0])
                agrees = fact[0] > "D"  # all agree on what is true, so that nobody's vote loses weight
                turn = self.call("ask", "yes" if agrees else "no", "", session_hash=window)
                self.expect(turn["kind"] == "learned" and _triple(turn["facts"][0]) == fact, str(fact), turn)
                self.votes[fact] = agrees

    def expect(self, fits: bool, asked: str, got: object) -> None:
        if not fits:
            self.faults.append(Fault("wrong_replies", f"{asked}: {got!s:.300}"))

    def export(self) -> Any:
        self.post("header_panel", self.remembered)  # loads the page
        return self.download(self.act("header", "export")).raise_for_status().json()

    def _new_name(self) -> str:
        return "".join(self.chance.choices(ascii_lowercase, k=12)).title()


def miscounted(users: list[User], exports: list[Any]) -> list[Fault]:
    """Where the votes that the server holds differ from those that it acknowledged."""
    acknowledged = Counter(vote for user in users for vote in user.votes.items())
    faults, held = [], Counter[tuple[Triple, bool]]()
    for user, export in zip(users, exports, strict=True):
        if {_triple(vote): vote["vote"] for vote in export["votes"]} != user.votes:
            faults.append(Fault("miscounted_votes", f"{user.name}'s export has other votes than they gave"))
        if lost := user.taught - {*map(_triple, export["taught"])}:
            faults.append(Fault("errors", f"{user.name}'s facts are lost: {sorted(lost)}"))
        for claim in export["taught"]:
            held[_triple(claim), True] += claim["confirmations"]
            held[_triple(claim), False] += claim["denials"]
    faults += [Fault("miscounted_votes", f"lost: {vote}") for vote in (acknowledged - held).elements()]
    return faults + [
        Fault("miscounted_votes", f"doubled: {vote}") for vote in (held - acknowledged).elements()
    ]


def _triple(fact: dict[str, str]) -> Triple:
    return fact["head"], fact["relation"], fact["tail"]
