"""The judge's messages. Standard output is for commands alone, so print anything else to `sys.stderr`."""

from __future__ import annotations

from time import perf_counter
from typing import Iterator, NamedTuple, Tuple

ROWS, COLUMNS = 16, 25
Cell = Tuple[int, int]  # (row, column) from the top left
DEAD = (-1, -1)


class Runner(NamedTuple):
    cell: Cell
    score: int
    dig_delay: int  # turns until it can dig again


class Snapshot(NamedTuple):
    arrived_s: float  # by `perf_counter`; the judge's clock is running from here
    turns_left: int
    grid: list[str]
    me: Runner
    opponent: Runner
    enemies: list[Cell]  # the living ones


def read_snapshots() -> Iterator[Snapshot]:
    """One for each turn, until the judge sends -1 or closes our input."""
    try:
        turns = int(input())
        for _ in range(ROWS + 2):  # the map, which every snapshot repeats, and the two spawns
            input()
        # Each enemy's spawn and patrol program. With these you could predict where it goes.
        patrols = [input() for _ in range(int(input()))]
        while (turn := int(input())) >= 0:
            arrived_s = perf_counter()
            grid = [input() for _ in range(ROWS)]
            me, opponent = read_runner(), read_runner()
            enemies = [(row, column) for row, column, _master in (read_numbers() for _ in patrols)]
            yield Snapshot(arrived_s, turns - turn, grid, me, opponent, [e for e in enemies if e != DEAD])
    except EOFError:
        return


def read_runner() -> Runner:
    row, column, score, dig_delay = read_numbers()
    return Runner((row, column), score, dig_delay)


def read_numbers() -> list[int]:
    return [int(word) for word in input().split()]


def send(command: str) -> None:
    print(command, flush=True)  # without the flush, the judge would never see it
