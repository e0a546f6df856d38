"""SHRDLURN as an app. The state is a list of stacks, each with its blocks' colours from the bottom up."""

from typing import Any

Stacks = list[dict[str, Any]]


def remove(state: Stacks, stacks: Stacks) -> None:
    for stack in stacks:
        del stack["blocks"][-1:]


def add(state: Stacks, color: str, stacks: Stacks) -> None:
    for stack in stacks:
        stack["blocks"].append(color)


def everything(state: Stacks) -> Stacks:
    return list(state)


def with_top(state: Stacks, color: str) -> Stacks:
    return [stack for stack in state if stack["blocks"][-1:] == [color]]


def others(state: Stacks, stacks: Stacks) -> Stacks:
    return [stack for stack in state if stack not in stacks]


def leftmost(stacks: Stacks) -> Stacks:
    return stacks[:1]


def rightmost(stacks: Stacks) -> Stacks:
    return stacks[-1:]
