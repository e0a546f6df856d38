"""A part of the page: one visitor's state, the actions that change it, and a template that shows it."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from pydantic import ValidationError, validate_call

from demo.hosting import rates
from demo.hosting.transfers import Parcel, downloads
from demo.markup import render
from demo.visitor import Visitor
from engine.errors import InputError
from engine.store import Fact, Store, Wording
from engine.text.language import Phrase

Method = TypeVar("Method", bound=Callable[..., None])
UNKNOWN = Phrase("The page did not understand that. Reload it.", "页面无法处理这个请求，请刷新。")
FORGOTTEN = Phrase("Forgotten.", "已忘记。")
FAILED = Phrase("Something went wrong. The server's log has the cause.", "出错了，原因见服务器日志。")


def action(method: Method) -> Method:
    """Lets the browser call a method, with arguments checked against its annotations."""
    checked: Any = validate_call(method)
    checked.is_action = True
    return checked


class Panel:
    name: ClassVar[str]  # of its template, and its element's id

    def __init__(self, store: Store, visitor: Visitor) -> None:
        self.store = store
        self.visitor = visitor
        self.notice = self.problem = self.download = ""  # what the last action left to show

    @action
    def show(self) -> None:
        """Runs when the panel comes into view, or its message is dismissed."""

    def act(self, name: object, arguments: Any) -> None:
        self.notice = self.problem = self.download = ""
        method = getattr(self, str(name), None)
        try:
            if not (method and hasattr(method, "is_action") and isinstance(arguments, dict)):
                raise InputError(UNKNOWN(self.visitor.language))
            method(**arguments)
        except InputError as error:
            # A sentence gets its capital; a file's name that begins one stays as it is.
            self.problem = re.sub(r"^[a-z](?=[a-z]* )", lambda first: first[0].upper(), str(error))
        except ValidationError:
            self.problem = UNKNOWN(self.visitor.language)
        except Exception:
            logging.exception("%s.%s failed", self.name, name)
            self.problem = FAILED(self.visitor.language)

    def forget_item(self, item: Fact | Wording) -> None:
        """Users take back what they taught. Anything else is for the operator to delete."""
        if not self.store.retract(item, self.visitor.user):
            self.visitor.require_operator()
            self.store.forget(item)
        self.notice = FORGOTTEN(self.visitor.language)

    @contextmanager
    def offering(self, name: str) -> Iterator[Path]:
        """A file to write, which the browser then downloads."""
        rates.count(self.visitor.caller, rates.FILES)
        parcel = Parcel(name)
        yield parcel.path
        self.download = f"download/{downloads.put(parcel)}"

    def html(self) -> str:
        return render(f"{self.name}.html", panel=self, visitor=self.visitor)
