"""Users' opinions of chat replies. Only those that the operator approved are meant for training."""

import json
from datetime import datetime
from typing import Any, NamedTuple

from engine.errors import InputError
from engine.store.database import Database
from engine.store.limits import check_room
from engine.store.records import checked_json, checked_value, now
from engine.store.users import Person, User, decode_user, encode_user, identify
from engine.text.language import checked_language

MAX_CONTEXT = 200_000  # bytes


class Feedback(NamedTuple):
    id: int
    user: Person
    language: str
    context: Any
    reply: str
    rating: int | None  # 1 or -1
    better: str | None
    approved: bool
    time: datetime


class FeedbackBox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        user: User,
        language: str,
        context: object,
        reply: str,
        rating: int | None = None,
        better: str | None = None,
    ) -> int:
        """Keeps an opinion and returns its id. It replaces this user's earlier one on the same reply."""
        if rating not in (1, -1, None) or (rating is None and better is None):
            raise InputError("feedback is a rating of 1 or -1, or a better reply")
        subject = (
            encode_user(user),
            checked_language(language),
            checked_json(context, "context", MAX_CONTEXT),
            checked_value(reply, "reply"),
        )
        better = None if better is None else checked_value(better, "better reply")
        with self._database.transaction():
            earlier = self._database.run(
                "DELETE FROM feedback WHERE person = ? AND language = ? AND context = ? AND reply = ? "
                "RETURNING rating, better",
                *subject,
            )
            for old_rating, old_better in earlier:
                rating, better = rating or old_rating, better or old_better
            sql = "SELECT count(*) FILTER (person = ?), count(*) FILTER (person LIKE 'guest:%') FROM feedback"
            own, of_guests = self._database.run(sql, subject[0])[0]
            check_room(identify(user), "feedback", own + 1, of_guests + 1)
            sql = "INSERT INTO feedback VALUES (DEFAULT, ?, ?, ?, ?, ?, ?, false, ?) RETURNING id"
            return self._database.run(sql, *subject, rating, better, now())[0][0]

    def approve(self, id: int, approved: bool = True) -> None:
        if self._database.run("UPDATE feedback SET approved = ? WHERE id = ?", approved, id) == [(0,)]:
            raise InputError(f"there is no feedback number {id}")

    def remove(self, id: int) -> None:
        self._database.run("DELETE FROM feedback WHERE id = ?", id)

    def all(self, language: str | None = None, approved: bool | None = None) -> list[Feedback]:
        """For the operator: everyone's feedback, oldest first."""
        return self._select(
            "language = coalesce(?, language) AND approved = coalesce(?, approved)", language, approved
        )

    def of(self, user: User) -> list[Feedback]:
        return self._select("person = ?", encode_user(user))

    def erase(self, user: User) -> None:
        self._database.run("DELETE FROM feedback WHERE person = ?", encode_user(user))

    def _select(self, condition: str, *parameters: object) -> list[Feedback]:
        rows = self._database.run(f"FROM feedback WHERE {condition} ORDER BY id", *parameters)
        return [
            Feedback(n, decode_user(who), language, json.loads(context), *rest)
            for n, who, language, context, *rest in rows
        ]
