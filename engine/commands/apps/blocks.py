"""The blocks world. Its state is a list of blocks, each with a name, color, shape and location."""

from itertools import product
from string import ascii_uppercase
from typing import Any

from engine.commands.impossible import Impossible

Blocks = list[dict[str, Any]]
Cell = tuple[int, int]

SIZE = 10
GRID = frozenset(product(range(SIZE), repeat=2))
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
EDGES = {"leftmost": "left", "rightmost": "right", "top": "up", "bottom": "down"}


def check(state: Blocks) -> None:
    """Runs on a starting state and after every action."""
    cells, names = set(), set()
    for block in state:
        name, _, _, cell = block["name"], block["color"], block["shape"], tuple(block["location"])
        if cell not in GRID:
            raise Impossible(f"{cell} is not a cell of the grid.", f"{cell} 不在网格内。")
        if cell in cells:
            raise Impossible(f"Two blocks cannot share {cell}.", f"{cell} 放不下两个方块。")
        if name in names:
            raise Impossible(f"Two blocks cannot both be named {name}.", f"不能有两个方块都叫 {name}。")
        cells.add(cell)
        names.add(name)


def add_block(
    state: Blocks, location: Cell, color: str = "blue", shape: str = "cube", name: str = ""
) -> None:
    taken = {block["name"] for block in state}
    name = name or next((letter for letter in ascii_uppercase if letter not in taken), "")
    if not name:
        raise Impossible("Every letter already names a block.", "所有字母都已用作名字。")
    state.append({"name": name, "color": color, "shape": shape, "location": list(location)})


def remove(state: Blocks, blocks: Blocks) -> None:
    state[:] = except_(state, blocks)


def move(state: Blocks, blocks: Blocks, location: Cell) -> None:
    for block in blocks:
        block["location"] = list(location)


def move_by_units(state: Blocks, blocks: Blocks, direction: str, units: int) -> None:
    for block in blocks:
        block["location"] = list(_stepped(block, direction, units))


def update_color(state: Blocks, blocks: Blocks, color: str) -> None:
    for block in blocks:
        block["color"] = color


def update_shape(state: Blocks, blocks: Blocks, shape: str) -> None:
    for block in blocks:
        block["shape"] = shape


def rename(state: Blocks, blocks: Blocks, name: str) -> None:
    for block in blocks:
        block["name"] = name


def everything(state: Blocks) -> Blocks:
    return list(state)


def named(state: Blocks, name: str, blocks: Blocks | None = None) -> Blocks:
    return [block for block in blocks or state if block["name"].upper() == name]


def colored(state: Blocks, color: str, blocks: Blocks | None = None) -> Blocks:
    return [block for block in blocks or state if block["color"] == color]


def shaped(state: Blocks, shape: str, blocks: Blocks | None = None) -> Blocks:
    return [block for block in blocks or state if block["shape"] == shape]


def at(state: Blocks, location: Cell, blocks: Blocks | None = None) -> Blocks:
    return [block for block in blocks or state if tuple(block["location"]) == location]


def except_(state: Blocks, others: Blocks, blocks: Blocks | None = None) -> Blocks:
    return [block for block in blocks or state if block not in others]


def both(blocks: Blocks, others: Blocks) -> Blocks:
    return blocks + [block for block in others if block not in blocks]


def not_colored(blocks: Blocks, color: str) -> Blocks:
    return [block for block in blocks if block["color"] != color]


def either_color(blocks: Blocks, color: str, other: str) -> Blocks:
    return [block for block in blocks if block["color"] in (color, other)]


def outermost(blocks: Blocks, edge: str) -> Blocks:
    dx, dy = STEPS[EDGES[edge]]
    reach = [block["location"][0] * dx + block["location"][1] * dy for block in blocks]
    return [block for block, far in zip(blocks, reach, strict=True) if far == max(reach)]


def beside(blocks: Blocks, direction: str) -> Cell:
    if len(blocks) > 1:
        raise Impossible("A cell can be beside only one block.", "请只用一个方块来指明位置。")
    return _stepped(blocks[0], direction, 1)


def above(blocks: Blocks) -> Cell:
    return beside(blocks, "up")


def below(blocks: Blocks) -> Cell:
    return beside(blocks, "down")


def _stepped(block: dict[str, Any], direction: str, units: int) -> Cell:
    (x, y), (dx, dy) = block["location"], STEPS[direction]
    return x + dx * units, y + dy * units
