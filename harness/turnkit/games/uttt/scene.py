"""Ultimate Tic-Tac-Toe for the viewer."""

from __future__ import annotations

from turnkit.games.uttt.referee import UtttReferee
from turnkit.viewer.scene import Event, Scene, Shot

_LEGAL = 3


class UtttScene(Scene[UtttReferee]):
    measure = "Small boards"
    turn_word = "Move"

    def shoot(self) -> Shot:
        referee = self.referee
        values = {
            **dict.fromkeys(referee.legal, _LEGAL),
            **{cell: seat + 1 for cell, seat in referee.cells.items()},
        }
        grid = [[values.get((row, column), 0) for column in range(9)] for row in range(9)]
        pieces = {
            "boards": [(column, row, seat) for (row, column), seat in referee.boards.items()],
            "last": referee.last[::-1],
            "line": [(column, row) for row, column in referee.winning_line],
        }
        winner = None if referee.forfeit else referee.boards.get((referee.last[0] // 3, referee.last[1] // 3))
        events = [] if winner is None else [Event(winner, "won a small board")]
        owners = list(referee.boards.values())
        return Shot(grid, pieces, [owners.count(0), owners.count(1)], events=events)


SCENE = UtttScene
