"""Writes a game as the judge's turn history."""

from __future__ import annotations

from turnkit.games.coderunner import wire
from turnkit.games.coderunner.referee import CodeRunnerReferee
from turnkit.judge.record import Record


def turn_history(record: Record) -> str:
    referee = CodeRunnerReferee(record.setup)
    parts = [wire.opening(referee.layout, referee.total_turns, seat=0)]
    for turn in record.turns:
        parts.append(wire.snapshot(referee.world, seat=0))
        referee.play(turn.moves)
        parts += [f"{runner.command}\n{str(runner.succeeded).lower()}\n" for runner in referee.world.runners]
    return "".join([*parts, "end\n"])
