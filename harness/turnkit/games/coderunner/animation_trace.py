"""The records of an animation trace, after its opening message.

Frames between snapshots and the fading of bricks only interpolate, so they are read but not compared.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from turnkit.games.coderunner.facts import FAILED, describe_event
from turnkit.games.coderunner.grid import ROWS
from turnkit.games.coderunner.log_lines import LogLines
from turnkit.games.coderunner.world import EventKind
from turnkit.judge.logs import Entry

_POSITION_SCALE = 100

# The judge writes decimals in the locale that the first line names, which may use a comma.
_DECIMAL = r"([0-9]{1,9}(?:[.,][0-9]{1,20})?)"
_RECORD = re.compile(rf"([A-Za-z]+)\s+{_DECIMAL}(?:\s.*)?")
_EVENT = re.compile(
    rf"\S+\s+\S+\s+(?:(-1|0|1)\s+)?{_DECIMAL}\s+{_DECIMAL}(?:\s+(?:true|false))?", re.IGNORECASE
)
_SEATS = {None: (), "0": (0,), "1": (1,), "-1": (0, 1)}
_EVENT_KINDS: dict[str, EventKind] = {
    "ongoldcollected": "gold_taken",
    "ongoldrespawned": "gold_returned",
    "onenemykilled": "enemy_crushed",
    "onenemyrespawned": "enemy_revived",
    "onrunnerkilledbyenemy": "runner_caught",
    "onrunnerkilledbybrick": "runner_crushed",
    "onrunnerrespawned": "runner_revived",
}


def trace_entries(lines: LogLines) -> Iterator[Entry]:
    events: list[str] = []
    first_event_line = 0
    while lines.next() and not lines.at_end_marker():
        keyword, time = lines.match(_RECORD, "a record's keyword and time, or `end`").groups()
        keyword = keyword.lower()
        if keyword == "step":
            for _ in range(ROWS + 2 + lines.enemy_count):
                if lines.next()[0] not in ".=Hh*-0123456789":
                    raise lines.unexpected("a grid row or a position")
        elif keyword == "snapshot":
            header_line = lines.number
            yield Entry(header_line, None, {"next_turn": _value(time)})
            yield from lines.state(_POSITION_SCALE)
            yield Entry(first_event_line if events else header_line, None, {"events": sorted(events)})
            events = []
        elif keyword == "runnermovereport":
            yield lines.runner_moves()
        elif keyword == "enemymovereport":
            yield Entry(lines.number, None, {"enemy_moves": _enemy_moves(lines)})
        elif keyword in _EVENT_KINDS:
            if not events:
                first_event_line = lines.number
            player, row, column = lines.match(_EVENT, "an event's time, player, row and column").groups()
            position = int(_value(row)), int(_value(column))
            events.append(describe_event(_EVENT_KINDS[keyword], _SEATS[player], position))
        elif keyword != "onbrickstatechanged":
            raise lines.unexpected("a record of an animation trace")


def _enemy_moves(lines: LogLines) -> list[str]:
    reports = [(lines.command(), lines.flag()) for _ in range(lines.enemy_count)]
    return [command if succeeded else FAILED for command, succeeded in reports]


def _value(decimal: str) -> float:
    value = float(decimal.replace(",", "."))
    return int(value) if value.is_integer() else value
