"""Where a runner can walk, climb, fall and dig."""

from __future__ import annotations

from protocol import COLUMNS, ROWS, Cell

BRICK, LADDER, GOLD, HOLE = "=", "H", "*", "-"
OPEN = ".*-"  # what one falls through
STEPS = {"LEFT": (0, -1), "RIGHT": (0, 1), "TOP": (-1, 0), "BOTTOM": (1, 0)}
DIGS = {"DIG_LEFT": -1, "DIG_RIGHT": 1}


class Terrain:
    def __init__(self, grid: list[str], enemies: list[Cell]) -> None:
        self.grid = grid
        # An enemy in a hole is stuck there, and can be walked over.
        self.plugged = {cell for cell in enemies if self.at(*cell) == HOLE}

    def at(self, row: int, column: int) -> str:
        return self.grid[row][column] if 0 <= row < ROWS and 0 <= column < COLUMNS else BRICK

    def moves(self, cell: Cell) -> dict[str, Cell]:
        """Each command that leads somewhere, with the cell that it leads to."""
        row, column = cell
        here, below = self.at(row, column), (row + 1, column)
        if here in OPEN and self.at(*below) in OPEN and below not in self.plugged:
            return {"NONE": below}  # falling, whatever the command
        moves = {}
        for command, (down, right) in STEPS.items():
            target = row + down, column + right
            if self.at(*target) != BRICK and target not in self.plugged and (down >= 0 or here == LADDER):
                moves[command] = target
        return moves

    def can_dig(self, cell: Cell, side: int) -> bool:
        """Whether the brick diagonally below can be made a hole. `side` is a value of DIGS."""
        row, column = cell
        if row + 1 == ROWS or not 0 <= column + side < COLUMNS:
            return False
        stands = self.at(row, column) == LADDER or self.at(row + 1, column) in (BRICK, LADDER)
        return stands and self.at(row, column + side) in OPEN and self.at(row + 1, column + side) == BRICK
