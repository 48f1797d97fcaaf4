"""The contest's JSON messages, byte for byte."""

from __future__ import annotations

import json
import time
from collections.abc import Iterable, Sequence
from typing import Any

from turnkit.games.spe_ed.rules import ACTIONS, Board, Player

# The server names everyone in the last state. These are not all ASCII, because its names are not.
PSEUDONYMS = (
    "Amsel-Brücke-Kompass",
    "Biber-Laterne-Würfel",
    "Dachs-Fahrplan-Kreide",
    "Eule-Gießkanne-Segel",
    "Fuchs-Mühle-Trommel",
    "Igel-Leuchtturm-Zirkel",
)

FINAL_ENDING = b',"running":false}\n'

_USUAL_ANSWERS = {
    f'{{"action":{space}"{action}"}}\n'.encode(): action for action in ACTIONS for space in ("", " ")
}


class BadAnswer(Exception):
    """A message that puts its sender out."""


class Undecodable(BadAnswer):
    """A bad answer after which the server no longer reads the sender's socket."""


class _Members(list[tuple[str, Any]]):
    """A JSON object with its repeated keys."""


def read_action(message: bytes) -> str:
    """Decode as Go does: the key in any letter case, the last repeat winning, and null changing nothing."""
    if action := _USUAL_ANSWERS.get(message):
        return action
    text = message.decode(errors="replace")
    shown = repr(text.strip()[:80])
    try:
        answer = json.loads(text, object_pairs_hook=_Members, parse_int=float, parse_constant=_refuse)
    except (ValueError, RecursionError):
        raise Undecodable(f"the answer {shown} is not JSON") from None
    if answer is not None and not isinstance(answer, _Members):
        raise Undecodable(f"the answer {shown} is not a JSON object")
    given = [value for key, value in answer or () if key.lower() == "action" and value is not None]
    if not all(isinstance(value, str) for value in given):
        raise Undecodable(f"the action in {shown} is not a string")
    if not given:
        raise BadAnswer(f"the answer {shown} has no action")
    if given[-1] not in ACTIONS:
        raise BadAnswer(f"the action {given[-1][:40]!r} is not one of {', '.join(ACTIONS)}")
    return str(given[-1])


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not JSON")


def whole_seconds(moment_s: float) -> str:
    """The server's form of a time, with the fraction cut off."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment_s))


def with_milliseconds(moment_s: float) -> str:
    return f"{whole_seconds(moment_s)[:-1]}.{int(moment_s % 1 * 1000):03}Z"


def clock_message(now_s: float) -> str:
    return f'{{"time":"{whole_seconds(now_s)}","milliseconds":{int(now_s % 1 * 1000)}}}'


class StateWriter:
    """Writes state messages. A round changes few rows, so each row's text is kept until it changes."""

    def __init__(self, board: Board) -> None:
        self.names: Sequence[str] = PSEUDONYMS
        self._board = board
        self._rows = [b""] * board.height
        self._stale_rows = set(range(board.height))
        self._shared = b""

    def note_round(self, changed_rows: Iterable[int]) -> None:
        self._stale_rows.update(changed_rows)
        self._shared = b""

    def running(self, seat: int, deadline: str) -> bytes:
        return b'%b%d,"running":true,"deadline":"%b"}\n' % (self.shared_part(), seat + 1, deadline.encode())

    def final(self, seat: int) -> bytes:
        return b"%b%d%b" % (self._up_to_you(self.names), seat + 1, FINAL_ENDING)

    def shared_part(self) -> bytes:
        """What every seat's message starts with in this round."""
        self._shared = self._shared or self._up_to_you(None)
        return self._shared

    def _up_to_you(self, names: Sequence[str] | None) -> bytes:
        board = self._board
        for y in self._stale_rows:
            self._rows[y] = repr(board.cells[y]).encode().translate(None, b" ")
        self._stale_rows.clear()
        players = ",".join(
            _player_text(seat, player, names[seat] if names else None)
            for seat, player in enumerate(board.players)
        )
        parts = (board.width, board.height, b",".join(self._rows), players.encode())
        return b'{"width":%d,"height":%d,"cells":[%b],"players":{%b},"you":' % parts


def _player_text(seat: int, player: Player, name: str | None) -> str:
    named = "" if name is None else f',"name":{json.dumps(name, ensure_ascii=False)}'
    return (
        f'"{seat + 1}":{{"x":{player.x},"y":{player.y},"direction":"{player.direction}",'
        f'"speed":{player.speed},"active":{"true" if player.active else "false"}{named}}}'
    )
