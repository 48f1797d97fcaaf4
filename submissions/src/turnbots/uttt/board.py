"""The position. A cell is one number: 9 times its small board, plus its place in that board."""

from __future__ import annotations

LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)  # an octal digit is a row of three
FULL = 0o777
HAS_LINE = [any(mask & line == line for line in LINES) for mask in range(FULL + 1)]
FREE_PLACES = [[place for place in range(9) if not mask >> place & 1] for mask in range(FULL + 1)]


def cell_at(row: int, column: int) -> int:
    return 9 * (row // 3 * 3 + column // 3) + row % 3 * 3 + column % 3


def row_and_column(cell: int) -> tuple[int, int]:
    board, place = divmod(cell, 9)
    return board // 3 * 3 + place // 3, board % 3 * 3 + place % 3


class Board:
    """Side 0 moves first. Each set of nine places, or of nine small boards, is a bit mask."""

    def __init__(self) -> None:
        self.marks = [[0] * 9, [0] * 9]  # by side and small board
        self.won = [0, 0]
        self.closed = 0  # won or full
        self.side = 0
        self.sent_to = -1

    def copy(self) -> Board:
        twin = Board()
        twin.marks, twin.won = [self.marks[0][:], self.marks[1][:]], self.won[:]
        twin.closed, twin.side, twin.sent_to = self.closed, self.side, self.sent_to
        return twin

    def moves(self) -> list[int]:
        """Empty once the game is over."""
        if HAS_LINE[self.won[1 - self.side]]:
            return []
        is_free = self.sent_to < 0 or self.closed >> self.sent_to & 1
        boards = FREE_PLACES[self.closed] if is_free else [self.sent_to]
        first, second = self.marks
        return [9 * board + place for board in boards for place in FREE_PLACES[first[board] | second[board]]]

    def play(self, cell: int) -> None:
        board, place = divmod(cell, 9)
        own = self.marks[self.side]
        own[board] |= 1 << place
        if HAS_LINE[own[board]]:
            self.won[self.side] |= 1 << board
        if HAS_LINE[own[board]] or own[board] | self.marks[1 - self.side][board] == FULL:
            self.closed |= 1 << board
        self.side, self.sent_to = 1 - self.side, place

    def lead(self, side: int) -> int:
        """As the judge scores it: 10 for three small boards in a line, or else 1 for each."""
        own, other = (
            10 if HAS_LINE[mask] else bin(mask).count("1") for mask in (self.won[side], self.won[1 - side])
        )
        return own - other
