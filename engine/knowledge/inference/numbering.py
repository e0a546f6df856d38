"""Names as numbers. A name that only visitors' own facts hold gives its number back when they are gone."""

from collections import Counter
from collections.abc import Iterable


class Numbering(list[str]):
    def __init__(self, names: Iterable[str] = ()) -> None:
        super().__init__(names)
        self.numbers = dict(zip(self, range(len(self)), strict=True))
        self._permanent = len(self)
        self._holders = Counter[int]()
        self._free: list[int] = []

    def number(self, name: str) -> int:
        """It stays the name's until it has been released as often as it was asked for."""
        if (number := self.numbers.get(name)) is None:
            number = self._free.pop() if self._free else len(self)
            self[number : number + 1] = [name]
            self.numbers[name] = number
        if number >= self._permanent:
            self._holders[number] += 1
        return number

    def release(self, number: int) -> None:
        if number >= self._permanent:
            self._holders[number] -= 1
            if not self._holders[number]:
                del self._holders[number], self.numbers[self[number]]
                self[number] = ""
                self._free.append(number)
