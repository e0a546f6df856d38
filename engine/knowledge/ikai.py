"""IKAI's state machine, as in the talk: nine state bits choose among six actions."""

from dataclasses import dataclass
from enum import Enum


@dataclass
class State:
    qers: bool = False  # query entities and relation searched
    sef: bool = False  # source entity found
    tef: bool = False  # target entity found (a wh-question needs none)
    qrf: bool = False  # query relation found
    clue: bool = False  # a clue has been asked for
    ilo: bool = False  # interaction limit over
    pfe: bool = False  # path features extracted
    cpf: bool = False  # complete path found
    infi: bool = False  # inference invoked


class Action(Enum):
    SEARCH = 0
    ASK_CLUE = 1
    ASK_MISSING_LINK = 2
    ASK_CONNECTING_LINK = 3
    EXTRACT_PATHS = 4
    INFER = 5


def next_action(state: State) -> Action | None:
    if not state.qers:
        return Action.SEARCH
    if not state.qrf:
        return None if state.ilo or state.clue else Action.ASK_CLUE
    if not (state.sef and state.tef):
        return None if state.ilo else Action.ASK_CONNECTING_LINK
    if not state.pfe:
        return Action.EXTRACT_PATHS
    if not state.cpf:
        return None if state.ilo else Action.ASK_MISSING_LINK
    return None if state.infi else Action.INFER
