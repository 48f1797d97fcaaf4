"""The `greedy` opponent: makes its longest line, or blocks a longer one of the rival's."""

import random

from battle_base import MAX_M, MAX_N, read_ckbd, save_decision
from turnbots.gomoku.protocol import free_cells, own_stone


def line_length(board: "list[list[int]]", x: int, y: int, stone: int) -> int:
    """The longest line that `stone` would make at (x, y), counting five or more as five."""
    longest = 1
    for dx, dy in ((0, 1), (1, 0), (1, 1), (1, -1)):
        length = 1
        for sign in (1, -1):
            row, column = x + sign * dx, y + sign * dy
            while 0 <= row < MAX_M and 0 <= column < MAX_N and board[row][column] == stone:
                length, row, column = length + 1, row + sign * dx, column + sign * dy
        longest = max(longest, length)
    return min(longest, 5)


def play_games(step: int, rival_x: int, rival_y: int) -> None:
    board, own = read_ckbd(step - 1), own_stone(step)

    def merit(cell: "tuple[int, int]") -> "tuple[float, float]":
        x, y = cell
        length = max(line_length(board, x, y, own), line_length(board, x, y, 3 - own) - 0.5)
        return length, 3 * random.random() - max(abs(x - MAX_M // 2), abs(y - MAX_N // 2))

    save_decision(*max(free_cells(board), key=merit))
