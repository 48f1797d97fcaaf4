"""The entry: the judge calls `play_games` once a step, each time in a new process.

So nothing is remembered between steps. The judge bans files, a `__main__` guard and most modules:
`turnkit games` lists those that it allows.
"""

from time import perf_counter

from battle_base import read_ckbd, save_decision
from board import SIZE, A, B, Board
from strategy import choose
from turnbots.common.clock import Deadline, turn_limit_ms

JUDGE_LIMIT_MS = 1000
THINKING_SHARE = 0.6  # of the limit, which must also cover starting and ending the process


def play_games(step: int, rival_x: int, rival_y: int) -> None:
    deadline = Deadline(perf_counter(), THINKING_SHARE * turn_limit_ms(JUDGE_LIMIT_MS))
    board = Board(read_ckbd(step - 1))
    # Stones put on traps vanish, so counting them would not tell whose turn it is.
    stone = A if step % 2 else B
    x, y = divmod(choose(board, stone, deadline), SIZE)
    save_decision(x, y)
