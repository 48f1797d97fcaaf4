"""Fits the enemy's habits: the beliefs replay logged games, and should find the truth likely."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools.samurai.sparring import LEARNER, Game, turns_of
from tools.samurai.views import board_for, opening_for, snapshot_of
from turnbots.samurai.engine.beliefs import Beliefs
from turnbots.samurai.engine.plans import Plan, legal_plans
from turnbots.samurai.protocol import Snapshot
from turnkit.games.samurai.moves import write_move
from turnkit.games.samurai.rules import Samurai, actor_of

VIEWS = 120
STEP = 0.5
STEPS = {"gain": 0.1, "remoteness": 1.0}
# How much foreseeing a view counts, beside locating the enemy after it. `unveiled` is no probability, and
# could make any view likely.
FORESIGHT = 0.5


class View(NamedTuple):
    """One seat's game: what it saw, where the enemies were, and what it did."""

    seat: int
    turns: list[tuple[Snapshot, list[Samurai], Plan]]


def view_of(record: Path, seat: int) -> View:
    side, weapon = divmod(seat, 3)
    turns = []
    for turn, (position, move, _) in enumerate(turns_of(record)[:-1]):
        if actor_of(turn) == seat:
            snapshot = snapshot_of(position, turn)
            plans = legal_plans(board_for(side), weapon, snapshot)
            plan = next(one for one in plans if write_move(one.codes) == move)
            turns.append((snapshot, position.samurai[:3] if side else position.samurai[3:], plan))
    return View(seat, turns)


def log_chances(habits: Mapping[str, float], view: View) -> tuple[float, float]:
    """The mean log chance of an enemy's true state, and of what was seen of it."""
    board = board_for(view.seat // 3)
    beliefs, of_truth, of_sight = Beliefs(board, opening_for(view.seat), habits), 0.0, 0.0
    for snapshot, enemies, plan in view.turns:
        beliefs.observe(snapshot)
        for belief, enemy in zip(beliefs.enemies, enemies, strict=True):
            of_truth += math.log(belief.chance(board.square(enemy.square), enemy.hidden))
            of_sight += math.log(belief.support)
        if not snapshot.recovery:
            beliefs.acted(plan)
    return of_truth / (3 * len(view.turns)), of_sight / (3 * len(view.turns))


def fit_habits(start: Mapping[str, float], games: Sequence[Game], names: Iterable[str]) -> dict[str, float]:
    """Moves one weight at a time to the top of a parabola through three trials."""
    habits, lots = dict(start), random.Random(0)
    views = [
        view_of(game.record, lots.choice([seat for seat in range(6) if game.styles[seat] == LEARNER]))
        for game in games[-VIEWS:]
    ]
    with ProcessPoolExecutor() as pool:

        def merit(tried: Mapping[str, float], foresight: float) -> float:
            return float(np.mean(list(pool.map(partial(log_chances, tried), views)), 0) @ [1, foresight])

        for name in names:
            value = habits[name]
            step, foresight = STEPS.get(name, STEP), 0.0 if name == "unveiled" else FORESIGHT
            low, middle, high = (
                merit({**habits, name: value + trial * step}, foresight) for trial in (-1, 0, 1)
            )
            bend = max(2 * middle - low - high, 1e-3)
            value += step * max(-3.0, min(3.0, (high - low) / (2 * bend)))
            habits[name] = round(max(value, 2 * STEP) if name == "unveiled" else value, 3)
        print(f"habits: the truth's log chance went from {merit(start, 0):.3f} to {merit(habits, 0):.3f}")
    return habits
