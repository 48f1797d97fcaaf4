"""The board for a terminal."""

from __future__ import annotations

from itertools import groupby

from turnkit.games.spe_ed.rules import COLLISION, FREE, Board
from turnkit.judge.paint import bold, dim, side_colour

_ARROWS = {"up": "^", "right": ">", "down": "v", "left": "<"}
_WIDEST_SPACED = 39  # up to here a cell takes two columns, which looks square and still fits in 80


def draw(board: Board) -> str:
    gap = " " if board.width <= _WIDEST_SPACED else ""
    heads = {(player.x, player.y): _ARROWS[player.direction] for player in board.players if player.active}
    edge = dim("+" + "-" * (board.width * (1 + len(gap))) + "+")
    lines = [edge]
    for y, row in enumerate(board.cells):
        runs = groupby((cell, heads.get((x, y))) for x, cell in enumerate(row))
        painted = (_paint(cell, head, gap, len(list(run))) for (cell, head), run in runs)
        lines.append(dim("|") + "".join(painted) + dim("|"))
    ids = " ".join(side_colour(str(seat + 1), seat) for seat in range(len(board.players)))
    legend = f"{ids} trails   {bold('^ > v <')} active player   {bold('X')} collision   {dim('.')} free"
    return "\n".join([*lines, edge, legend])


def _paint(cell: int, head: str | None, gap: str, count: int) -> str:
    if cell == FREE:
        return dim(f".{gap}" * count)
    if cell == COLLISION:
        return bold(f"X{gap}" * count)
    text = side_colour(f"{head or cell}{gap}" * count, cell - 1)
    return bold(text) if head else text
