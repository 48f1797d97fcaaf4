"""The board for a terminal."""

from __future__ import annotations

from turnkit.games.gomoku.rules import SIZE, Position
from turnkit.judge.paint import bold, dim, side_colour

_GLYPHS = (dim("."), side_colour("X", 0), side_colour("O", 1), "#")
_LEGEND = f"{_GLYPHS[1]} A   {_GLYPHS[2]} B   # trap   ( ) last move   [ ] winning line   x down, y across"


def draw(position: Position) -> str:
    frames = {}
    if position.over and position.leader is not None:
        frames = dict.fromkeys(position.longest_lines[position.leader], "[]")
    frames.update(dict.fromkeys(position.moves[-1:], "()"))
    lines = [dim("  " + "".join(f"{y:3}" for y in range(SIZE)))]
    for x, row in enumerate(position.board):
        cells = (_framed(_GLYPHS[value], frames.get((x, y))) for y, value in enumerate(row))
        lines.append(f"{dim(f'{x:2}')} {''.join(cells)}".rstrip())
    return "\n".join([*lines, _LEGEND])


def _framed(glyph: str, frame: str | None) -> str:
    return bold(frame[0] + glyph + frame[1]) if frame else f" {glyph} "
