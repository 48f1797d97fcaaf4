"""The SamurAI manager's messages, and the loop that answers them.

Squares are (x, y) from the north-west corner. Ids are relative: the reader's side is 0 to 2 and the enemy
3 to 5, each in the order spear, swords, battleaxe. The reader's own id is its weapon.
"""

from __future__ import annotations

import sys
from time import perf_counter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Callable, Iterator, Sequence

# On the field, besides an owner's id.
NOBODY = 8
FOG = 9
# A samurai's status. An enemy out of view counts as hidden.
SHOWN = 0
HIDDEN = 1
DISQUALIFIED = -1
UNSEEN = (-1, -1)

_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


class Opening:
    """What the manager says once. `standings` holds each (rank, score) by absolute id, 3 * side + weapon."""

    def __init__(self, lines: Iterator[bytes]) -> None:
        numbers = map(int, next(lines).split())
        self.turns, self.side, self.weapon, self.width, self.height, self.recovery_turns = numbers
        self.homes = [_pair(next(lines).split()) for _ in range(6)]
        self.standings = [_pair(next(lines).split()) for _ in range(6)]


class Snapshot:
    """The view before a turn. `arrived_s` is `perf_counter()` when the turn's number had been read.

    `squares` and `statuses` are by id. `field[y * width + x]` is an owner's id, NOBODY or FOG.
    """

    def __init__(self, turn: int, lines: Iterator[bytes], height: int) -> None:
        self.arrived_s = perf_counter()
        self.turn = turn
        self.recovery = int(next(lines))
        states = [next(lines).split() for _ in range(6)]
        self.squares = [_pair(fields) for fields in states]
        self.statuses = [int(fields[2]) for fields in states]
        self.field = b"".join([next(lines) for _ in range(height)]).translate(_DIGIT_VALUES, b" \r\n")


def play(start: Callable[[Opening], Callable[[Snapshot], Sequence[int]]]) -> None:
    """Play one game on the standard streams. `start` returns the function that chooses each turn's codes.

    `start` runs before the acknowledgement, so it has most of five seconds. The chooser is also called
    while the samurai recovers, when the manager ignores its codes.
    """
    lines = (line for line in sys.stdin.buffer if not line.startswith(b"#") and not line.isspace())
    try:
        opening = Opening(lines)
    except StopIteration:
        return
    choose = start(opening)
    _send(())
    for snapshot in read_snapshots(lines, opening):
        _send(choose(snapshot))


def read_snapshots(lines: Iterator[bytes], opening: Opening) -> Iterator[Snapshot]:
    """Stops at the closing -1 or at the end of input. `lines` has no comments."""
    try:
        while (turn := int(next(lines))) >= 0:
            yield Snapshot(turn, lines, opening.height)
    except StopIteration:
        return


def _send(codes: Sequence[int]) -> None:
    sys.stdout.write("".join([f"{code} " for code in codes]) + "0\n")
    sys.stdout.flush()


def _pair(fields: list[bytes]) -> tuple[int, int]:
    return int(fields[0]), int(fields[1])
