"""Who owns each square: what is in view, and an estimate for the fog."""

from __future__ import annotations

from turnbots.samurai.engine.board import Board
from turnbots.samurai.protocol import FOG, NOBODY

# The chance that a square in the fog is taken between two of our turns, besides what the beliefs foresee.
FOG_DRIFT = 0.01


class Territory:
    """`owners` is as in a snapshot. `ours` and `theirs` are each square's chance of being that side's."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.owners = [NOBODY] * board.size
        self.ours = [0.0] * board.size
        self.theirs = [0.0] * board.size

    def observe(self, field: bytes, enemy_paint: list[float]) -> None:
        """`enemy_paint` is each square's chance of having been struck since the last look."""
        self.owners = list(field)
        ours, theirs = self.ours, self.theirs
        for square, owner in enumerate(self.owners):
            if owner == FOG:
                taken = min(0.9, enemy_paint[square] + FOG_DRIFT)
                ours[square] *= 1 - taken
                theirs[square] += (1 - theirs[square]) * taken
            else:
                ours[square] = 1.0 if owner < 3 else 0.0
                theirs[square] = 1.0 if 3 <= owner < 6 else 0.0
        for home in self._board.homes:
            theirs[home] = 0.0

    def paint(self, me: int, squares: list[int]) -> None:
        for square in squares:
            self.owners[square], self.ours[square], self.theirs[square] = me, 1.0, 0.0

    def gains(self, for_us: bool) -> list[float]:
        """By square: how far a side's lead grows if it takes the square."""
        held, opposed = (self.ours, self.theirs) if for_us else (self.theirs, self.ours)
        gains = [1 - held[square] + opposed[square] for square in range(self._board.size)]
        for home in self._board.homes:
            gains[home] = 0.0
        return gains
