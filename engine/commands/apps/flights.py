"""Flight booking. The state is one form; dates are kept as ISO text."""

from datetime import date as Date
from typing import Any

from engine.commands.impossible import Impossible

Form = dict[str, Any]


def check(state: Form) -> None:
    """Runs on a starting state and after every action."""
    if state["origin"] and state["origin"] == state["destination"]:
        raise Impossible("A flight cannot land where it starts.", "出发地和目的地不能相同。")
    if state["departure"] and state["return"] and state["return"] < state["departure"]:
        raise Impossible("The return cannot be before the departure.", "返程不能早于出发。")
    if state["adults"] not in range(1, 10) or state["children"] not in range(9):
        raise Impossible(
            "A booking takes 1 to 9 adults and up to 8 children.", "限 1 至 9 名成人、至多 8 名儿童。"
        )


def search_flights(state: Form, origin: str, destination: str, date: Date | None = None) -> None:
    state.update(origin=origin, destination=destination)
    if date:
        set_departure_date(state, date)


def set_origin(state: Form, origin: str) -> None:
    state["origin"] = origin


def set_destination(state: Form, destination: str) -> None:
    state["destination"] = destination


def set_departure_date(state: Form, date: Date) -> None:
    state["departure"] = date.isoformat()


def set_return_date(state: Form, date: Date) -> None:
    state["return"] = date.isoformat()


def set_passengers(state: Form, adults: int, children: int = 0) -> None:
    state.update(adults=adults, children=children)


def set_cabin(state: Form, cabin: str) -> None:
    state["cabin"] = cabin


def book(state: Form, passenger: str) -> None:
    if not (state["origin"] and state["destination"] and state["departure"]):
        raise Impossible(
            "A booking needs an origin, a destination and a date.", "预订需要出发地、目的地和日期。"
        )
    state["booked_for"] = passenger


def cancel_booking(state: Form) -> None:
    if not state["booked_for"]:
        raise Impossible("There is no booking to cancel.", "没有可取消的预订。")
    state["booked_for"] = None
