"""Cells, and how anyone moves between them.

A grid is the judge's own text, with a row of line ends added above and below. A cell is an index into it.
The line ends then serve as the wall around the world, and a snapshot's grid is one slice.
"""

from __future__ import annotations

from collections.abc import Container, Iterable

ROWS = 16
COLUMNS = 25
MIDDLE_COLUMN = COLUMNS // 2

EMPTY, BRICK, LADDER, GOLD, HOLE, WALL = b".=H*-\n"
OPEN = frozenset((EMPTY, GOLD, HOLE))
SOLID = frozenset((BRICK, WALL))

# A step is what a move adds to a cell.
STAY, LEFT, RIGHT, UP, DOWN = 0, -1, 1, -(COLUMNS + 1), COLUMNS + 1
LETTER_STEPS = {"L": LEFT, "R": RIGHT, "T": UP, "B": DOWN}
COMMAND_STEPS = {"NONE": STAY, "LEFT": LEFT, "RIGHT": RIGHT, "TOP": UP, "BOTTOM": DOWN}
DIG_SIDES = {"DIG_LEFT": LEFT, "DIG_RIGHT": RIGHT}
COMMANDS = (*COMMAND_STEPS, *DIG_SIDES)

Position = tuple[int, int]
"""Row and column, from the top left."""

DEAD: Position = (-1, -1)


def cell_at(row: int, column: int) -> int:
    return (row + 1) * DOWN + column


def position_of(cell: int | None) -> Position:
    return DEAD if cell is None else divmod(cell + UP, DOWN)


def grid_of(rows: Iterable[str]) -> bytearray:
    wall = "\n" * DOWN
    return bytearray(wall + "\n".join(rows) + "\n" + wall, "ascii")


def grid_text(grid: bytearray) -> str:
    return grid[DOWN:-DOWN].decode()


def destination(grid: bytearray, cell: int, step: int, plugged: Container[int] = ()) -> int:
    """Where someone at `cell` who tries `step` ends up. `plugged` holds the holes with an enemy in them."""
    below = cell + DOWN
    if grid[cell] in OPEN and grid[below] in OPEN and below not in plugged:
        return below
    if grid[cell + step] in SOLID:
        return cell
    if (step == UP and grid[cell] != LADDER) or (step == DOWN and below in plugged):
        return cell
    return cell + step


def can_dig(grid: bytearray, cell: int, side: int) -> bool:
    has_footing = grid[cell] == LADDER or grid[cell + DOWN] in (BRICK, LADDER)
    return has_footing and grid[cell + side] in OPEN and grid[cell + side + DOWN] == BRICK
