"""Scores each free cell by the stretches of five through it that one side could still fill."""

import random

from battle_base import MAX_M, MAX_N
from turnbots.gomoku.protocol import FREE, TRAP, free_cells

# The worth of a stretch, by the stones already in it. Each outweighs several of the one before.
WORTH = (1, 8, 64, 1000)
OWN_FIVE = 10**9
RIVAL_FIVE = 10**7


def best_cell(board: "list[list[int]]", own: int, attack: int, defence: int) -> "tuple[int, int]":
    """`attack` and `defence` weigh our lines and the rival's. A five is made, or else blocked, regardless."""
    own_worth = [attack * worth for worth in WORTH] + [OWN_FIVE]
    rival_worth = [defence * worth for worth in WORTH] + [RIVAL_FIVE]
    cells = [value for row in board for value in row]
    merit = [0] * len(cells)
    for dx, dy in ((0, 1), (1, 0), (1, 1), (1, -1)):
        stride = dx * MAX_N + dy
        for x in range(MAX_M - 4 * dx):
            for y in range(max(0, -4 * dy), MAX_N - max(0, 4 * dy)):
                start = x * MAX_N + y
                stretch = cells[start : start + 5 * stride : stride]
                if TRAP in stretch or FREE not in stretch:
                    continue
                ours, theirs = stretch.count(own), stretch.count(3 - own)
                worth = (0 if theirs else own_worth[ours]) + (0 if ours else rival_worth[theirs])
                for index in range(start, start + 5 * stride, stride):
                    merit[index] += worth
    return max(free_cells(board), key=lambda cell: merit[cell[0] * MAX_N + cell[1]] + random.random())
