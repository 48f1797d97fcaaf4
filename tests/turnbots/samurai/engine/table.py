"""Positions and games for the engine's tests, on the referee's rules."""

import random

from tools.samurai.views import board_for, opening_for
from turnbots.samurai.engine.bot import Bot
from turnbots.samurai.engine.model import Model
from turnbots.samurai.engine.weights import WEIGHTS
from turnkit.games.samurai.rules import HOMES, NOBODY, SIZE, Position, Samurai

MODEL = Model(WEIGHTS)


BOARDS = [board_for(side) for side in range(2)]


def bot_for(seat):
    return Bot(opening_for(seat), MODEL, BOARDS[seat // 3])


def crowded_position(seed):
    """All six close together beside a home, on squares of every colour."""
    lots = random.Random(seed)
    owners = bytearray(lots.choices([*range(6), NOBODY], k=SIZE * SIZE))
    for x, y in HOMES:
        owners[y * SIZE + x] = NOBODY
    position = Position(owners, [])
    home_x, home_y = lots.choice([*HOMES, (7, 7)])
    near = [(x, y) for x in range(SIZE) for y in range(SIZE) if abs(x - home_x) + abs(y - home_y) <= 3]
    while (seat := len(position.samurai)) < 6:
        square = lots.choice(near)
        hidden = position.owner(square) // 3 == seat // 3 and lots.random() < 0.7
        filled = any(other.square == square and not other.hidden for other in position.samurai)
        if (square not in HOMES or square == HOMES[seat]) and (hidden or not filled):
            position.samurai.append(Samurai(square, hidden))
    return position
