"""Seeded maps in the contest's style.

All gold can be reached from both spawns and has a way back. At least one patrol climbs and falls.
"""

from __future__ import annotations

from random import Random

from turnkit.games.coderunner.grid import (
    BRICK,
    COLUMNS,
    DOWN,
    EMPTY,
    GOLD,
    LEFT,
    MIDDLE_COLUMN,
    RIGHT,
    ROWS,
    cell_at,
    grid_of,
    grid_text,
    position_of,
)
from turnkit.games.coderunner.layout import Layout, Patrol
from turnkit.games.coderunner.routes import (
    explore,
    is_footing,
    patrol_through,
    round_trip_cells,
    running_ways,
    walking_ways,
)
from turnkit.games.coderunner.terrain import random_terrain

# The contest's published maps have 6 to 16 enemies and 17 to 31 pieces of gold.
_LISTED_ENEMIES = (3, 4, 4, 5, 5, 6, 7)
_GOLD_PIECES = range(17, 31)
_CROWDED_LISTED_ENEMIES = 10
_CROWDED_GOLD_PIECES = 44

_FEWEST_WALKED_CELLS = 110
_LONGEST_PATROL = 70
_SHORTEST_SENTRY_CELLS = 4
_SAFE_START_STEPS = 5  # the range of a chase
_GOLD_SPACING = 3
_HANGING_GOLD_CHANCE = 0.2


class _UnusableError(Exception):
    """This terrain does not make a good map. The next is tried."""


def generate_map(seed: int, crowded: bool = False) -> Layout:
    """A `crowded` map has more enemies and gold than any published one, to strain a bot."""
    rng = Random(f"coderunner map {seed}")
    listed_enemies = _CROWDED_LISTED_ENEMIES if crowded else rng.choice(_LISTED_ENEMIES)
    gold_pieces = _CROWDED_GOLD_PIECES if crowded else rng.choice(_GOLD_PIECES)
    while True:
        try:
            return _Draft(rng).finish(listed_enemies, gold_pieces)
        except _UnusableError:
            continue


class _Draft:
    """One terrain, being furnished. Choices are made in the left half, and mirrored."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.grid = grid = grid_of(random_terrain(rng))
        self.ways = walking_ways(grid)
        ground = cell_at(ROWS - 2, MIDDLE_COLUMN)
        self.walked = round_trip_cells(self.ways, ground)
        self.reached = round_trip_cells(running_ways(grid), ground)
        footings = {cell for cell in self.ways if is_footing(grid, cell)}
        floors = {cell for cell in footings if grid[cell + DOWN] == BRICK}
        if len(footings.intersection(self.walked)) < _FEWEST_WALKED_CELLS:
            raise _UnusableError
        if len(floors.difference(self.reached)) > len(floors) // 20:
            raise _UnusableError
        self.posts = [cell for cell in self.walked if self._is_floor(cell) and _column(cell) < MIDDLE_COLUMN]
        """Where someone may start."""

    def finish(self, listed_enemies: int, gold_pieces: int) -> Layout:
        spawn = self._pick(self.posts)
        near_spawns = self._around(spawn, _SAFE_START_STEPS)
        self.posts = [cell for cell in self.posts if not {cell, _mirror(cell)} & near_spawns]
        patrols = [self._falling_patrol()]
        while len(patrols) < listed_enemies:
            patrols.append(self.rng.choice((self._sentry, self._sentry, self._tour, self._falling_patrol))())
        self._place_gold(gold_pieces, spawn)
        self.grid[spawn], self.grid[_mirror(spawn)] = self.rng.choice((b"RB", b"RB", b"BR"))
        return Layout(grid_text(self.grid).split(), sorted(patrols))

    def _is_floor(self, cell: int) -> bool:
        return self.grid[cell] == EMPTY and self.grid[cell + DOWN] == BRICK

    def _pick(self, cells: list[int]) -> int:
        """Rows are equally likely, so that long floors do not get everything."""
        if not cells:
            raise _UnusableError
        row = self.rng.choice(sorted({cell // DOWN for cell in cells}))
        return self.rng.choice([cell for cell in cells if cell // DOWN == row])

    def _around(self, cell: int, steps: int) -> set[int]:
        cells = {cell}
        for _ in range(steps):
            cells |= {reached for near in cells for reached in self.ways[near]}
        return cells

    def _take_post(self) -> int:
        post = self._pick(self.posts)
        self.posts = [cell for cell in self.posts if abs(cell - post) > 1]
        return post

    def _sentry(self) -> Patrol:
        """To and fro along one floor."""
        post = self._take_post()
        ends = [self._end_of_floor(post, side) for side in (RIGHT, LEFT)]
        if ends[0] - ends[1] + 1 < _SHORTEST_SENTRY_CELLS:
            return self._tour_from(post)
        if _column(ends[0]) > MIDDLE_COLUMN and self.rng.random() < 0.5:
            ends[0] -= _column(ends[0]) - MIDDLE_COLUMN
        return patrol_through(self.ways, [post, *ends])

    def _end_of_floor(self, cell: int, side: int) -> int:
        while cell + side in self.ways and is_footing(self.grid, cell + side):
            cell += side
        return cell

    def _tour(self) -> Patrol:
        return self._tour_from(self._take_post())

    def _tour_from(self, post: int) -> Patrol:
        """To another storey and back."""
        floors = [cell for cell in self.walked if self._is_floor(cell) and cell // DOWN != post // DOWN]
        return self._patrol_by(post, floors)

    def _falling_patrol(self) -> Patrol:
        """Over a ledge, and back up by a ladder."""
        in_air = [cell for cell in self.walked if not is_footing(self.grid, cell)]
        return self._patrol_by(self._take_post(), in_air)

    def _patrol_by(self, post: int, stops: list[int]) -> Patrol:
        """Through one of `stops`, neither the very nearest nor the farthest."""
        allowed = set(stops)
        by_distance = [cell for cell in explore(self.ways, post) if cell in allowed]
        middling = by_distance[len(by_distance) // 10 : len(by_distance) // 2]
        for stop in self.rng.sample(middling, min(len(middling), 4)):
            patrol = patrol_through(self.ways, [post, stop])
            if len(patrol.program) <= _LONGEST_PATROL:
                return patrol
        raise _UnusableError

    def _place_gold(self, pieces: int, spawn: int) -> None:
        """Singly and in short runs, mostly on floors, sometimes hanging in a drop."""
        grid = self.grid
        free = [cell for cell in self.reached if grid[cell] == EMPTY and _column(cell) <= MIDDLE_COLUMN]
        free = [cell for cell in free if abs(cell - spawn) > 1]
        spacing = _GOLD_SPACING if pieces in _GOLD_PIECES else 1
        while grid.count(GOLD) < pieces:
            hanging = [cell for cell in free if not is_footing(grid, cell)]
            hangs = hanging and self.rng.random() < _HANGING_GOLD_CHANCE
            first = self._pick(hanging if hangs else [cell for cell in free if self._is_floor(cell)])
            run = [first, first + (DOWN if hangs else RIGHT)][: self.rng.choice((1, 1, 2))]
            for cell in run:
                if cell in free and grid.count(GOLD) < pieces:
                    grid[cell] = grid[_mirror(cell)] = GOLD
            free = [cell for cell in free if all(abs(cell - taken) >= spacing for taken in run)]


def _column(cell: int) -> int:
    return position_of(cell)[1]


def _mirror(cell: int) -> int:
    return cell + COLUMNS - 1 - 2 * _column(cell)
