"""How far a run has come, and a bar that shows it in a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tqdm import tqdm


class Progress(NamedTuple):
    doing: str
    done: int = 0
    total: int = 0  # none if it is not known


Report = Callable[[Progress], object]


@contextmanager
def terminal_bar() -> Iterator[Report]:
    """Silent where the output is not a terminal."""

    def show(progress: Progress) -> None:
        if bar.disable:
            return
        if progress.doing != bar.desc or progress.done < bar.n:
            bar.desc, bar.total = progress.doing, progress.total
            bar.reset()
        bar.update(progress.done - bar.n)

    with tqdm(leave=False, disable=None, miniters=1) as bar:
        yield show
