"""Trap Gomoku for the viewer. The judge's x is the row, and its y the column."""

from __future__ import annotations

from typing import Any

from turnkit.games.gomoku.referee import GomokuReferee
from turnkit.games.gomoku.rules import TRAP
from turnkit.viewer.scene import Event, Scene, Shot


class GomokuScene(Scene[GomokuReferee]):
    measure = "Longest line"
    turn_word = "Step"

    def shoot(self) -> Shot:
        position, winner = self.referee.position, self.referee.winner
        line = position.longest_lines[winner] if winner is not None and position.over else []
        events = []
        if position.moves and self.referee.turn == position.step:
            x, y = position.moves[-1]
            if position.board[x][y] == TRAP:
                events.append(Event(1 - position.seat_to_move, f"lost its stone in the trap at {x},{y}"))
        pieces = {"steps": len(position.moves), "line": [(y, x) for x, y in line]}
        return Shot(position.board, pieces, position.longest, events=events)

    def backdrop(self) -> Any:
        return {"moves": [(y, x) for x, y in self.referee.position.moves]}


SCENE = GomokuScene
