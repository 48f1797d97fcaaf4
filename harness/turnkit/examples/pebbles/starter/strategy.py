"""Chooses the move: as many as allowed. There is a better way."""

from turnbots.common import overlay

MOST = 3


def choose(pile: int) -> int:
    overlay.note(f"{pile} to choose from")
    return min(MOST, pile)
