"""How a player moves.

A `State` has `width`, `height`, `round` (from 1), `me`, the living `opponents`, and `cells`, in which
`cells[y * width + x]` is 0 where the board is free.
"""

from __future__ import annotations

from typing import Iterator, NamedTuple, Tuple

from turnbots.spe_ed.protocol import JUMP_EVERY_ROUNDS, MAX_SPEED, STEPS, Player, State

Cell = Tuple[int, int]  # (x, y) from the top left
# What each action adds to the direction, in quarter turns to the right, and to the speed.
ACTIONS = {
    "change_nothing": (0, 0),
    "turn_left": (-1, 0),
    "turn_right": (1, 0),
    "slow_down": (0, -1),
    "speed_up": (0, 1),
}


class Rider(NamedTuple):
    """A player, now or in an imagined future."""

    cell: Cell
    direction: int  # an index into STEPS
    speed: int
    round: int  # the one that it plays next
    trail: frozenset[Cell]  # what it has marked since the real state


def rider_of(state: State, player: Player) -> Rider:
    return Rider((player.x, player.y), player.direction, player.speed, state.round, frozenset())


def is_free(state: State, cell: Cell) -> bool:
    x, y = cell
    return 0 <= x < state.width and 0 <= y < state.height and not state.cells[y * state.width + x]


def moves(state: State, rider: Rider) -> Iterator[tuple[str, Rider]]:
    """Each action that the rider survives if nobody else moves, with the rider after it."""
    x, y = rider.cell
    for action, (turn, change) in ACTIONS.items():
        direction, speed = (rider.direction + turn) % 4, rider.speed + change
        if not 1 <= speed <= MAX_SPEED:
            continue
        dx, dy = STEPS[direction]
        marked = [(x + dx * step, y + dy * step) for step in range(1, speed + 1)]
        if rider.round % JUMP_EVERY_ROUNDS == 0:
            marked = [marked[0], marked[-1]]  # it jumps over whatever is between
        if all(is_free(state, cell) and cell not in rider.trail for cell in marked):
            yield action, Rider(marked[-1], direction, speed, rider.round + 1, rider.trail.union(marked))
