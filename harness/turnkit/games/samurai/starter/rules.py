"""What a samurai can do in one turn."""

from __future__ import annotations

from typing import Iterator, NamedTuple

from protocol import Square

BUDGET, OCCUPY_COST, MOVE_COST = 7, 4, 2
# Action codes, for south, east, north and west. Hiding is 9 and showing 10, and each costs 1.
OCCUPATIONS = (1, 2, 3, 4)
MOVES = {5: (0, 1), 6: (1, 0), 7: (0, -1), 8: (-1, 0)}
# By weapon: the squares that an occupation to the south takes.
SHAPES = (
    ((0, 1), (0, 2), (0, 3), (0, 4)),
    ((0, 1), (0, 2), (1, 0), (1, 1), (2, 0)),
    ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, -1), (1, 0), (1, 1)),
)


class Plan(NamedTuple):
    actions: list[int]
    square: Square  # where it ends
    struck: list[Square]  # what it occupies; some may be off the field


def strike(weapon: int, square: Square, occupation: int) -> list[Square]:
    offsets = list(SHAPES[weapon])
    for _ in range(OCCUPATIONS.index(occupation)):
        offsets = [(dy, -dx) for dx, dy in offsets]  # a quarter turn
    return [(square[0] + dx, square[1] + dy) for dx, dy in offsets]


def plans(weapon: int, so_far: Plan, walkable: set[Square], budget: int = BUDGET) -> Iterator[Plan]:
    """Every way to go on from `so_far` with moves and an occupation, stopping included."""
    yield so_far
    actions, (x, y), struck = so_far
    if budget >= OCCUPY_COST:
        for code in OCCUPATIONS:
            longer = Plan([*actions, code], (x, y), strike(weapon, (x, y), code))
            yield from plans(weapon, longer, walkable, budget - OCCUPY_COST)
    if budget >= MOVE_COST:
        for code, (dx, dy) in MOVES.items():
            if (x + dx, y + dy) in walkable:
                longer = Plan([*actions, code], (x + dx, y + dy), struck)
                yield from plans(weapon, longer, walkable, budget - MOVE_COST)
