"""Chooses the command, by a breadth-first search for the best cell to run to. Start your changes here.

Ideas, easiest first:
- Leave alone gold that the opponent will reach first.
- Gold returns 150 turns after it is taken. Be there.
- Dig to drop through a floor: some gold can be reached no other way.
- Enemies follow fixed rules, so their moves can be predicted instead of feared.
"""

from __future__ import annotations

from collections import deque

from protocol import DEAD, Cell, Snapshot
from rules import DIGS, GOLD, HOLE, Terrain
from turnbots.common import overlay
from turnbots.common.clock import Deadline

MAX_STEPS = 40  # how far the search looks; 10 to 100
GOLD_WORTH = 100  # the judge's points for gold
NEW_CELL_WORTH = 1  # and for being first in a cell
PATIENCE = 0.9  # the share of a prize's worth that is left after each step towards it; 0.5 to 0.99
CAUTION_STEPS = 1  # keep off the cells that an enemy can reach in this many steps; 0 to 4
DIG_DISTANCE = 2  # dig when an enemy on our row is this near; 2 to 5


class Strategy:
    """Lives for the whole game, so it can remember things."""

    def __init__(self) -> None:
        self.visited: set[Cell] = set()

    def choose(self, snapshot: Snapshot, deadline: Deadline) -> str:
        me = snapshot.me
        self.visited |= {me.cell, snapshot.opponent.cell}
        if me.cell == DEAD:
            return "NONE"
        terrain = Terrain(snapshot.grid, snapshot.enemies)
        hunters = set(snapshot.enemies) - terrain.plugged

        row, column = me.cell
        for command, side in DIGS.items():
            chased = any((row, column + side * gap) in hunters for gap in range(2, DIG_DISTANCE + 1))
            if chased and me.dig_delay == 0 and terrain.can_dig(me.cell, side):
                return command

        route = self.best_route(terrain, me.cell, within_reach(terrain, hunters), deadline)
        # Drawn on this turn by `turnkit play --html`, and switched off in an upload.
        overlay.path("route", ((column, row) for row, column in [me.cell, *route]))
        commands = {cell: command for command, cell in terrain.moves(me.cell).items()}
        return commands[route[0]] if route else "NONE"

    def best_route(self, terrain: Terrain, start: Cell, danger: set[Cell], deadline: Deadline) -> list[Cell]:
        """The cells of the safe way to the best prize. Near cells come first, so stopping early is fine."""
        routes: dict[Cell, list[Cell]] = {start: []}
        queue = deque([start])
        best, best_worth = start, -1.0 if start in danger else 0.0  # in danger, any safe step beats waiting
        while queue and not deadline.passed():
            cell = queue.popleft()
            for target in terrain.moves(cell).values():
                if target in routes or target in danger or terrain.at(*target) == HOLE:
                    continue
                routes[target] = route = [*routes[cell], target]
                worth = self.prize(terrain, target) * PATIENCE ** len(route)
                if worth > best_worth:
                    best, best_worth = target, worth
                if len(route) < MAX_STEPS:
                    queue.append(target)
        return routes[best]

    def prize(self, terrain: Terrain, cell: Cell) -> float:
        return GOLD_WORTH * (terrain.at(*cell) == GOLD) + NEW_CELL_WORTH * (cell not in self.visited)


def within_reach(terrain: Terrain, hunters: set[Cell]) -> set[Cell]:
    reached = set(hunters)
    for _ in range(CAUTION_STEPS):
        reached |= {target for cell in reached for target in terrain.moves(cell).values()}
    return reached
