"""The `random` opponent: any free cell, all equally likely."""

import random

from battle_base import read_ckbd, save_decision
from turnbots.gomoku.protocol import free_cells


def play_games(step: int, rival_x: int, rival_y: int) -> None:
    save_decision(*random.choice(free_cells(read_ckbd(step - 1))))
