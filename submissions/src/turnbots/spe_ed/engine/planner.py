"""The longest path that we can find for a player alone, kept and improved from round to round."""

from __future__ import annotations

import random

from turnbots.common.clock import Deadline
from turnbots.spe_ed.engine.grid import Grid, count, speed_of
from turnbots.spe_ed.engine.routes import Routes
from turnbots.spe_ed.engine.walks import Walker, with_detours

ENDING_ROUNDS = 16  # how much of a plan's end is searched move by move
ENDING_STEPS = 250
TOP_SPEEDS = (3, 4, 4, 5, 6)  # a route gets one at random; speed n clears a wall of n - 2 cells
NOISES = (0.0, 0.0, 0.03, 0.1, 0.3)
LEAST_PATIENCE = 150  # tries without a gain, after which a plan stands
PATIENCE_PER_MS = 1.0
TRIES_WHEN_STANDING = 3


class Planner:
    """A plan is the head after each round. A try cuts it and grows a new end, kept unless shorter."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.plan: list[int] = []
        self._walker = Walker(grid)
        self._used = 0  # the cells that the plan marks
        self._head = self._round = self._free = 0
        self._failures = 0
        self._steps_left = 0

    def resume(self, head: int, free: int, round_number: int) -> None:
        """Keep as much of the plan as still fits the game."""
        played = round_number - self._round
        if 0 < played <= len(self.plan) and self.plan[played - 1] == head:
            self._used ^= self.grid.cells_of(self.plan[:played], self._round)
            del self.plan[:played]
        elif played or head != self._head:
            self.plan, self._used, self._failures = [], 0, 0
        if free & ~self._free:
            self._failures //= 2
        self._head, self._free, self._round = head, free, round_number
        while self._used & free != self._used:
            self._used ^= self.grid.cells_of([self.plan.pop()], round_number + len(self.plan))
            self._failures = 0

    def improve(self, deadline: Deadline) -> None:
        """Returns early once the plan stands."""
        patience = max(LEAST_PATIENCE, PATIENCE_PER_MS * deadline.left_ms())
        tries = 0
        while self._used != self._free or len(self.plan) < count(self._free):
            length = len(self.plan)
            if (tries and deadline.passed()) or (tries >= TRIES_WHEN_STANDING and self._failures > patience):
                return
            tries += 1
            if self._failures % 5 == 4 or (0 < length < ENDING_ROUNDS and tries == 1):
                if self._search_ending(max(0, length - random.randint(4, ENDING_ROUNDS))):
                    return
            elif self._failures == 0:
                self._regrow(length, deadline)
            else:
                cut = random.choice((random.random(), random.random() ** 2, 1 - random.random() ** 3))
                self._regrow(int(cut * length), deadline)
            self._failures = 0 if len(self.plan) > length else self._failures + 1

    def _cut(self, rounds: int) -> tuple[int, int]:
        """The head and the free cells after this many rounds of the plan."""
        if rounds < len(self.plan) / 2:
            used = self.grid.cells_of(self.plan[:rounds], self._round)
        else:
            used = self._used ^ self.grid.cells_of(self.plan[rounds:], self._round + rounds)
        return self.plan[rounds - 1] if rounds else self._head, self._free ^ used

    def _regrow(self, rounds: int, deadline: Deadline) -> None:
        """Fill a room, back up some way to leave it by a jump, and so on while there are rooms."""
        grid = self.grid
        head, free = self._cut(rounds)
        plan = self.plan[:rounds]
        noise = random.choice(NOISES)
        grown = []  # a plan that ends in each room, with the cells that it leaves
        while True:
            number = self._round + len(plan)
            walk = self._walker.walk(head, free, noise, deadline) if speed_of(head) == 1 else []
            grown.append((plan + walk, free ^ grid.cells_of(walk, number)))
            route: list[int] = []
            back = random.randint(3, 12)
            while not route and not deadline.passed():
                kept = walk[: max(0, len(walk) - back)]
                left = grown[-1][1] | grid.cells_of(walk[len(kept) :], number)
                route = self._way_out(kept[-1] if kept else head, left, number + len(kept), deadline)
                if not kept:
                    break
                back = back * 2 + random.randint(0, 5)
            if not route:
                break
            plan = plan + kept + route
            head, free = route[-1], left ^ grid.cells_of(route, number + len(kept))
        # A plan that left a room early looks short, until detours have filled that room.
        for plan, spare in grown:
            self._offer(plan, spare)
            if not deadline.passed():
                self._offer(*with_detours(grid, self._head, plan, spare))

    def _way_out(self, head: int, free: int, round_number: int, deadline: Deadline) -> list[int]:
        """A route to another room. A fast player may also just brake."""
        grid = self.grid
        is_fast = speed_of(head) > 1
        elsewhere = free if is_fast else free ^ grid.room(head, free)
        runs = elsewhere & elsewhere >> 1 & elsewhere >> 2
        if not (is_fast or runs or elsewhere & elsewhere >> grid.stride & elsewhere >> 2 * grid.stride):
            return []
        routes = Routes(grid, head, free, round_number, random.choice(TOP_SPEEDS))
        return routes.to(elsewhere, deadline, random.choice((0, 0, 0, 2, 6)))

    def _offer(self, plan: list[int], spare: int) -> None:
        if len(plan) >= len(self.plan):
            self.plan, self._used = plan, self._free ^ spare

    def _search_ending(self, rounds: int) -> bool:
        """Try every move after the cut, within a limit. Returns whether that proved the whole plan best."""
        head, free = self._cut(rounds)
        self._steps_left = ENDING_STEPS
        ending = self._longest(head, free, self._round + rounds, 3 * ENDING_ROUNDS)[::-1]
        self._offer(self.plan[:rounds] + ending, free ^ self.grid.cells_of(ending, self._round + rounds))
        return rounds == 0 and self._steps_left > 0

    def _longest(self, head: int, free: int, round_number: int, most_rounds: int) -> list[int]:
        """Last head first."""
        best: list[int] = []
        self._steps_left = self._steps_left - 1 if most_rounds else 0
        moves = self.grid.safe_moves(head, free, round_number)
        if len(moves) > 1:
            random.shuffle(moves)
        for _, after, mask in moves:
            if self._steps_left <= 0:
                break
            path = self._longest(after, free ^ mask, round_number + 1, most_rounds - 1)
            if len(path) >= len(best):
                path.append(after)
                best = path
        return best
