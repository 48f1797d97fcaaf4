"""Chooses the move, by an alpha-beta search over the most promising cells. Start your changes here.

Ideas, easiest first:
- Search deeper. The clock is handled, and nearly all of the second is unused.
- Never stop the search while a four is on the board: the reply is forced, so it costs little.
- When no five is possible any more, the longest line wins. Play for it.
"""

from __future__ import annotations

import random

from board import SIZE, Board, rival_of
from turnbots.common import overlay
from turnbots.common.clock import Deadline, OutOfTime

MAX_DEPTH = 2  # stones to look ahead, ours and theirs; 1 to 10
WIDTH = 6  # cells tried in each position; 3 to 15
# What a line of five cells is worth when it holds this many stones, all of one side.
ONE = 1
TWO = 6
THREE = 30
FOUR = 60  # a lone four is simply blocked. Valued much higher, the search wastes its threats

WORTH = (0, ONE, TWO, THREE, FOUR, 10_000)
WIN = 10**6
INFINITY = 10**9


def choose(board: Board, stone: int, deadline: Deadline) -> int:
    cells = board.free_cells()
    random.shuffle(cells)  # so that ties fall differently in each game
    gains = {cell: gain(board, cell, stone) for cell in cells}
    cells.sort(key=gains.__getitem__, reverse=True)
    # Drawn on this turn by `turnkit play --html`, and switched off in an upload. It takes the column first.
    overlay.heat("gain", ((cell % SIZE, cell // SIZE, gains[cell]) for cell in cells[:WIDTH]))

    # Search deeper and deeper, so that there is always an answer when time runs out.
    best = cells[0]
    try:
        for depth in range(1, MAX_DEPTH + 1):
            _, best = search(board, cells, stone, depth, -INFINITY, INFINITY, deadline)
    except OutOfTime:
        pass  # the board is left in mid-search, but this step has no more use for it
    return best


def gain(board: Board, cell: int, stone: int) -> int:
    """What a stone here adds to our lines, plus what it spoils of the rival's."""
    rival, total = rival_of(stone), 0
    for line in board.lines_through[cell]:
        ours, theirs = line[stone], line[rival]
        if not theirs:
            total += WORTH[ours + 1] - WORTH[ours]
        elif not ours:
            total += WORTH[theirs]
    return total


def search(
    board: Board, cells: list[int], stone: int, depth: int, alpha: int, beta: int, deadline: Deadline
) -> tuple[int, int]:
    """The most that `stone` can gain over its rival in `depth` moves, and the cell that starts it.

    We are sure of `alpha` by another way, and the rival can hold us to `beta`: only what is between matters.
    """
    deadline.check()
    gains = {cell: gain(board, cell, stone) for cell in cells}
    promising = sorted(cells, key=gains.__getitem__, reverse=True)[:WIDTH]
    if board.would_win(promising[0], stone):
        return WIN * depth, promising[0]  # sooner is better
    # A four must be blocked, however little else that gains.
    rival = rival_of(stone)
    blocks = [cell for cell in cells if gains[cell] >= FOUR and board.would_win(cell, rival)]
    promising = blocks or promising
    best = promising[0]
    if depth == 1 or len(cells) == 1:
        return gains[best], best
    for cell in promising:
        gained, rest = gains[cell], [other for other in cells if other != cell]
        board.place(cell, stone)
        lost, _ = search(board, rest, rival, depth - 1, gained - beta, gained - alpha, deadline)
        board.take_back(cell)
        if gained - lost > alpha:
            alpha, best = gained - lost, cell
        if alpha >= beta:
            break
    return alpha, best
