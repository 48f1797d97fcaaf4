"""Where runners and enemies can get to on a map, for placing gold and planning patrols."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise

from turnkit.games.coderunner.grid import (
    DIG_SIDES,
    DOWN,
    LADDER,
    LETTER_STEPS,
    OPEN,
    SOLID,
    can_dig,
    destination,
    position_of,
)
from turnkit.games.coderunner.layout import Patrol

Ways = Mapping[int, Sequence[int]]
"""For each cell, the cells that can be reached next."""

_STEP_LETTERS = {step: letter for letter, step in LETTER_STEPS.items()}


def is_footing(grid: bytearray, cell: int) -> bool:
    """Whether someone can stand or hang here."""
    return grid[cell] == LADDER or (grid[cell] in OPEN and grid[cell + DOWN] not in OPEN)


def walking_ways(grid: bytearray) -> Ways:
    """Steps and falls."""
    return {
        cell: [cell + step for step in _STEP_LETTERS if destination(grid, cell, step) == cell + step]
        for cell, terrain in enumerate(grid)
        if terrain not in SOLID
    }


def running_ways(grid: bytearray) -> Ways:
    """Steps, falls, and dropping through a floor by digging it."""
    ways = walking_ways(grid)
    return {
        cell: [
            *reached,
            *(
                cell + side + 2 * DOWN
                for side in DIG_SIDES.values()
                if can_dig(grid, cell, side) and cell + side + 2 * DOWN in ways
            ),
        ]
        for cell, reached in ways.items()
    }


def explore(ways: Ways, start: int) -> dict[int, int]:
    """Each reachable cell, nearest first, with the cell before it on a shortest way."""
    came_from = {start: start}
    queue = [start]
    for cell in queue:
        for reached in ways[cell]:
            if reached not in came_from:
                came_from[reached] = cell
                queue.append(reached)
    return came_from


def round_trip_cells(ways: Ways, start: int) -> list[int]:
    """The cells that can be reached from `start` and have a way back, nearest first."""
    backwards: dict[int, list[int]] = {cell: [] for cell in ways}
    for cell, neighbours in ways.items():
        for reached in neighbours:
            backwards[reached].append(cell)
    leads_back = explore(backwards, start)
    return [cell for cell in explore(ways, start) if cell in leads_back]


def patrol_through(ways: Ways, stops: Sequence[int]) -> Patrol:
    """From the first stop through the others and back, by shortest ways. Each must be reachable."""
    letters: list[str] = []
    for start, cell in pairwise([*stops, stops[0]]):
        came_from = explore(ways, start)
        leg = []
        while cell != start:
            leg.append(_STEP_LETTERS[cell - came_from[cell]])
            cell = came_from[cell]
        letters += reversed(leg)
    return Patrol(*position_of(stops[0]), "".join(letters))
