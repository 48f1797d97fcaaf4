"""The board, and what one round does to it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

FREE = 0
COLLISION = -1
SPEEDS = range(1, 11)
JUMP_EVERY_ROUNDS = 6
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
RIGHT_OF = {"up": "right", "right": "down", "down": "left", "left": "up"}
LEFT_OF = {after: before for before, after in RIGHT_OF.items()}
ACTIONS = ("change_nothing", "turn_left", "turn_right", "speed_up", "slow_down")
SPEED_CHANGES = {"speed_up": 1, "slow_down": -1}

Cell = tuple[int, int]


class Answer(NamedTuple):
    action: str | None
    """None if no answer was accepted."""
    dropped: bool = False
    """Put out after the action was accepted: it takes effect, but the player does not move."""


class Player:
    def __init__(self, x: int, y: int, direction: str) -> None:
        self.x, self.y, self.direction = x, y, direction
        """A player who left the board stands on the first cell outside it."""
        self.speed = 1
        self.active = True
        self.exit_round: int | None = None
        self.exit_reason = ""


class Board:
    """`cells[y][x]` is FREE, COLLISION or a player's id. The id is the seat plus 1."""

    def __init__(self, cells: list[list[int]], players: list[Player]) -> None:
        self.width, self.height = len(cells[0]), len(cells)
        self.cells = cells
        self.players = players
        self.rounds_played = 0
        self.marked: dict[int, list[Cell]] = {}
        """The cells that each seat marked in the last round."""
        for seat, player in enumerate(players):
            cells[player.y][player.x] = seat + 1

    def active_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.active]

    def play_round(self, answers: Mapping[int, Answer]) -> None:
        """`answers` has every active seat. Each step is finished for all players before the next."""
        self.rounds_played += 1
        for seat, answer in answers.items():
            self._apply(self.players[seat], answer)
        self.marked = {seat: self._move(seat) for seat in self.active_seats()}
        for seat, marked in self.marked.items():
            player = self.players[seat]
            if player.active and any(self.cells[y][x] == COLLISION for x, y in marked):
                self._put_out(player, "collided")

    def _apply(self, player: Player, answer: Answer) -> None:
        if answer.action is None:
            self._put_out(player, "gave no valid answer")
            return
        if answer.action == "turn_left":
            player.direction = LEFT_OF[player.direction]
        elif answer.action == "turn_right":
            player.direction = RIGHT_OF[player.direction]
        player.speed += SPEED_CHANGES.get(answer.action, 0)
        if answer.dropped:
            self._put_out(player, "was dropped after answering")
        elif player.speed not in SPEEDS:
            self._put_out(player, f"reached speed {player.speed}")

    def _move(self, seat: int) -> list[Cell]:
        """An obstacle does not stop a move. Only the edge does."""
        player = self.players[seat]
        dx, dy = STEPS[player.direction]
        jumps = self.rounds_played % JUMP_EVERY_ROUNDS == 0
        marked = []
        for step in range(1, player.speed + 1):
            player.x = x = player.x + dx
            player.y = y = player.y + dy
            if not (0 <= x < self.width and 0 <= y < self.height):
                self._put_out(player, "left the board")
                break
            if jumps and 1 < step < player.speed:
                continue
            self.cells[y][x] = seat + 1 if self.cells[y][x] == FREE else COLLISION
            marked.append((x, y))
        return marked

    def _put_out(self, player: Player, reason: str) -> None:
        player.active, player.exit_round, player.exit_reason = False, self.rounds_played, reason
