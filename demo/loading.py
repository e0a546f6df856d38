"""The skills take seconds to import and to warm up, so the page opens without them."""

import logging
import threading
from pkgutil import resolve_name
from typing import Any

from engine.errors import InputError
from engine.store import Store

log = logging.getLogger(__name__)
_importing = threading.Lock()  # two threads in one package's imports may see it half made


def load(name: str) -> Any:
    """What `module:name` refers to."""
    with _importing:
        return resolve_name(name)


def warm(store: Store) -> None:
    try:
        load("demo.client:warm")(store)
    except Exception as error:  # such as a damaged model; the other skills still work
        log.error("%s", error, exc_info=not isinstance(error, InputError))
