"""The `greedy` opponent: heads for the nearest gold, digs down to it, and digs under enemies that come close.

It keeps nothing between turns, and knows nothing of the enemies' programs or of when gold comes back.
"""

from __future__ import annotations

import random

from turnbots.coderunner.protocol import COLUMNS, DEAD, Snapshot, play

# Cells index one string that has a wall all round, so that no move needs a bounds check.
WALL = "#"
DOWN = COLUMNS + 1
OPEN = ".*-"
SOLID = "=" + WALL
STEPS = (("LEFT", -1), ("RIGHT", 1), ("TOP", -DOWN), ("BOTTOM", DOWN))
DIGS = (("DIG_LEFT", -1), ("DIG_RIGHT", 1))
DIG_AND_DROP_TURNS = 4


class View:
    def __init__(self, snapshot: Snapshot) -> None:
        self.grid = WALL * DOWN + WALL.join(snapshot.grid) + WALL * (DOWN + 1)
        self.me = cell_of(snapshot.me.position)
        self.dig_delay = snapshot.me.dig_delay
        enemies = {cell_of(enemy.position) for enemy in snapshot.enemies if enemy.position != DEAD}
        self.plugged = {cell for cell in enemies if self.grid[cell] == "-"}
        self.hunters = enemies - self.plugged
        self.danger = enemies | {
            reached for cell in self.hunters for _, reached in self.moves(cell) if self.grid[reached] != "-"
        }

    def moves(self, cell: int) -> list[tuple[str, int]]:
        """Each command that leads somewhere, with the cell that it leads to."""
        grid, below = self.grid, cell + DOWN
        if grid[cell] in OPEN and grid[below] in OPEN and below not in self.plugged:
            return [("NONE", below)]
        return [
            (command, cell + step)
            for command, step in STEPS
            if grid[cell + step] not in SOLID and (step != -DOWN or grid[cell] == "H")
        ]

    def can_dig(self, cell: int, side: int) -> bool:
        grid = self.grid
        has_footing = grid[cell] == "H" or grid[cell + DOWN] in "=H"
        return has_footing and grid[cell + side] in OPEN and grid[cell + side + DOWN] == "="

    def shortcuts(self, cell: int) -> list[tuple[str, int]]:
        """Each dig that opens a way down, with the cell under its hole."""
        return [
            ("NONE" if self.dig_delay else command, cell + side + 2 * DOWN)
            for command, side in DIGS
            if self.can_dig(cell, side) and self.grid[cell + side + 2 * DOWN] not in SOLID
        ]

    def is_safe(self, cell: int) -> bool:
        return cell not in self.danger and not (self.grid[cell] == "-" and self.grid[cell + DOWN] in SOLID)


def cell_of(position: tuple[int, int]) -> int:
    return (position[0] + 1) * DOWN + position[1]


def defend(view: View) -> str | None:
    for command, side in DIGS:
        if not view.dig_delay and view.me + 2 * side in view.hunters and view.can_dig(view.me, side):
            return command
    return None


def head_for_gold(view: View) -> str | None:
    """The first command of a shortest safe way to gold."""
    if "*" not in view.grid:
        return None
    seen = set()
    arrivals = {0: [("", view.me)]}  # by turns from now: the first command, and the cell that it leads to
    while arrivals:
        turns = min(arrivals)
        for first_command, cell in arrivals.pop(turns):
            if cell in seen or (turns and not view.is_safe(cell)):
                continue
            if view.grid[cell] == "*":
                return first_command
            seen.add(cell)
            after_dig = max(turns, view.dig_delay) + DIG_AND_DROP_TURNS
            for arrival, ways in ((turns + 1, view.moves(cell)), (after_dig, view.shortcuts(cell))):
                for command, reached in ways:
                    arrivals.setdefault(arrival, []).append((first_command or command, reached))
    return None


def keep_safe(view: View) -> str:
    commands = [command for command, cell in [*view.moves(view.me), ("NONE", view.me)] if view.is_safe(cell)]
    return random.choice(commands) if commands else "NONE"


def choose(snapshot: Snapshot) -> str:
    if snapshot.me.position == DEAD:
        return "NONE"
    view = View(snapshot)
    return defend(view) or head_for_gold(view) or keep_safe(view)


if __name__ == "__main__":
    play(lambda opening: choose)
