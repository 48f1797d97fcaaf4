"""The parts of a position that records and logs are compared on. Field names show in a replay's message."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from turnkit.games.coderunner import SEAT_NAMES
from turnkit.games.coderunner.grid import COMMAND_STEPS, Position, position_of
from turnkit.games.coderunner.world import EventKind, RunnerState, World

RUNNER_FIELDS = ("row", "column", "score", "dig_delay")
ENEMY_FIELDS = ("row", "column", "master")

FAILED = "failed"
"""An enemy's move that did not work. Which way a trapped one tries is the judge's own affair."""

_STEP_COMMANDS = {step: command for command, step in COMMAND_STEPS.items()}


def _runner_values(runner: RunnerState) -> list[int]:
    return [*position_of(runner.cell), runner.score, runner.dig_delay]


def _enemies(world: World) -> list[dict[str, int]]:
    return [dict(zip(ENEMY_FIELDS, (*enemy.position, enemy.master), strict=True)) for enemy in world.enemies]


def _enemy_moves(world: World) -> list[str]:
    return [_STEP_COMMANDS[enemy.step] if enemy.succeeded else FAILED for enemy in world.enemies]


def describe_event(kind: EventKind, seats: Iterable[int], position: Position) -> str:
    """Such as `gold_taken red at 3 7`. A catch may happen between two cells, so it has no place."""
    words = [kind, *(SEAT_NAMES[seat] for seat in seats)]
    return " ".join(words if kind == "runner_caught" else [*words, "at", *map(str, position)])


def _events(world: World) -> list[str]:
    return sorted(describe_event(kind, seats, position_of(cell)) for kind, cell, seats, _ in world.events)


FACTS: dict[str, Callable[[World], Any]] = {
    "runners": lambda world: [_runner_values(runner) for runner in world.runners],
    "next_turn": lambda world: world.turn,
    "grid": lambda world: world.rows,
    "red": lambda world: dict(zip(RUNNER_FIELDS, _runner_values(world.runners[0]), strict=True)),
    "blue": lambda world: dict(zip(RUNNER_FIELDS, _runner_values(world.runners[1]), strict=True)),
    "enemies": _enemies,
    "red_succeeded": lambda world: world.runners[0].succeeded,
    "blue_succeeded": lambda world: world.runners[1].succeeded,
    "enemy_moves": _enemy_moves,
    "events": _events,
}
