"""The entry: reads the rival's move and the legal ones, and answers. The judge ends it after the game."""

from __future__ import annotations

from time import perf_counter

from rules import ME, RIVAL, Cell
from strategy import choose
from turnbots.common.clock import Deadline, turn_limit_ms

JUDGE_LIMIT_MS = 100
THINKING_SHARE = 0.7  # of the limit


def read_cell() -> Cell:
    row, column = map(int, input().split())
    return row, column


marks: dict[Cell, int] = {}
while True:
    marks[read_cell()] = RIVAL  # on the first move it is -1 -1, which is on no board
    deadline = Deadline(perf_counter(), THINKING_SHARE * turn_limit_ms(JUDGE_LIMIT_MS))
    legal = [read_cell() for _ in range(int(input()))]
    cell = choose(marks, legal, deadline)
    marks[cell] = ME
    print(*cell, flush=True)
