"""A copy of the blocks world that the user changes by clicking, to show the bot what a sentence means."""

from copy import deepcopy

from engine.commands.apps import blocks


class Sketch:
    def __init__(self, state: blocks.Blocks) -> None:
        self.state = deepcopy(state)
        self.selected: blocks.Blocks = []

    def click(self, cell: blocks.Cell) -> None:
        """Picks or drops a block; on an empty cell, moves what is picked there, or else adds a block."""
        if found := blocks.at(self.state, cell):
            dropped = blocks.except_(self.selected, found)
            self.selected = dropped if dropped != self.selected else self.selected + found
        elif self.selected:
            self._move(cell)
        else:
            blocks.add_block(self.state, cell)
            self.selected = blocks.at(self.state, cell)

    def change(self, attribute: str, value: str) -> None:
        for block in self.selected:
            block[attribute] = value

    def remove(self) -> None:
        blocks.remove(self.state, self.selected)
        self.selected = []

    def _move(self, cell: blocks.Cell) -> None:
        """The block picked last goes to the cell, and the others keep their places around it."""
        (x, y), (to_x, to_y) = self.selected[-1]["location"], cell
        moved = [
            block | {"location": [block["location"][0] + to_x - x, block["location"][1] + to_y - y]}
            for block in self.selected
        ]
        blocks.check(blocks.except_(self.state, self.selected) + moved)
        for block, new in zip(self.selected, moved, strict=True):
            block.update(new)
