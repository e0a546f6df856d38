"""What the bot remembers about one user, such as their name. Nobody else is ever shown it."""

import json
from typing import Any

from engine.store.database import Database
from engine.store.records import checked_json, checked_value
from engine.store.users import User, encode_user


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, user: User) -> dict[str, Any]:
        rows = self._database.run("SELECT name, value FROM notes WHERE person = ?", encode_user(user))
        return {name: json.loads(value) for name, value in rows}

    def set(self, user: User, name: str, value: object) -> None:
        """Keeps any JSON under a name; None deletes the note."""
        note = encode_user(user), checked_value(name, "note's name")
        if value is None:
            self._database.run("DELETE FROM notes WHERE person = ? AND name = ?", *note)
        else:
            self._database.run(
                "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", *note, checked_json(value, "note")
            )

    def erase(self, user: User) -> None:
        self._database.run("DELETE FROM notes WHERE person = ?", encode_user(user))
