"""The `defensive` opponent: a one-move pattern scorer that favours spoiling the rival's lines."""

from battle_base import read_ckbd, save_decision
from turnbots.gomoku.protocol import own_stone
from turnbots.gomoku.scorer import best_cell

ATTACK = 2
DEFENCE = 3


def play_games(step: int, rival_x: int, rival_y: int) -> None:
    save_decision(*best_cell(read_ckbd(step - 1), own_stone(step), ATTACK, DEFENCE))
