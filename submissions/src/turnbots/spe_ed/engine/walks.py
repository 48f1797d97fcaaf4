"""Filling a room at speed 1: a walk along the walls, and detours that take in what it missed."""

from __future__ import annotations

from random import random

from turnbots.common.clock import Deadline
from turnbots.spe_ed.engine.grid import Grid, count, each_cell


class Walker:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        centre = 1 << 2 * grid.stride
        self._window = grid.beside(grid.beside(centre) << grid.stride) >> grid.stride | grid.beside(centre)
        self._choices: dict[int, tuple[list[int], list[int], bool]] = {}

    def walk(self, head: int, free: int, noise: float, deadline: Deadline) -> list[int]:
        """The heads of a walk from a head at speed 1, until it is stuck or time is up.

        It takes the step with the fewest ways on (Warnsdorff's rule), or any with probability `noise`.
        Where the room falls apart, it takes the largest part.
        """
        steps, window, known, top = self._grid.steps, self._window, self._choices, 2 * self._grid.stride
        cell = head >> 6
        heads: list[int] = []
        behind = free & 1 << cell - steps[head & 3]  # free in the first round, but a player cannot reverse
        free ^= behind
        while True:
            around = free >> cell - top & window
            tightest, every, splits = known.get(around) or self._rank(around)
            if splits:
                tightest = every = self._into_largest(cell, every, free)
            elif not every:
                return heads
            if len(every) == 1:
                direction = every[0]
            else:
                options = every if random() < noise else tightest
                direction = options[int(random() * len(options))]
            cell += steps[direction]
            free ^= 1 << cell
            heads.append(cell << 6 | 4 | direction)
            if not len(heads) & 31 and deadline.passed():
                return heads

    def _rank(self, around: int) -> tuple[list[int], list[int], bool]:
        grid = self._grid
        centre = 2 * grid.stride
        ways_on = {
            direction: count(grid.beside(1 << centre + step) & around)
            for direction, step in enumerate(grid.steps)
            if around >> centre + step & 1
        }
        every = sorted(
            [direction for direction, ways in ways_on.items() if ways] or ways_on, key=ways_on.__getitem__
        )
        tightest = [direction for direction in every if ways_on[direction] == ways_on[every[0]]]
        ranked = self._choices[around] = tightest, every, len(every) > 1 and grid.splits(centre, around)
        return ranked

    def _into_largest(self, cell: int, directions: list[int], free: int) -> list[int]:
        """Two parts are flooded in step, so that a small pocket costs little however large the room."""
        grid = self._grid
        best = directions[0]
        for direction in directions[1:]:
            one, other = 1 << cell + grid.steps[best], 1 << cell + grid.steps[direction]
            while not one & other:
                grown, other_grown = one | grid.beside(one) & free, other | grid.beside(other) & free
                if grown == one and count(other) >= count(one):
                    best = direction
                    break
                if other_grown == other and count(one) >= count(other):
                    break
                one, other = grown, other_grown
        return [best]


def with_detours(grid: Grid, start: int, heads: list[int], spare: int) -> tuple[list[int], int]:
    """Widen steps at speed 1 into three, through pairs of `spare` cells. Returns the heads and what is left.

    Before a faster move, detours come in threes: six more rounds leave the jumps where they were.
    """
    if not spare & (spare >> 1 | spare >> grid.stride):
        return heads, spare
    steps, unused = grid.steps, set(each_cell(spare))
    done = [start]
    waiting = heads[::-1]
    detours: list[tuple[int, int, int]] = []  # where in `done`, and the two cells; since the last fast move
    while waiting:
        head, last = waiting.pop(), done[-1]
        if head & 60 != 4:
            for _ in range(len(detours) % 3):
                spare = _undo(grid, done, detours.pop(), unused, spare)
            detours.clear()
        elif last & 60 == 4 and (not waiting or waiting[-1] & 60 == 4):
            for side in (head + 1 & 3, head + 3 & 3):
                out, on = (last >> 6) + steps[side], (head >> 6) + steps[side]
                if out in unused and on in unused and side != last & 3 ^ 2:
                    unused -= {out, on}
                    spare ^= 1 << out | 1 << on
                    detours.append((len(done), out, on))
                    waiting += head & ~3 | side ^ 2, on << 6 | head & 63, out << 6 | 4 | side
                    break
            else:
                done.append(head)
            continue
        done.append(head)
    return done[1:], spare


def _undo(grid: Grid, done: list[int], detour: tuple[int, int, int], unused: set[int], spare: int) -> int:
    """Take back the latest detour, which no other can have widened."""
    at, out, on = detour
    done[at : at + 3] = [done[at + 2] & ~3 | done[at + 1] & 3]
    unused |= {out, on}
    return spare | 1 << out | 1 << on
