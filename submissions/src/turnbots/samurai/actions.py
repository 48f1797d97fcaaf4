"""The action codes, and what the simple bots need to know to keep to legal ones."""

from __future__ import annotations

from turnbots.samurai.protocol import HIDDEN, Opening, Snapshot

BUDGET = 7
# South, east, north, west.
OCCUPATIONS = (1, 2, 3, 4)
STEPS = {5: (0, 1), 6: (1, 0), 7: (0, -1), 8: (-1, 0)}
HIDE = 9
SHOW = 10
COSTS = {1: 4, 2: 4, 3: 4, 4: 4, 5: 2, 6: 2, 7: 2, 8: 2, HIDE: 1, SHOW: 1}
SOUTH_SHAPES = (
    [(0, 1), (0, 2), (0, 3), (0, 4)],
    [(0, 1), (0, 2), (1, 0), (1, 1), (2, 0)],
    [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, -1), (1, 0), (1, 1)],
)


def shapes(weapon: int) -> dict[int, list[tuple[int, int]]]:
    """By code: the offsets that an occupation strikes."""
    turned = {}
    shape = SOUTH_SHAPES[weapon]
    for code in OCCUPATIONS:
        turned[code] = shape
        shape = [(dy, -dx) for dx, dy in shape]
    return turned


class Surroundings:
    """Where a samurai may go in one turn. All that it can reach is in view, so the fog hides no obstacle."""

    def __init__(self, opening: Opening, snapshot: Snapshot) -> None:
        self._opening, self._field = opening, snapshot.field
        others = [other for other in range(6) if other != opening.weapon]
        self._closed = [opening.homes[other] for other in others]
        self.filled = [snapshot.squares[other] for other in others if snapshot.statuses[other] != HIDDEN]

    def is_friendly(self, square: tuple[int, int]) -> bool:
        return self._field[square[1] * self._opening.width + square[0]] < 3

    def steps(self, square: tuple[int, int], hidden: bool = False) -> dict[int, tuple[int, int]]:
        """By code: where each legal move from `square` leads."""
        legal = {}
        for code, (dx, dy) in STEPS.items():
            x, y = target = square[0] + dx, square[1] + dy
            if 0 <= x < self._opening.width and 0 <= y < self._opening.height:
                open_to_us = self.is_friendly(target) if hidden else target not in self.filled
                if open_to_us and target not in self._closed:
                    legal[code] = target
        return legal
