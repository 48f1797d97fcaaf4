"""Reads Gomocup's .psq records."""

from __future__ import annotations

import re

from turnkit.games.gomoku.referee import AWARDS, GomokuReferee
from turnkit.games.gomoku.rules import MOST_STEPS, SIZE
from turnkit.games.gomoku.setups import make_setup
from turnkit.judge.logs import Entry, Log, LogFile
from turnkit.judge.referee import RuleError

_HEADER = re.compile(r"piskvorky\s+(\d{1,9})\s*x\s*(\d{1,9})\s*,[^,]*(?:,\s*(\d))?.*", re.I | re.A)
_MOVE = re.compile(r"(-?\d{1,8})\s*,\s*(-?\d{1,8})\s*,\s*-?\d+", re.A)
_LIKE_A_MOVE = re.compile(r"-?\d+\s*[,;\s]\s*-?\d|[\d\s,]*,[\d\s,]*$")
_RESULT = re.compile(r"([012])\s*,")  # a draw, a win of the first to move, or of the second
_NUMBER = re.compile(r"-?\d*(,.*)?")


def read_psq(file: LogFile) -> Log | None:
    if file.head[:9].lower() != "piskvorky":
        return None
    lines = file.lines()
    number, text = next(lines)
    header = _HEADER.fullmatch(text)
    if header is None:
        raise file.error(number, "expected a first line such as 'Piskvorky 15x15, 11:11, 0'")
    if (int(header[1]), int(header[2])) != (SIZE, SIZE):
        raise file.error(number, f"this game is on {header[1]}x{header[2]}; Trap Gomoku's board is 15x15")
    entries: list[Entry] = []
    trailer: list[tuple[int, str]] = []
    for number, text in lines:
        move = _MOVE.fullmatch(text)
        if move and not trailer:
            # Column and row, from one.
            entries.append(Entry(number, {len(entries) % 2: f"{int(move[2]) - 1},{int(move[1]) - 1}"}))
        elif move or (not trailer and _LIKE_A_MOVE.match(text) and not file.is_cut_at(number)):
            number, text = trailer[0] if trailer else (number, text)
            raise file.error(number, f"expected a move as column,row,milliseconds, not {text[:40]!r}")
        else:
            trailer.append((number, text))
        if len(entries) > MOST_STEPS or len(trailer) == 4:  # the rest cannot change the result
            break
    if len(trailer) == 4 and trailer[2][1] == "-1" and (result := _RESULT.match(trailer[3][1])):
        entries += _unless_over(entries, trailer[3][0], list(AWARDS)[int(result[1])])
    names = [text for _, text in trailer[:2] if not _NUMBER.fullmatch(text)]
    if len(names) == 2 and header[3] == "1":  # the second player started
        names.reverse()
    return Log("gomoku", "Gomocup .psq", make_setup([], []), entries, names if len(names) == 2 else ())


def _unless_over(entries: list[Entry], line: int, award: str) -> list[Entry]:
    referee = GomokuReferee(make_setup([], []))
    try:
        for entry in entries:
            referee.play(entry.moves or {})
    except RuleError:  # the replay will name it
        return []
    return [] if referee.over else [Entry(line, {len(entries) % 2: award})]
