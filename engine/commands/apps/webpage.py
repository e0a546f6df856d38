"""Page design. The state is a list of elements, named by kind and number ("button 2")."""

from itertools import count
from typing import Any

from engine.commands.impossible import Impossible

Elements = list[dict[str, Any]]
Point = tuple[float, float]

SIZE = 100
GAP = 2
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
SIZES = {"title": (40, 10), "paragraph": (40, 20), "button": (20, 8), "image": (20, 20)}


def check(state: Elements) -> None:
    """Runs on a starting state and after every action."""
    for element in state:
        x, y = element["location"]
        if not (0 <= x < SIZE and 0 <= y < SIZE):
            raise Impossible(f"({x}, {y}) is off the page.", f"({x}, {y}) 不在页面内。")
        if not all(0 < side <= SIZE for side in element["size"]):
            raise Impossible(f"A side must be from 1 to {SIZE}.", f"边长须在 1 到 {SIZE} 之间。")
        if not 6 <= element["font_size"] <= 96:
            raise Impossible("A font size must be from 6 to 96.", "字号须在 6 到 96 之间。")


def add_element(state: Elements, kind: str, location: Point, color: str = "black", text: str = "") -> None:
    taken = {element["name"] for element in state}
    name = next(name for index in count(1) if (name := f"{kind} {index}") not in taken)
    style = {"color": color, "font_size": 28 if kind == "title" else 14}
    box = {"location": list(location), "size": list(SIZES[kind])}
    state.append({"name": name, "kind": kind, "text": text, **style, **box})


def remove(state: Elements, elements: Elements) -> None:
    state[:] = [element for element in state if element not in elements]


def move(state: Elements, elements: Elements, location: Point) -> None:
    _set(elements, "location", list(location))


def move_by_units(state: Elements, elements: Elements, direction: str, units: float) -> None:
    dx, dy = STEPS[direction]
    for element in elements:
        x, y = element["location"]
        element["location"] = [x + dx * units, y + dy * units]


def set_text(state: Elements, elements: Elements, text: str) -> None:
    _set(elements, "text", text)


def set_color(state: Elements, elements: Elements, color: str) -> None:
    _set(elements, "color", color)


def set_font_size(state: Elements, elements: Elements, size: float) -> None:
    _set(elements, "font_size", size)


def resize(state: Elements, elements: Elements, width: float, height: float) -> None:
    _set(elements, "size", [width, height])


def everything(state: Elements) -> Elements:
    return list(state)


def of_kind(state: Elements, kind: str) -> Elements:
    return [element for element in state if element["kind"] == kind]


def numbered(state: Elements, kind: str, index: int) -> Elements:
    return [element for element in state if element["name"] == f"{kind} {index}"]


def nth(state: Elements, kind: str, rank: int) -> Elements:
    return of_kind(state, kind)[rank - 1 : rank]


def colored(elements: Elements, color: str) -> Elements:
    return [element for element in elements if element["color"] == color]


def at(elements: Elements, location: Point) -> Elements:
    return [element for element in elements if tuple(element["location"]) == location]


def saying(elements: Elements, text: str) -> Elements:
    return [element for element in elements if element["text"].casefold() == text.casefold()]


def both(elements: Elements, others: Elements) -> Elements:
    return elements + [element for element in others if element not in elements]


def beside(elements: Elements, direction: str) -> Point:
    """Right and down clear the element; left and up leave room for one of its size."""
    if len(elements) > 1:
        raise Impossible("A place can be beside only one element.", "请只用一个元素来指明位置。")
    (x, y), (width, height), (dx, dy) = elements[0]["location"], elements[0]["size"], STEPS[direction]
    return x + dx * (width + GAP), y + dy * (height + GAP)


def above(elements: Elements) -> Point:
    return beside(elements, "up")


def below(elements: Elements) -> Point:
    return beside(elements, "down")


def _set(elements: Elements, key: str, value: object) -> None:
    for element in elements:
        element[key] = value
