"""Makes the occupation that gains most this turn, or walks toward the nearest square worth taking.

It never hides, and gives no thought to being hit.
"""

from __future__ import annotations

import random

from turnbots.samurai.actions import Surroundings, shapes
from turnbots.samurai.protocol import Opening, Snapshot, play

# By the field's value: the change in our lead. A square in the fog is taken to be free.
SQUARE_GAINS = (0, 0, 0, 2, 2, 2, 0, 0, 1, 1)
# An injured enemy loses about three turns, and then has to walk back.
INJURY_GAIN = 20


class GreedyBot:
    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        self._shapes = shapes(opening.weapon)
        squares = [(x, y) for y in range(opening.height) for x in range(opening.width)]
        self._indices = {square: index for index, square in enumerate(squares) if square not in opening.homes}

    def __call__(self, snapshot: Snapshot) -> list[int]:
        if snapshot.recovery:
            return []
        around = Surroundings(self._opening, snapshot)
        here = snapshot.squares[self._opening.weapon]
        stands = [([], here), *(([code], square) for code, square in around.steps(here).items())]
        gain, _, codes = max(
            (self._gain(snapshot, square, shape), random.random(), [*approach, code])
            for approach, square in stands
            for code, shape in self._shapes.items()
        )
        return codes if gain else self._walk(snapshot, around, here)

    def _gain(self, snapshot: Snapshot, stand: tuple[int, int], shape: list[tuple[int, int]]) -> int:
        gain, enemies = 0, snapshot.squares[3:]
        for dx, dy in shape:
            square = stand[0] + dx, stand[1] + dy
            if square in self._indices:
                gain += SQUARE_GAINS[snapshot.field[self._indices[square]]] + INJURY_GAIN * (
                    square in enemies
                )
        return gain

    def _walk(self, snapshot: Snapshot, around: Surroundings, here: tuple[int, int]) -> list[int]:
        wanted = [square for square, index in self._indices.items() if SQUARE_GAINS[snapshot.field[index]]]
        goal = min(wanted, key=lambda square: _distance(here, square), default=here)
        codes: list[int] = []
        while len(codes) < 3 and (steps := around.steps(here)):
            _, _, code = min((_distance(to, goal), random.random(), code) for code, to in steps.items())
            codes.append(code)
            here = steps[code]
        return codes


def _distance(one: tuple[int, int], other: tuple[int, int]) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


if __name__ == "__main__":
    play(GreedyBot)
