"""Stays slow, keeps out of opponents' reach, and heads for the most free cells nearby."""

import random

from turnbots.spe_ed.client import play
from turnbots.spe_ed.moves import safe_moves
from turnbots.spe_ed.protocol import State

SIGHT_STEPS = 12  # how far it looks for free cells; 4 to 40
SPEED_COST_CELLS = 40  # the room that a step of extra speed must gain
CONTESTED_SHARE = 0.25  # what room is worth when an opponent could cross the move

_FREE_DIGITS = b"1" + b"0" * 255


def choose(state: State) -> str:
    moves = safe_moves(state, state.me)
    if not moves:
        return "change_nothing"
    contested = {
        cell
        for opponent in state.opponents
        for marked in safe_moves(state, opponent).values()
        for cell in marked
    }
    free = int(state.cells.translate(_FREE_DIGITS)[::-1], 2)  # bit `y * width + x` is a free cell
    first_column = ((1 << state.width * state.height) - 1) // ((1 << state.width) - 1)

    def merit(action: str) -> float:
        marked = moves[action]
        room = _room(free & ~sum(1 << cell for cell in marked), 1 << marked[-1], state.width, first_column)
        share = 1 if contested.isdisjoint(marked) else CONTESTED_SHARE
        faster = (action == "speed_up") - (action == "slow_down")
        return (room - SPEED_COST_CELLS * faster) * share + random.random() if room else -1000

    return max(moves, key=merit)


def _room(free: int, head: int, width: int, first_column: int) -> int:
    """Count the free cells within sight. The column masks keep a step from wrapping to the next row."""
    entered_from_left, entered_from_right = free & ~first_column, free & ~(first_column << width - 1)
    seen = head
    for _ in range(SIGHT_STEPS):
        sideways = seen << 1 & entered_from_left | seen >> 1 & entered_from_right
        seen |= sideways | (seen << width | seen >> width) & free
    return bin(seen).count("1") - 1


if __name__ == "__main__":
    play(choose)
