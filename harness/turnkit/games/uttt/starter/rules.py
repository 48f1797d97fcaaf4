"""The board: nine small boards of nine cells. A cell is its row and column, each from 0 to 8."""

from __future__ import annotations

from typing import Tuple

Cell = Tuple[int, int]
ME, RIVAL = 1, 2

SQUARE = [(row, column) for row in range(3) for column in range(3)]
LINES = [
    *([(row, column) for column in range(3)] for row in range(3)),
    *([(row, column) for row in range(3)] for column in range(3)),
    [(0, 0), (1, 1), (2, 2)],
    [(0, 2), (1, 1), (2, 0)],
]


def small_board(cell: Cell) -> Cell:
    return cell[0] // 3, cell[1] // 3


def sends_to(cell: Cell) -> Cell:
    """The small board in which the other side must answer this move."""
    return cell[0] % 3, cell[1] % 3


def cells_of(board: Cell, places: list[Cell] = SQUARE) -> list[Cell]:
    return [(3 * board[0] + row, 3 * board[1] + column) for row, column in places]


def has_won(marks: dict[Cell, int], board: Cell, side: int) -> bool:
    return any(all(marks.get(cell) == side for cell in cells_of(board, line)) for line in LINES)


def free_cells(marks: dict[Cell, int], board: Cell) -> list[Cell]:
    """None, in a small board that is won."""
    is_won = has_won(marks, board, ME) or has_won(marks, board, RIVAL)
    return [] if is_won else [cell for cell in cells_of(board) if cell not in marks]
