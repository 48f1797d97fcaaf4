"""The lines between the referee and a bot's process. docs/judges/gomoku.md describes them."""

from __future__ import annotations

import re

from turnkit.games.gomoku.rules import Cell, Position
from turnkit.judge.verdicts import Fault, Verdict

FORFEITS = tuple(verdict for verdict in Verdict if verdict not in (Verdict.OK, Verdict.JUDGE_ERROR))

_DIGITS = bytes.maketrans(bytes(range(4)), b"0123")
_DECISION = re.compile(rb"\s*(-?\d{1,20})[ \t]+(-?\d{1,20})\s*")
_HOST_FAULT = re.compile(rf"fault ({'|'.join(FORFEITS)}) (.*)".encode())
_SHOWN_BYTES = 60
_DETAIL_BYTES = 1000


def move_words(x: int, y: int) -> bytes:
    return b" %d %d" % (x, y)


def request_line(position: Position, limit_ms: float, history: bytes) -> bytes:
    """`history` is the `move_words` of every move so far."""
    rival_x, rival_y = position.moves[-1] if position.moves else (-1, -1)
    board = b"".join(position.board).translate(_DIGITS)
    return b"%d %d %d %d %b%b\n" % (position.step, rival_x, rival_y, limit_ms, board, history)


def read_reply(line: bytes) -> Cell | Fault:
    if decision := _DECISION.fullmatch(line):
        return int(decision[1]), int(decision[2])
    if fault := _HOST_FAULT.match(line):
        return Fault(Verdict(fault[1].decode()), fault[2][:_DETAIL_BYTES].decode(errors="replace").strip())
    shown = line[:_SHOWN_BYTES].decode(errors="replace").rstrip("\r\n")
    return Fault(Verdict.PROTOCOL, f"expected two whole numbers, not {shown!r}")
