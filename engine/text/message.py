"""The check that every typed message passes before a skill reads it."""

from engine.errors import InputError

MAX_MESSAGE = 2000


def checked_message(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"a message must be text, not {type(text).__name__}")
    if len(text) > MAX_MESSAGE:
        raise InputError(f"the message has {len(text):,} characters; the limit is {MAX_MESSAGE:,}")
    # Lone surrogates and NUL can be neither stored nor shown.
    message = " ".join(text.encode(errors="replace").decode().replace("\0", " ").split())
    if not message:
        raise InputError("the message is empty")
    return message
