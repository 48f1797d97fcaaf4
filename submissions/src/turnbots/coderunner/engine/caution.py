"""Checks a first move against what the rival might do instead of what was forecast.

The rival cannot touch us, but it draws enemies off their expected paths and digs floors away.
"""

from __future__ import annotations

from random import Random
from typing import Sequence

from turnbots.coderunner.engine import settings
from turnbots.coderunner.engine.terrain import (
    BOTTOM,
    DIG_LEFT,
    DIG_RIGHT,
    LEFT,
    NONE,
    NOWHERE,
    RIGHT,
    TOP,
    steps_apart,
)
from turnbots.coderunner.engine.world import World
from turnbots.common.clock import Deadline

_REACH_STEPS = 14  # a rival further away shares no enemy with us for a while
_MAX_TRIES = 120  # for one escape; one that is harder to find than this does not count
# What the rival tries on every turn: the first of these commands that does something.
_HABITS = (
    (NONE,),
    (LEFT, TOP, BOTTOM),
    (RIGHT, BOTTOM, TOP),
    (TOP, RIGHT),
    (BOTTOM, LEFT),
    (DIG_LEFT, RIGHT),
    (DIG_RIGHT, LEFT),
)
_WANDERINGS = 7  # more rivals, which change habit at random


def risk(world: World, commands: list[int], deadline: Deadline) -> float:
    """The share of imagined rivals against which `commands[0]` leaves no escape."""
    if steps_apart(*world.cells) > _REACH_STEPS or len(world.commands(0)) == 1:
        return 0.0
    choices = Random(world.turn).choices
    rivals = [[habit] * settings.ESCAPE_TURNS for habit in _HABITS]
    rivals += [choices(_HABITS, k=settings.ESCAPE_TURNS) for _ in range(_WANDERINGS)]
    return sum(not deadline.passed() and not _escapes(world, commands, rival) for rival in rivals) / len(
        rivals
    )


def _escapes(start: World, commands: list[int], rival: Sequence[tuple[int, ...]]) -> bool:
    """Depth first, trying the planned commands before others."""
    pending = [(start, commands[0])]
    seen = set()
    for _ in range(_MAX_TRIES):
        if not pending:
            break
        world, command = pending.pop()
        possible, habit = world.commands(1), rival[world.turn - start.turn]
        world = world.step(command, next((each for each in habit if each in possible), NONE))
        cell, ground, step = world.cells[0], world.holes.ground, world.turn - start.turn
        key = (step, cell, world.delays[0], *world.enemies)
        if cell == NOWHERE or key in seen or (cell in ground.holes and ground.is_stuck(cell)):
            continue
        if step >= settings.ESCAPE_TURNS:
            return True
        seen.add(key)
        planned = commands[step : step + 1]
        pending += [(world, each) for each in sorted(world.commands(0), key=planned.count)]
    return False
