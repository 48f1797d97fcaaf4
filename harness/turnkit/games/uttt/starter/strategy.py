"""Chooses the move, by what it wins and what it lets the rival win. Start your changes here.

Ideas, easiest first:
- Value a small board by the big lines through it: three in a line win the game.
- Look further ahead than the rival's answer.
- Play many random games from each move, and take the best. `submission` shows where that leads.
"""

from __future__ import annotations

import random

from rules import ME, RIVAL, Cell, free_cells, has_won, sends_to, small_board
from turnbots.common import overlay
from turnbots.common.clock import Deadline

WIN_BOARD = 10
BLOCK = 4  # taking the cell that would win the rival a small board
GIVE_BOARD = -8  # sending the rival where it can win one
GIVE_CHOICE = -5  # sending it to a closed one, so that it may play anywhere


def choose(marks: dict[Cell, int], legal: list[Cell], deadline: Deadline) -> Cell:
    random.shuffle(legal)  # so that ties fall differently in each game
    merits = {}
    for cell in legal:
        merits[cell] = merit(marks, cell)
        if deadline.passed():
            break
    # Drawn on this turn by `turnkit play --html`, and switched off in an upload. It takes the column first.
    overlay.heat("merit", ((column, row, value) for (row, column), value in merits.items()))
    return max(merits, key=merits.__getitem__)


def merit(marks: dict[Cell, int], cell: Cell) -> int:
    after = {**marks, cell: ME}
    answers = free_cells(after, sends_to(cell))
    return (
        WIN_BOARD * wins(marks, cell, ME)
        + BLOCK * wins(marks, cell, RIVAL)
        + GIVE_BOARD * any(wins(after, answer, RIVAL) for answer in answers)
        + GIVE_CHOICE * (not answers)
    )


def wins(marks: dict[Cell, int], cell: Cell, side: int) -> bool:
    return has_won({**marks, cell: side}, small_board(cell), side)
