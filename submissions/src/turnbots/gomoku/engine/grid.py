"""The board's geometry. Cell `15 * x + y` is the judge's `board[x][y]`; side 0 is A and side 1 is B."""

from __future__ import annotations

from math import log
from random import Random

SIZE = 15
CELLS = SIZE * SIZE
FREE, TRAP = 0, 3
# Stands for "no such move" among the last two moves.
UNKNOWN = -1


def _lines() -> list[range]:
    lines = []
    for dx, dy in (0, 1), (1, 0), (1, 1), (1, -1):
        for x in range(SIZE):
            for y in range(SIZE):
                if x < dx or not 0 <= y - dy < SIZE:
                    length = min(SIZE - x * dx, (y + 1, SIZE, SIZE - y)[dy + 1])
                    first, stride = x * SIZE + y, dx * SIZE + dy
                    lines.append(range(first, first + length * stride, stride))
    return lines


# Every row, column and diagonal, however short, so that each cell lies on exactly four.
LINES = _lines()

_random = Random(15)
CELL_HASH = [[_random.getrandbits(60) for _ in range(CELLS)] for _ in range(2)]

# Sixteen times the logarithm of a move's rank.
RANK_LOG = [round(16 * log(rank + 1)) for rank in range(CELLS)]


def symmetry(number: int) -> list[int]:
    """The cells in the order of one of the board's eight reflections and rotations."""
    xs = range(SIZE)[:: -1 if number & 1 else 1]
    ys = range(SIZE)[:: -1 if number & 2 else 1]
    return [y * SIZE + x if number & 4 else x * SIZE + y for x in xs for y in ys]
