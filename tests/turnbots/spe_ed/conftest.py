import random

import pytest

from turnbots.common.clock import Deadline
from turnbots.spe_ed.engine import budget
from turnbots.spe_ed.protocol import State
from turnkit.games.spe_ed.rules import COLLISION, FREE, Board, Player
from turnkit.games.spe_ed.wire import StateWriter

ARROWS = {"^": "up", ">": "right", "v": "down", "<": "left"}


@pytest.fixture
def work(monkeypatch):
    """Makes deadlines on a clock that moves 1 ms each time it is read, so load changes nothing."""
    ticks = iter(range(10**12))

    def now_s():
        return next(ticks) / 1000

    monkeypatch.setattr("turnbots.common.clock.perf_counter", now_s)
    monkeypatch.setattr(budget, "perf_counter", now_s)
    random.seed(1)
    return lambda readings: Deadline(now_s(), readings)


@pytest.fixture
def drawn():
    """A referee's board from rows of `.`, `#` and arrows. Seats are in reading order."""

    def board(picture, speeds=(), next_round=1):
        rows = picture.split()
        cells = [[COLLISION if mark == "#" else FREE for mark in row] for row in rows]
        players = [
            Player(x, y, ARROWS[mark])
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark in ARROWS
        ]
        for player, speed in zip(players, speeds, strict=False):
            player.speed = speed
        made = Board(cells, players)
        made.rounds_played = next_round - 1
        return made

    return board


@pytest.fixture
def seen():
    """What a seat is told about a board."""

    def state(board, seat=0):
        told = State(StateWriter(board).running(seat, ""))
        told.round = board.rounds_played + 1
        return told

    return state
