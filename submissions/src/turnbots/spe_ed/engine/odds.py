"""How likely each cell is to be filled, if opponents choose evenly among their safe actions."""

from __future__ import annotations

from turnbots.common.clock import Deadline
from turnbots.spe_ed.engine.grid import Grid

MOST_ROUNDS = 40


def fill_odds(
    grid: Grid, free: int, heads: list[int], round_number: int, deadline: Deadline, rounds: int = MOST_ROUNDS
) -> list[list[float]]:
    """One table by cell for each coming round, as many as time allows. Each adds to the one before.

    Lines of play that reach the same head are merged, and keep the trail of the first.
    """
    tables: list[list[float]] = []
    table = [0.0] * grid.size
    lines = dict.fromkeys(heads, (1.0, free))
    for number in range(round_number, round_number + rounds):
        later: dict[int, tuple[float, int]] = {}
        for head, (odds, left) in lines.items():
            if tables and deadline.passed():
                return tables
            moves = grid.safe_moves(head, left, number)
            for _, after, mask in moves:
                known = later.get(after) or (0.0, left ^ mask)
                later[after] = known[0] + odds / len(moves), known[1]
        table = table.copy()
        for head, (odds, _) in later.items():
            for cell in grid.marked(head, number):
                table[cell] += odds
        tables.append(table)
        lines = later
        if not lines:
            break
    return tables


def shades(grid: Grid, table: list[float]) -> list[tuple[int, int, float]]:
    """A table in the form of a heat overlay."""
    return [(*grid.place(cell), min(odds, 1)) for cell, odds in enumerate(table) if odds > 0.002]
