"""The position for a terminal, two characters to a cell so that cells look square."""

from __future__ import annotations

from turnkit.games.coderunner.enemies import NOBODY
from turnkit.games.coderunner.grid import COLUMNS, ROWS, cell_at
from turnkit.games.coderunner.world import World
from turnkit.judge.paint import bold, dim, side_colour

_GREEN, _YELLOW, _PURPLE = 2, 3, 4
_TERRAIN = {
    ".": "  ",
    "=": dim("▓▓"),
    "H": side_colour("├┤", _GREEN),
    "*": side_colour("$ ", _YELLOW),
    "-": dim("░░"),
}


def draw(world: World) -> str:
    cells = {cell: _TERRAIN.get(chr(terrain), "") for cell, terrain in enumerate(world.grid)}
    for enemy in world.enemies:
        if enemy.cell is not None:
            cells[enemy.cell] = side_colour("& ", _PURPLE if enemy.master == NOBODY else enemy.master)
    red, blue = world.runners
    marks = [bold(side_colour(letter, seat)) for seat, letter in enumerate("RB")]
    for runner in world.runners:
        if runner.cell is not None:
            cells[runner.cell] = "".join(marks) if red.cell == blue.cell else f"{marks[runner.seat]} "
    edge = dim("│")
    rows = [
        edge + "".join(cells[cell_at(row, column)] for column in range(COLUMNS)) + edge for row in range(ROWS)
    ]
    legend = [
        *(
            f"{marks[runner.seat]} {runner.score}{' (dead)' if runner.cell is None else ''}"
            for runner in world.runners
        ),
        f"{side_colour('&', _PURPLE)} enemy",
        f"{_TERRAIN['*']}gold",
        f"{_TERRAIN['H']} ladder",
        f"{_TERRAIN['=']} brick",
        f"{_TERRAIN['-']} hole",
    ]
    rule = "─" * 2 * COLUMNS
    return "\n".join([dim(f"┌{rule}┐"), *rows, dim(f"└{rule}┘"), "  ".join(legend)])
