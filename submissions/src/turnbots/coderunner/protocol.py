"""The CodeRunner judge's messages, and the loop that answers them.

Positions are (row, column) from the top left. Whoever is dead is at `DEAD`.
"""

from __future__ import annotations

import sys
from time import perf_counter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Callable, Iterator

ROWS = 16
COLUMNS = 25
DEAD = (-1, -1)
COMMANDS = ("NONE", "LEFT", "RIGHT", "TOP", "BOTTOM", "DIG_LEFT", "DIG_RIGHT")


class Opening:
    """What the judge says once. `enemies` holds each one's spawn position and patrol program."""

    def __init__(self, lines: Iterator[str]) -> None:
        self.turns = int(next(lines))
        self.grid = _grid(lines)
        self.my_spawn = _position(next(lines).split())
        self.opponent_spawn = _position(next(lines).split())
        listed = [next(lines).split() for _ in range(int(next(lines)))]
        self.enemies = [(_position(fields), "".join(fields[2:])) for fields in listed]


class Runner:
    def __init__(self, fields: list[str]) -> None:
        self.position = _position(fields)
        self.score = int(fields[2])
        self.dig_delay = int(fields[3])


class Enemy:
    """`master` is 0 for the reader, 1 for the opponent and -1 for nobody."""

    def __init__(self, fields: list[str]) -> None:
        self.position = _position(fields)
        self.master = int(fields[2])


class Snapshot:
    """The state before a turn. `arrived_s` is `perf_counter()` when its first line had been read."""

    def __init__(self, turn: int, lines: Iterator[str], enemy_count: int) -> None:
        self.arrived_s = perf_counter()
        self.turn = turn
        self.grid = _grid(lines)
        self.me = Runner(next(lines).split())
        self.opponent = Runner(next(lines).split())
        self.enemies = [Enemy(next(lines).split()) for _ in range(enemy_count)]


def play(start: Callable[[Opening], Callable[[Snapshot], str]]) -> None:
    """Play one game on the standard streams. `start` returns the function that chooses each command.

    `start` runs before snapshot 0 is read, so its time comes out of the first turn's second.
    """
    lines = iter(sys.stdin.readline, "")
    opening = read_opening(lines)
    if opening is None:
        return
    choose = start(opening)
    for snapshot in read_snapshots(lines, opening):
        sys.stdout.write(choose(snapshot) + "\n")
        sys.stdout.flush()


def read_opening(lines: Iterator[str]) -> Opening | None:
    """None if the input ends first."""
    try:
        return Opening(lines)
    except StopIteration:
        return None


def read_snapshots(lines: Iterator[str], opening: Opening) -> Iterator[Snapshot]:
    """Stops at the closing -1 or at the end of input: the judge may quit before it delivers the -1."""
    try:
        while (turn := int(next(lines))) >= 0:
            yield Snapshot(turn, lines, len(opening.enemies))
    except StopIteration:
        return


def _grid(lines: Iterator[str]) -> list[str]:
    return [next(lines).rstrip() for _ in range(ROWS)]


def _position(fields: list[str]) -> tuple[int, int]:
    return int(fields[0]), int(fields[1])
