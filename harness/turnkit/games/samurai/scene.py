"""SamurAI 3x3 for the viewer. A cell holds its owner, and a bit for each side that sees it."""

from __future__ import annotations

from typing import Any

from turnkit.games.samurai.comments import TIMED_OUT
from turnkit.games.samurai.messages import squares_in_view
from turnkit.games.samurai.referee import SamuraiReferee
from turnkit.games.samurai.rules import (
    HIDE,
    IDS,
    MOVE,
    NAMES,
    SIZE,
    Samurai,
    Square,
    actor_of,
    step,
    struck_squares,
)
from turnkit.viewer.scene import Event, Scene, Shot

_SEEN_BY_A, _SEEN_BY_B = 16, 32
_UNREADY = "it did not acknowledge the game's first message"
_NO_REPLY = f'"{TIMED_OUT}", as the manager calls any late, missing or unreadable reply'


class SamuraiScene(Scene[SamuraiReferee]):
    measure = "Squares"

    def __init__(self, referee: SamuraiReferee) -> None:
        super().__init__(referee)
        self._before = referee.position.samurai.copy()

    def shoot(self) -> Shot:
        position, turn = self.referee.position, self.referee.turn
        views = squares_in_view(position, 0), squares_in_view(position, 1)
        cells = [
            owner + _SEEN_BY_A * by_a + _SEEN_BY_B * by_b
            for owner, by_a, by_b in zip(position.owners, *views, strict=True)
        ]
        pieces = {
            "samurai": [
                [*each.square, each.status, each.recovery(max(turn, 0))] for each in position.samurai
            ],
            "actor": None if turn < 0 or self.referee.over else actor_of(turn),
            "struck": self._struck(),
        }
        states = [_state(each, max(turn, 0)) for each in position.samurai]
        events = self._events()
        self._before = position.samurai.copy()
        rows = [cells[y * SIZE : (y + 1) * SIZE] for y in range(SIZE)]
        return Shot(rows, pieces, position.points(), states, events)

    def backdrop(self) -> Any:
        return {"homes": self.referee.position.homes}

    def _struck(self) -> list[Square]:
        """The squares of the last turn's occupation. A turn's budget allows only one."""
        actor = actor_of(self.referee.turn - 1)
        square = self._before[actor].square
        for code in self.referee.done or ():
            if code < MOVE:
                return list(struck_squares(actor % 3, square, code, self.referee.position.homes))
            if code < HIDE:
                square = step(square, code)
        return []

    def _events(self) -> list[Event]:
        events = []
        for seat, before, now in zip(IDS, self._before, self.referee.position.samurai, strict=True):
            if now.disqualified and not before.disqualified:
                reason = _UNREADY if self.referee.turn == 0 else _NO_REPLY
                events.append(Event(seat, f"was disqualified: {reason}", death=True))
            elif now.recovered_at > before.recovered_at:
                attacker = NAMES[actor_of(self.referee.turn - 1)]
                events.append(Event(seat, f"was injured by {attacker}", death=True))
        return events


def _state(samurai: Samurai, turn: int) -> str:
    if samurai.disqualified:
        return "disqualified"
    if samurai.recovery(turn):
        return f"injured, {samurai.recovery(turn)} to go"
    return "hidden" if samurai.hidden else ""


SCENE = SamuraiScene
