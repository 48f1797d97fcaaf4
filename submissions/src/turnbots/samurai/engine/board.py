"""The field's geometry and the turn order. A square is y * width + x, which is also its bit in a bitboard."""

from __future__ import annotations

from typing import Iterable, Sequence

from turnbots.samurai.actions import OCCUPATIONS, STEPS, shapes

VISION = 5
LONGEST_WALK = 3
# Absolute ids, by turn mod 12.
ORDER = (0, 3, 4, 1, 2, 5, 3, 0, 1, 4, 5, 2)

# What a weapon needs to hit a square.
OUT_OF_RANGE, TWO_TURNS, ONE_STEP, NO_STEP = range(4)

# Offsets are dy * ROW + dx, so `keys[to] - keys[start]` indexes a table of them, from its end if negative.
ROW = 64
_SPAN = range(1 - ROW // 2, ROW // 2)


def _diamond(radius: int) -> list[tuple[int, int]]:
    span = range(-radius, radius + 1)
    return [(dx, dy) for dy in span for dx in span if abs(dx) + abs(dy) <= radius]


def _distances() -> list[int]:
    table = [0] * (ROW * ROW)
    for dy in _SPAN:
        for dx in _SPAN:
            table[dy * ROW + dx] = abs(dx) + abs(dy)
    return table


def _ranges(weapon: int) -> list[int]:
    table = [OUT_OF_RANGE] * (ROW * ROW)
    struck = {offset for shape in shapes(weapon).values() for offset in shape}
    for need, steps in ((TWO_TURNS, LONGEST_WALK + 1), (ONE_STEP, 1), (NO_STEP, 0)):
        for x, y in _diamond(steps):
            for dx, dy in struck:
                table[(y + dy) * ROW + x + dx] = need
    return table


DISTANCE = _distances()
RANGE = [_ranges(weapon) for weapon in range(3)]


def mask_of(squares: Iterable[int]) -> int:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def squares_of(mask: int) -> list[int]:
    squares = []
    while mask:
        squares.append(mask.bit_length() - 1)
        mask ^= 1 << squares[-1]
    return squares


class Board:
    """Tables by square. Ids are relative. A strike is 4 * origin + direction: an occupation made there."""

    def __init__(self, width: int, height: int, homes: Sequence[tuple[int, int]], side: int) -> None:
        self.width, self.height, self.size = width, height, width * height
        self.points = [(x, y) for y in range(height) for x in range(width)]
        self.keys = [y * ROW + x for x, y in self.points]
        self.homes = [self.square(home) for home in homes]
        self._actors = [(absolute + 3 * side) % 6 for absolute in ORDER]
        self.steps = [
            [(code, to) for code, step in STEPS.items() for to in self._shifted(point, [step])]
            for point in self.points
        ]
        self.neighbours = [[to for _, to in steps] for steps in self.steps]
        walk, sight = _diamond(LONGEST_WALK), _diamond(VISION)
        self.walks = [self._shifted(point, walk) for point in self.points]
        self.sights = [self._shifted(point, sight) for point in self.points]
        self.struck = [self._strikes(weapon) for weapon in range(3)]
        self.strike_masks = [[mask_of(squares) for squares in strikes] for strikes in self.struck]
        middle_x, middle_y = (width - 1) / 2, (height - 1) / 2
        self.remoteness = [(abs(x - middle_x) / width + abs(y - middle_y) / height) for x, y in self.points]
        # From -1 to 1, on the field as the first side sees it. The second side's is that one turned round.
        facing = 1 - 2 * side
        self.bearings = [(facing * (x / middle_x - 1), facing * (y / middle_y - 1)) for x, y in self.points]
        self.homeliness = [self._homeliness(square) for square in range(self.size)]

    def square(self, point: tuple[int, int]) -> int:
        return point[1] * self.width + point[0]

    def distance(self, one: int, other: int) -> int:
        return DISTANCE[self.keys[one] - self.keys[other]]

    def actor(self, turn: int) -> int:
        return self._actors[turn % len(ORDER)]

    def blur(self, values: list[float], decay: float) -> list[float]:
        """By square: the sum of every value times decay ** distance. That splits into rows and columns."""
        blurred = values[:]
        width, size = self.width, self.size
        lines = [(first, first + width, 1) for first in range(0, size, width)]
        lines += [(first, size + first, width) for first in range(width)]
        for first, end, stride in lines:
            carried = 0.0
            for square in range(first, end, stride):
                blurred[square] = carried = blurred[square] + carried * decay
            for square in range(end - 2 * stride, first - 1, -stride):
                blurred[square] = carried = blurred[square] * (1 - decay * decay) + carried * decay
        return blurred

    def _shifted(self, point: tuple[int, int], offsets: list[tuple[int, int]]) -> list[int]:
        (x, y), width, height = point, self.width, self.height
        return [
            (y + dy) * width + x + dx for dx, dy in offsets if 0 <= x + dx < width and 0 <= y + dy < height
        ]

    def _strikes(self, weapon: int) -> list[list[int]]:
        turned, homes = shapes(weapon), set(self.homes)
        return [
            [square for square in self._shifted(point, turned[code]) if square not in homes]
            for point in self.points
            for code in OCCUPATIONS
        ]

    def _homeliness(self, square: int) -> float:
        """About 1 beside our homes, and -1 beside the enemy's."""
        distances = [self.distance(square, home) for home in self.homes]
        return (min(distances[3:]) - min(distances[:3])) / 10
