"""The end of a game without five: the longer unbroken line wins, so three against four is a loss."""

from __future__ import annotations

from turnbots.gomoku.engine.grid import CELLS, FREE, LINES

# How much more a stretch counts for each stone that it lacks fewer.
_URGENCY = 6


def _stretches(board: bytes, side: int, length: int) -> list[list[int]]:
    """The free cells of every stretch of this length that `side` could still fill."""
    usable = bytes([FREE, side + 1])
    found = []
    for line in LINES:
        contents = board[line.start : line.stop : line.step]
        for start in range(len(line) - length + 1):
            if not contents[start : start + length].translate(None, usable):
                found.append([cell for cell in line[start : start + length] if board[cell] == FREE])
    return found


def longest_line(board: bytes, side: int) -> int:
    lines = b"\0".join(board[line.start : line.stop : line.step] for line in LINES)
    length = 0
    while bytes([side + 1]) * (length + 1) in lines:
        length += 1
    return length


def five_is_possible(board: bytes) -> bool:
    return any(_stretches(board, side, 5) for side in (0, 1))


def tiebreak_move(board: bytes, side: int) -> int | None:
    """The move that does most to lengthen our longest line or hold down the rival's, if any does."""
    worth = [0] * CELLS
    for owner, weight in (side, 3), (1 - side, 2):
        for length in range(longest_line(board, owner) + 1, 5):
            for gaps in _stretches(board, owner, length):
                for cell in gaps:
                    worth[cell] += weight * length * _URGENCY ** (4 - len(gaps))
    return worth.index(max(worth)) if any(worth) else None
