"""Bad input that has an HTTP status. The gate answers with it; a panel shows it like any other."""

from engine.errors import InputError


class Refused(InputError):
    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status
