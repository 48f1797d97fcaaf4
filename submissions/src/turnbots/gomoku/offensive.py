"""The `offensive` opponent: a one-move pattern scorer that favours its own lines."""

from battle_base import read_ckbd, save_decision
from turnbots.gomoku.protocol import own_stone
from turnbots.gomoku.scorer import best_cell

ATTACK = 4
DEFENCE = 1


def play_games(step: int, rival_x: int, rival_y: int) -> None:
    save_decision(*best_cell(read_ckbd(step - 1), own_stone(step), ATTACK, DEFENCE))
