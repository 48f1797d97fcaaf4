"""Our games in the manager's two log forms."""

from __future__ import annotations

import json
import re

from turnkit.games.samurai.referee import HANDSHAKE, SamuraiReferee
from turnkit.games.samurai.rules import (
    BUDGET,
    RECOVERY_TURNS,
    SIZE,
    SOUTH_SHAPES,
    VISION,
    actor_of,
)
from turnkit.judge.record import Record

_TITLE = "### SamurAI 3x3 Game Log ###"
GAME_LINE = f'"SamurAI 3x3" {{}} {SIZE} {SIZE} {RECOVERY_TURNS}'
"""With a place for the number of turns."""


def text_log(record: Record) -> str:
    """The form that the official visualizer reads."""
    return "\n".join(_lines(record)) + "\n"


def json_log(record: Record) -> str:
    scores = ", ".join(str(seat.score) for seat in record.seats)
    replay = ",\n".join(f"    {json.dumps(line)}" for line in _lines(record))
    return f'{{\n  "scores": [{scores}  ],\n  "log": [],\n  "winner": "",\n  "replay": [\n{replay}\n  ]\n}}\n'


def equipment_lines(samurai_id: int) -> tuple[str, str]:
    """The weapon's shape, and then vision, budget and places for the home."""
    shape = SOUTH_SHAPES[samurai_id % 3]
    return " ".join([str(len(shape)), *(f"{dx} {dy}" for dx, dy in shape)]), f"{VISION} {BUDGET} {{}} {{}}"


def _lines(record: Record) -> list[str]:
    referee = SamuraiReferee(record.setup)
    lines = [
        _TITLE,
        "# <game name> <#turns> <width> <height>",
        GAME_LINE.format(referee.turn_count),
        "# Army sizes",
        " 3 3",
    ]
    lines.append("# Samurai Info")
    for samurai_id, seat in enumerate(record.seats):
        # The format has no escapes, and is ASCII.
        nickname = re.sub(r'[^ -~]|["\\]', "_", seat.bot)
        lines += (
            f"# Army {samurai_id // 3} Samurai {samurai_id % 3}",
            f'"{nickname}" {referee.ranks[samurai_id]} {referee.prior_scores[samurai_id]}',
            *(line.format(*referee.position.homes[samurai_id]) for line in equipment_lines(samurai_id)),
        )
    for turn in record.turns:
        referee.play(turn.moves)
        if turn.number == HANDSHAKE:
            continue
        actor = actor_of(turn.number)
        lines += f"# Turn {turn.number}/{referee.turn_count}", "# <samurai id>", str(actor)
        lines += "# <think time> <used time>", f"{round(record.limits[actor].turn_ms)} 0"
        lines += ["-1"] if referee.done is None else ["# Actions", " ".join(map(str, [*referee.done, 0]))]
        lines += "# Comments", f'"{referee.comment()}"'
    return lines
