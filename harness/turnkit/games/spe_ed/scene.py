"""spe_ed for the viewer. A cell holds its owner and the way it was entered, so that trails join up."""

from __future__ import annotations

from typing import Any

from turnkit.games.spe_ed.referee import SpeEdReferee
from turnkit.games.spe_ed.rules import COLLISION, STEPS, Cell
from turnkit.viewer.scene import Event, Scene, Shot

_COLLIDED = 7
_OWNER_BITS = 3
_WAYS = {direction: way for way, direction in enumerate(STEPS, start=1)}


class SpeEdScene(Scene[SpeEdReferee]):
    measure = "Cells covered"
    turn_word = "Round"

    def __init__(self, referee: SpeEdReferee) -> None:
        super().__init__(referee)
        board = referee.board
        self._grid = [[_COLLIDED if cell == COLLISION else cell for cell in row] for row in board.cells]
        self._covered = [
            sum(row.count(seat + 1) for row in board.cells) for seat in range(referee.seat_count)
        ]
        self._heads = [(player.x, player.y) for player in board.players]
        self._jumps: list[list[int]] = []

    def shoot(self) -> Shot:
        board = self.referee.board
        for seat, marked in board.marked.items():
            self._extend_trail(seat, marked)
        self._heads = [(player.x, player.y) for player in board.players]
        return Shot(
            self._grid,
            [[each.x, each.y, _WAYS[each.direction], int(each.active)] for each in board.players],
            self._covered,
            [f"speed {each.speed}" if each.active else "out" for each in board.players],
            [
                Event(seat, each.exit_reason, death=True)
                for seat, each in enumerate(board.players)
                if each.exit_round == board.rounds_played
            ],
        )

    def backdrop(self) -> Any:
        """A jump is its round, its seat, the cell that it left and the cell where it landed."""
        return {"jumps": self._jumps}

    def _extend_trail(self, seat: int, marked: list[Cell]) -> None:
        board = self.referee.board
        way = _WAYS[board.players[seat].direction]
        last_x, last_y = self._heads[seat]
        for x, y in marked:
            joined = abs(x - last_x) + abs(y - last_y) == 1
            if not joined:
                self._jumps.append([board.rounds_played, seat, last_x, last_y, x, y])
            owner = _COLLIDED if board.cells[y][x] == COLLISION else seat + 1
            self._grid[y][x] = owner | way * joined << _OWNER_BITS
            last_x, last_y = x, y
        self._covered[seat] += len(marked)


SCENE = SpeEdScene
