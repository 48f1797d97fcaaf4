"""Fits the enemy's habits: the beliefs replay logged games, and should find the truth likely."""

import random
from collections.abc import Mapping, Sequence

from tools.samurai import twin
from tools.samurai.sparring import LEARNER, Game

VIEWS = 120
STEP = 0.5
STEPS = {"gain": 0.1, "remoteness": 1.0}
# How much foreseeing a view counts, beside locating the enemy after it. `unveiled` is no probability, and
# could make any view likely.
FORESIGHT = 0.5


def fit_habits(start: Mapping[str, float], games: Sequence[Game]) -> dict[str, float]:
    """Moves one weight at a time to the top of a parabola through three trials."""
    habits, lots = dict(start), random.Random(0)
    views = [
        (lots.choice([seat for seat in range(6) if game.styles[seat] == LEARNER]), game.positions, game.plans)
        for game in games[-VIEWS:]
    ]
    for name, value in habits.items():
        step, foresight = STEPS.get(name, STEP), 0.0 if name == "unveiled" else FORESIGHT
        low, middle, high = (
            float(twin.replay({**habits, name: value + trial * step}, views) @ [1, foresight])
            for trial in (-1, 0, 1)
        )
        bend = max(2 * middle - low - high, 1e-3)
        value += step * max(-3.0, min(3.0, (high - low) / (2 * bend)))
        habits[name] = round(max(value, STEP) if name == "unveiled" else value, 3)
    before, after = (twin.replay(each, views)[0] for each in (start, habits))
    print(f"habits: the truth's log chance went from {before:.3f} to {after:.3f}")
    return habits
