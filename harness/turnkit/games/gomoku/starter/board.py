"""The board, seen as all the lines of five cells on which somebody could still win.

A cell is one number, `x * SIZE + y`, where x is the row and y the column.
"""

from __future__ import annotations

SIZE = 15
FREE, A, B, TRAP = range(4)


def rival_of(stone: int) -> int:
    return B if stone == A else A


class Board:
    def __init__(self, rows: list[list[int]]) -> None:
        self.cells = [content for row in rows for content in row]
        # A line is a list of counts: line[A] is how many of A's stones it holds. Its five cells share it.
        self.lines_through: list[list[list[int]]] = [[] for _ in self.cells]
        for line_cells in all_fives():
            contents = [self.cells[cell] for cell in line_cells]
            if TRAP not in contents:
                line = [0, contents.count(A), contents.count(B)]
                for cell in line_cells:
                    self.lines_through[cell].append(line)

    def free_cells(self) -> list[int]:
        return [cell for cell, content in enumerate(self.cells) if content == FREE]

    def would_win(self, cell: int, stone: int) -> bool:
        return any(line[stone] == 4 for line in self.lines_through[cell])

    def place(self, cell: int, stone: int) -> None:
        self.cells[cell] = stone
        for line in self.lines_through[cell]:
            line[stone] += 1

    def take_back(self, cell: int) -> None:
        for line in self.lines_through[cell]:
            line[self.cells[cell]] -= 1
        self.cells[cell] = FREE


def all_fives() -> list[range]:
    """The cells of every five in a row, column or diagonal."""
    return [
        range(x * SIZE + y, (x + 5 * dx) * SIZE + y + 5 * dy, dx * SIZE + dy)
        for dx, dy in ((0, 1), (1, 0), (1, 1), (1, -1))
        for x in range(SIZE - 4 * dx)
        for y in range(SIZE)
        if 0 <= y + 4 * dy < SIZE
    ]
