"""Spends each turn's budget on legal actions drawn at random."""

from __future__ import annotations

import random

from turnbots.samurai.actions import BUDGET, COSTS, HIDE, OCCUPATIONS, SHOW, Surroundings
from turnbots.samurai.protocol import HIDDEN, Opening, Snapshot, play


class RandomBot:
    def __init__(self, opening: Opening) -> None:
        self._opening = opening

    def __call__(self, snapshot: Snapshot) -> list[int]:
        me = self._opening.weapon
        around = Surroundings(self._opening, snapshot)
        square, hidden = snapshot.squares[me], snapshot.statuses[me] == HIDDEN
        codes: list[int] = []
        budget = 0 if snapshot.recovery else BUDGET
        while True:
            steps = around.steps(square, hidden)
            legal = [*steps] if hidden else [*steps, *OCCUPATIONS]
            if hidden and square not in around.filled:
                legal.append(SHOW)
            if not hidden and around.is_friendly(square):
                legal.append(HIDE)
            affordable = [code for code in legal if COSTS[code] <= budget]
            if not affordable:
                return codes
            code = random.choice(affordable)
            codes.append(code)
            budget -= COSTS[code]
            square = steps.get(code, square)
            hidden ^= code in (HIDE, SHOW)


if __name__ == "__main__":
    play(RandomBot)
