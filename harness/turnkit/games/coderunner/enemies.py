"""What the enemies decide: patrol, chase, and go back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from turnkit.games.coderunner.grid import (
    DOWN,
    EMPTY,
    GOLD,
    LADDER,
    LEFT,
    LETTER_STEPS,
    MIDDLE_COLUMN,
    OPEN,
    RIGHT,
    SOLID,
    STAY,
    UP,
    Position,
    cell_at,
    position_of,
)
from turnkit.games.coderunner.layout import Patrol

NOBODY = -1
CHASE_RANGES = {NOBODY: (5, 5), 0: (4, 8), 1: (8, 4)}
"""By master: from how far red and blue are chased."""

_LONGEST_CHASE = 8
_AIR = (EMPTY, GOLD)


class ChaseGraph:
    """The ways of the initial map that can be walked in both directions. Holes make no difference to it."""

    def __init__(self, grid: bytearray) -> None:
        nodes = {
            cell
            for cell, terrain in enumerate(grid)
            if terrain not in SOLID and (terrain == LADDER or grid[cell + DOWN] not in OPEN)
        }
        self.neighbours = {
            cell: [
                other
                for other in (cell + LEFT, cell + RIGHT, cell + UP, cell + DOWN)
                if other in nodes and (abs(other - cell) == RIGHT or grid[max(cell, other)] == LADDER)
            ]
            for cell in nodes
        }
        self._distances: dict[int | None, dict[int, int]] = {}

    def distances(self, target: int | None) -> Mapping[int, int]:
        """From each cell within chasing range of `target`. Empty for a runner dead or off the graph."""
        if target not in self._distances:
            found = self._distances[target] = {}
            frontier = {target} if target is not None and target in self.neighbours else set()
            for distance in range(_LONGEST_CHASE + 1):
                found.update(dict.fromkeys(frontier, distance))
                frontier = {
                    other for cell in frontier for other in self.neighbours[cell] if other not in found
                }
        return self._distances[target]


class Enemy:
    def __init__(self, patrol: Patrol) -> None:
        self.spawn = cell_at(patrol.row, patrol.column)
        self.cell: int | None = self.spawn
        """None while dead."""
        self.master = NOBODY
        """The seat that crushed it last."""
        self.program = patrol.program
        self.program_index = 0
        self.chase_steps: list[int] = []
        """To be undone, last first, before the patrol goes on."""
        self.last_acted_turn = -1
        self.step = STAY
        self.succeeded = True
        """Whether it went where `step`, its latest decision, pointed."""
        self._preference = (
            (UP, RIGHT, DOWN, LEFT) if patrol.column < MIDDLE_COLUMN else (UP, LEFT, DOWN, RIGHT)
        )

    @property
    def position(self) -> Position:
        return position_of(self.cell)

    def decide(
        self, turn: int, grid: bytearray, graph: ChaseGraph, to_runners: Sequence[Mapping[int, int]]
    ) -> int:
        """This turn's step. `to_runners` holds the graph's distances to red and to blue.

        A trapped enemy goes on trying every other turn, to no effect, as the judge's animation traces show.
        """
        cell = self.cell
        if cell is None:
            self.chase_steps.clear()
            self.program_index = 0
            return STAY
        falling = grid[cell + DOWN] in _AIR and grid[cell] in _AIR
        if not falling and self.last_acted_turn == turn - 1:
            return STAY
        self.last_acted_turn = turn
        if not falling:
            if (cell in to_runners[0] or cell in to_runners[1]) and (
                step := self._chase(cell, graph, to_runners)
            ):
                self.chase_steps.append(step)
                return step
            if self.chase_steps:
                return -self.chase_steps.pop()
        letter = self.program[self.program_index]
        self.program_index = (self.program_index + 1) % len(self.program)
        return LETTER_STEPS[letter]

    def _chase(self, cell: int, graph: ChaseGraph, to_runners: Sequence[Mapping[int, int]]) -> int:
        """The favourite first step of a shortest path to a nearest runner in range, or STAY."""
        in_range = [
            distances
            for distances, reach in zip(to_runners, CHASE_RANGES[self.master], strict=True)
            if distances.get(cell, reach + 1) <= reach
        ]
        if in_range:
            nearest = min(distances[cell] for distances in in_range)
            for step in self._preference:
                if cell + step in graph.neighbours[cell]:
                    for distances in in_range:
                        if distances.get(cell + step) == nearest - 1:
                            return step
        return STAY
