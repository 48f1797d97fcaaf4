"""The bot as fitting plays it: every seat of game after game in one process, with no clock, trying out plans.

It needs only the standard library, so that PyPy can run it. A request is a line "VERB SEAT BYTES" and that
many bytes. A turn is answered by a line of codes, a line with a count of floats, and the floats.
"""

from __future__ import annotations

import json
import random
import sys
from array import array
from collections.abc import Iterator
from math import exp

from turnbots.common import clock
from turnbots.samurai.engine.board import Board
from turnbots.samurai.engine.bot import Bot, Candidate
from turnbots.samurai.engine.model import Model
from turnbots.samurai.protocol import Opening, Snapshot

CHOICES = 10
# In squares of lead: a plan that scores this much less is tried e times less often.
TEMPERATURE = 3.5

_boards: dict[int, Board] = {}


def lines_of(message: bytes) -> Iterator[bytes]:
    return (line for line in message.splitlines() if not line.startswith(b"#"))


def read_snapshot(message: bytes, board: Board) -> Snapshot:
    lines = lines_of(message)
    return Snapshot(int(next(lines)), lines, board.height)


def board_for(opening: Opening) -> Board:
    if opening.side not in _boards:
        _boards[opening.side] = Board(opening.width, opening.height, opening.homes, opening.side)
    return _boards[opening.side]


class Explorer(Bot):
    """After a turn, `notes` holds: the plan's square, hidden and strike; the context; the plan's inputs; and,
    if it was drawn by lot, each choice's chance and inputs."""

    def __init__(self, opening: Opening, model: Model, explore_share: float) -> None:
        super().__init__(opening, model, board_for(opening))
        self._explore_share = explore_share
        self.notes: list[float] = []

    def choose(self, shortlist: list[Candidate], context: list[float]) -> Candidate:
        lottery: list[float] = []
        if len(shortlist) >= CHOICES and random.random() < self._explore_share:
            choices = sorted(shortlist, key=lambda candidate: -candidate.score)[:CHOICES]
            odds = [exp((choice.score - choices[0].score) / TEMPERATURE) for choice in choices]
            chosen = random.choices(choices, odds)[0]
            for index, choice in enumerate(choices):
                lottery += [odds[index] / sum(odds), *choice.inputs]
        else:
            chosen = super().choose(shortlist, context)
        plan = chosen.plan
        self.notes = [float(plan.square), float(plan.hidden), float(plan.strike)]
        self.notes += context + chosen.inputs + lottery
        return chosen


def serve() -> None:
    clock.TURN_LIMIT_MS = 10**9
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    bots: dict[bytes, Explorer] = {}
    for request in requests:
        verb, seat, length = request.split()
        body = requests.read(int(length))
        if verb == b"start":
            weights, explore_share, seed, message = json.loads(body)
            random.seed(seed)
            bots[seat] = Explorer(Opening(lines_of(message.encode())), Model(weights), explore_share)
            continue
        bot = bots[seat]
        bot.notes = []
        codes = bot(read_snapshot(body, bot.beliefs.board))
        replies.write(f"{' '.join(map(str, codes))}\n{len(bot.notes)}\n".encode())
        replies.write(array("f", bot.notes).tobytes())
        replies.flush()


if __name__ == "__main__":
    serve()
