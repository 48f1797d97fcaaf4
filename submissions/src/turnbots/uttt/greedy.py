"""Takes a small board where it can, and otherwise gives none away where it can."""

import random

from turnbots.uttt.board import Board
from turnbots.uttt.protocol import play


def after(board: Board, cell: int) -> Board:
    board = board.copy()
    board.play(cell)
    return board


def choose(board: Board, arrived_s: float) -> int:
    def worst_lead(cell: int) -> int:
        now = after(board, cell)
        return min(
            (after(now, reply).lead(board.side) for reply in now.moves()), default=now.lead(board.side)
        )

    moves = board.moves()
    random.shuffle(moves)
    return max(moves, key=worst_lead)


if __name__ == "__main__":
    play(choose)
