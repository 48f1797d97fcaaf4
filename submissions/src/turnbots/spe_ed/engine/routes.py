"""Routes to other rooms: a flood that knows direction, speed and the jump round, then one path through it."""

from __future__ import annotations

import random

from turnbots.common.clock import Deadline
from turnbots.spe_ed.engine.grid import Grid, count, each_cell, speed_of
from turnbots.spe_ed.protocol import MAX_SPEED

MOST_ROUNDS = 30
TRACE_STEPS = 60  # the flood ignores our own new trail, so a path back through it may not exist


class Routes:
    """Every head that one player can have, round by round. A layer is indexed by `speed << 2 | direction`."""

    def __init__(self, grid: Grid, head: int, free: int, round_number: int, top_speed: int) -> None:
        self._grid, self._free, self._first_round = grid, free, round_number
        self._top_speed = top_speed = min(MAX_SPEED, max(top_speed, speed_of(head)))
        self._steps_left = 0
        self.layers = [[0] * (4 * top_speed + 8)]
        self.layers[0][head & 63] = 1 << (head >> 6)
        # By motion: its shift, and the cells on which it can end in a plain round and in a jump round.
        self._motions: list[tuple[int, int, int, int]] = []
        for direction, step in enumerate(grid.steps):
            plain = first = free
            for speed in range(1, top_speed + 1):
                if speed > 1:
                    first = (first << step if step > 0 else first >> -step) & grid.all_cells
                    plain &= first
                self._motions.append((speed << 2 | direction, step * speed, plain, first & free))

    def advance(self) -> int:
        """Add a round. Returns the cells on which it can end at speed 1, or -1 if nothing survives."""
        jumps = (self._first_round + len(self.layers) - 1) % 6 == 0
        old = self.layers[-1]
        new = [0] * len(old)
        for motion, shift, plain, jumping in self._motions:
            heads = old[motion] | old[motion - 4] | old[motion + 4] | old[motion ^ 1] | old[motion ^ 3]
            if heads:
                new[motion] = (heads << shift if shift > 0 else heads >> -shift) & (
                    jumping if jumps else plain
                )
        self.layers.append(new)
        return new[4] | new[5] | new[6] | new[7] if any(new) else -1

    def to(self, target: int, deadline: Deadline, patience: int = 0) -> list[int]:
        """The heads of a quick route that ends at speed 1 in `target`, or none.

        It lets `patience` rounds pass after the first arrival, which brings more distant rooms into reach.
        """
        failures = 0
        while len(self.layers) <= MOST_ROUNDS and failures < 8 and not deadline.passed():
            slow = self.advance()
            if slow < 0:
                break
            arrivals = slow & target
            if not arrivals:
                continue
            patience -= 1
            if patience >= 0 and len(self.layers) <= MOST_ROUNDS:
                target &= ~self._grid.flood(arrivals, target) if random.random() < 0.2 else target
                continue
            cells = list(each_cell(arrivals))
            cells = random.sample(cells, min(3, len(cells)))
            cells.sort(key=lambda cell: -count(self._grid.flood(1 << cell, target)))
            for cell in cells:
                route = self.ending_on(cell)
                if route:
                    return route
            failures += 1
        return []

    def ending_on(self, cell: int) -> list[int]:
        """The heads of a route to a cell that the last `advance` returned, or none."""
        motion = random.choice([m for m in range(4, 8) if self.layers[-1][m] >> cell & 1])
        self._steps_left = TRACE_STEPS
        return self._trace(cell << 6 | motion, len(self.layers) - 1, set())

    def _trace(self, head: int, rounds: int, used: set[int]) -> list[int]:
        """A path that has this head after `rounds` and avoids `used`. Slow moves are tried first."""
        marked = self._grid.marked(head, self._first_round + rounds - 1)
        self._steps_left -= 1
        if self._steps_left < 0 or not used.isdisjoint(marked):
            return []
        if rounds == 1:
            return [head]
        motion, layer = head & 63, self.layers[rounds - 1]
        cell = marked[0] - self._grid.steps[head & 3]
        level = [motion, motion ^ 1, motion ^ 3]
        random.shuffle(level)
        used = used.union(marked)
        for before in (motion - 4, *level, motion + 4):
            if layer[before] >> cell & 1:
                route = self._trace(cell << 6 | before, rounds - 1, used)
                if route:
                    route.append(head)
                    return route
        return []
