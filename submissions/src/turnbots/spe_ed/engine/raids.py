"""Leaving poor territory for better: routes to cells beyond it, valued by what could be won from there."""

from __future__ import annotations

import random

from turnbots.common.clock import Deadline
from turnbots.spe_ed.engine.grid import Grid, each_cell
from turnbots.spe_ed.engine.routes import MOST_ROUNDS, Routes
from turnbots.spe_ed.engine.territory import Territory

TOP_SPEEDS = (4, 7)  # the second is tried when the first finds nothing
# How many of a round's landings are tried: the fewest, one more for so much time, and the most.
FEWEST_LANDINGS = 2
MS_A_LANDING = 15
MOST_LANDINGS = 20
LATER_ROUNDS = 7  # how long after the first landing others are tried: past one more jump
# Opponents do not know where we will land, so they come nearer at less than full speed.
ALERTNESS = 0.7  # in steps a round; 0 to 1
MOST_ALERT_STEPS = 6
TRUST_A_ROUND = 0.985  # the share of a prize that is still there a round later; 0.95 to 1
ROUTE_WORTH = 0.5  # of a round on the way. Below 1, so that a raid is not put off for ever


class Raider:
    """`route` is the head after each round. It is kept while it is open, unless a better one turns up."""

    def __init__(self, grid: Grid, territory: Territory) -> None:
        self._grid, self._territory = grid, territory
        self.route: list[int] = []

    def follow(self, me: int, free: int, round_number: int) -> None:
        """Call in every round."""
        rest = self.route[1:] if self.route[:1] == [me] else []
        self.route = [] if self._grid.cells_of(rest, round_number) & ~free else rest

    def look(
        self,
        free: int,
        me: int,
        their_starts: int,
        target: int,
        round_number: int,
        to_beat: float,
        deadline: Deadline,
    ) -> None:
        """Find a route into `target` that is worth more than `to_beat`, or leave `route` empty."""
        grid = self._grid
        reaches = [their_starts]
        for _ in range(MOST_ALERT_STEPS):
            reaches.append(reaches[-1] | grid.beside(reaches[-1]) & free)

        def offer(route: list[int]) -> None:
            nonlocal to_beat
            left = free ^ grid.cells_of(route, round_number)
            reach = reaches[min(int(len(route) * ALERTNESS), MOST_ALERT_STEPS)]
            won = self._territory.won_by(route[-1], left, reach, round_number + len(route))
            worth = len(route) * ROUTE_WORTH + won * TRUST_A_ROUND ** len(route)
            if worth > to_beat:
                self.route, to_beat = route, worth

        kept, self.route = self.route, []
        if kept:
            offer(kept)
        pairs = target & target >> 1
        squares = pairs & pairs >> grid.stride
        squares |= squares << 1
        open_cells = squares | squares << grid.stride  # a landing in a corridor is easily shut in
        landings = min(MOST_LANDINGS, FEWEST_LANDINGS + int(max(0, deadline.left_ms()) / MS_A_LANDING))
        for top_speed in TOP_SPEEDS:
            routes = Routes(grid, me, free, round_number, top_speed)
            last_round = MOST_ROUNDS
            while len(routes.layers) <= last_round and not deadline.passed():
                slow = routes.advance()
                if slow < 0:
                    break
                cells = list(each_cell(slow & open_cells))
                for cell in random.sample(cells, min(landings, len(cells))):
                    if deadline.passed():
                        return
                    route = routes.ending_on(cell)
                    if route:
                        last_round = min(last_round, len(route) + LATER_ROUNDS)
                        offer(route)
            if self.route:
                return
