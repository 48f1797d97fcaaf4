"""Plays any legal move."""

import random

from turnbots.uttt.protocol import play

if __name__ == "__main__":
    play(lambda board, arrived_s: random.choice(board.moves()))
