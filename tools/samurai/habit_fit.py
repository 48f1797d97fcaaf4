"""Fits the enemy's habits: the beliefs replay logged views, and should make the truth as likely as they can.

It needs only the standard library, so that PyPy can run it. It reads {"habits", "views"} as JSON, and writes
the new habits. A view is a game message and, for each turn, its message, our plan and the enemies' states.
"""

from __future__ import annotations

import json
import sys
from math import log
from typing import Any

from tools.samurai.explorer import board_for, lines_of, read_snapshot
from turnbots.samurai.engine.beliefs import Beliefs
from turnbots.samurai.engine.plans import Plan
from turnbots.samurai.protocol import Opening

STEP = 0.5
STEPS = {"gain": 0.1, "remoteness": 1.0}
SWEEPS = 2
# How much foreseeing a view counts, beside locating the enemy after it. `unveiled` is no probability, and
# could make any view likely.
FORESIGHT = 0.5


class Views:
    def __init__(self, views: list[Any]) -> None:
        self._views = []
        for message, turns in views:
            opening = Opening(lines_of(message.encode()))
            board = board_for(opening)
            steps = [(read_snapshot(text.encode(), board), plan, truth) for text, plan, truth in turns]
            self._views.append((opening, steps))

    def log_likelihood(self, habits: dict[str, float], foresight: float) -> float:
        """Per enemy and turn."""
        total = count = 0.0
        for opening, steps in self._views:
            beliefs = Beliefs(board_for(opening), opening, habits)
            for snapshot, plan, truth in steps:
                beliefs.observe(snapshot)
                for belief, (square, hidden) in zip(beliefs.enemies, truth):  # noqa: B905 (PyPy 3.9)
                    total += log(belief.chance(square, hidden)) + foresight * log(belief.support)
                    count += 1
                if plan:
                    beliefs.acted(Plan((), plan[0], bool(plan[1]), plan[2]))
        return total / count


def fit(habits: dict[str, float], views: Views) -> dict[str, float]:
    """One weight at a time, to the top of a parabola through three trials."""
    for _ in range(SWEEPS):
        for name, value in habits.items():
            step, foresight = STEPS.get(name, STEP), 0.0 if name == "unveiled" else FORESIGHT
            low, middle, high = (
                views.log_likelihood({**habits, name: value + trial * step}, foresight)
                for trial in (-1, 0, 1)
            )
            bend = max(2 * middle - low - high, 1e-4)
            value += step * max(-3.0, min(3.0, (high - low) / (2 * bend)))
            habits[name] = round(max(value, STEP) if name == "unveiled" else value, 3)
        print(f"habits: log chance of the truth {views.log_likelihood(habits, 0):.3f}", file=sys.stderr)
    return habits


if __name__ == "__main__":
    job = json.load(sys.stdin)
    json.dump(fit(job["habits"], Views(job["views"])), sys.stdout)
