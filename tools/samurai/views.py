"""What the engine would be told of a position, with no process in between."""

from collections.abc import Iterator
from functools import cache

from turnbots.samurai.engine.board import Board
from turnbots.samurai.protocol import Opening, Snapshot
from turnkit.games.samurai.messages import game_message, turn_message
from turnkit.games.samurai.rules import SIZE, Position


def lines_of(message: bytes) -> Iterator[bytes]:
    return (line for line in message.splitlines() if not line.startswith(b"#"))


def opening_for(seat: int) -> Opening:
    return Opening(lines_of(game_message(seat, [0] * 6, [0] * 6)))


@cache
def board_for(side: int) -> Board:
    return Board(SIZE, SIZE, opening_for(3 * side).homes, side)


def snapshot_of(position: Position, turn: int) -> Snapshot:
    lines = lines_of(turn_message(position, turn))
    return Snapshot(int(next(lines)), lines, SIZE)
