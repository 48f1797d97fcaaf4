"""Plays any action that survives this round."""

import random

from turnbots.spe_ed.client import play
from turnbots.spe_ed.moves import safe_moves
from turnbots.spe_ed.protocol import State


def choose(state: State) -> str:
    return random.choice(list(safe_moves(state, state.me)) or ["change_nothing"])


if __name__ == "__main__":
    play(choose)
