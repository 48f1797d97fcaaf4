"""The judge's messages. Standard output is for actions alone, so print anything else to `sys.stderr`.

Samurai 0 to 2 are our side and 3 to 5 the enemy, each in the order spear, swords, battleaxe.
"""

from __future__ import annotations

import sys
from time import perf_counter
from typing import NamedTuple, Tuple

Square = Tuple[int, int]  # (x, y) from the north-west corner
ENEMIES = (3, 4, 5)
NOBODY, FOG = 8, 9  # owners of a square, besides a samurai


class Opening(NamedTuple):
    me: int  # also our weapon
    height: int
    homes: list[Square]


class View(NamedTuple):
    arrived_s: float  # by `perf_counter`; the judge's clock is running from here
    turn: int
    recovering: bool  # we were hit, and cannot act yet
    squares: list[Square]  # by samurai; (-1, -1) for an enemy that we cannot see
    hidden: list[bool]
    owners: dict[Square, int]


def read_opening() -> Opening:
    _turns, _side, weapon, _width, height, _recovery_turns = read_numbers()
    homes = [(x, y) for x, y in read_rows(6)]
    read_rows(6)  # the tournament's standings
    return Opening(weapon, height, homes)


def read_view(opening: Opening) -> View | None:
    """None when the game is over."""
    (turn,) = read_numbers()
    if turn < 0:
        return None
    arrived_s = perf_counter()
    (recovery_turns,) = read_numbers()
    samurai = read_rows(6)
    squares = [(x, y) for x, y, _ in samurai]
    hidden = [status == 1 for _, _, status in samurai]
    owners = {(x, y): owner for y, row in enumerate(read_rows(opening.height)) for x, owner in enumerate(row)}
    return View(arrived_s, turn, recovery_turns > 0, squares, hidden, owners)


def read_rows(count: int) -> list[list[int]]:
    return [read_numbers() for _ in range(count)]


def read_numbers() -> list[int]:
    """The next line that is more than a comment. Ends the program if the judge has closed our input."""
    for line in sys.stdin:
        if words := line.partition("#")[0].split():
            return [int(word) for word in words]
    sys.exit()


def send(actions: list[int]) -> None:
    print(*actions, 0, flush=True)  # without the flush, the judge would never see it
