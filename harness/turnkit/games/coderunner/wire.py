"""The text that passes between the judge and a bot."""

from __future__ import annotations

import re

from turnkit.games.coderunner.enemies import NOBODY
from turnkit.games.coderunner.grid import COLUMNS, ROWS, cell_at, grid_text
from turnkit.games.coderunner.layout import Layout
from turnkit.games.coderunner.world import World

FAREWELL = b"-1\n"

_WHITESPACE = b" \t\n\v\f\r\x1c\x1d\x1e\x1f"  # Java's, which the judge's Scanner splits on
_WORD = re.compile(b"[%b]*+[^%b]++(.)?" % (_WHITESPACE, _WHITESPACE), re.DOTALL)
_PLACES: dict[int | None, str] = {
    cell_at(row, column): f"{row} {column} " for row in range(ROWS) for column in range(COLUMNS)
}
_PLACES[None] = "-1 -1 "
_MASTERS_SEEN_BY = ({NOBODY: "-1\n", 0: "0\n", 1: "1\n"}, {NOBODY: "-1\n", 0: "1\n", 1: "0\n"})


def word_framing(output: bytearray, ended: bool) -> int:
    """One word is one reply. It counts once whitespace follows it, or the output ends."""
    found = _WORD.match(output)
    return found.end() if found and (found[1] or ended) else 0


def word_of(reply: bytes) -> str:
    return reply.strip(_WHITESPACE).decode(errors="replace")


def opening(layout: Layout, turns: int, seat: int) -> str:
    """Blue gets the runners and the enemies in reverse order. Nothing is mirrored."""
    order = -1 if seat else 1
    spawns = [f"{row} {column}" for row, column in layout.spawns[::order]]
    patrols = [f"{row} {column} {program}" for row, column, program in layout.patrols[::order]]
    return "\n".join([str(turns), *layout.rows, *spawns, str(len(patrols)), *patrols, ""])


def snapshot(world: World, seat: int) -> str:
    me, opponent = world.runners[seat], world.runners[1 - seat]
    masters = _MASTERS_SEEN_BY[seat]
    enemies = reversed(world.enemies) if seat else world.enemies
    return (
        f"{world.turn}\n{grid_text(world.grid)}"
        f"{_PLACES[me.cell]}{me.score} {me.dig_delay}\n"
        f"{_PLACES[opponent.cell]}{opponent.score} {opponent.dig_delay}\n"
        f"{''.join([_PLACES[enemy.cell] + masters[enemy.master] for enemy in enemies])}"
    )
