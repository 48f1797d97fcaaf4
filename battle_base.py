"""The Trap Gomoku judge's module, for local use. Never upload it: the judge has its own.

A bot uses `read_ckbd`, `save_decision`, `MAX_M` and `MAX_N`. `boards` and `decisions` exist only here:
the local judge, or a test of yours, fills the first and reads the second.
"""

MAX_M = 15
MAX_N = 15

boards: "dict[int, list[list[int]]]" = {}
decisions: "list[tuple[int, int]]" = []


def read_ckbd(step: int) -> "list[list[int]]":
    """A fresh copy of the board after `step`: 0 is free, 1 is A's stone, 2 is B's and 3 is a trap."""
    if step not in boards:
        raise ValueError(f"read_ckbd({step!r}): no board for that step; on step s, ask for s - 1")
    return [list(row) for row in boards[step]]


def save_decision(x: int, y: int) -> None:
    """Play on `board[x][y]`. Call it exactly once in each `play_games`."""
    decisions.append((x, y))
