"""A saved position with the moves that are acceptable or forbidden. docs/debugging.md has the format."""

from __future__ import annotations

import copy
import json
import os
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from turnkit import shapes
from turnkit.errors import InputError
from turnkit.files import make_folder_for, write_file
from turnkit.judge.game import named_game
from turnkit.judge.logs import LogFile
from turnkit.judge.record_file import SCENARIO_FORMAT as FORMAT
from turnkit.judge.record_file import SCENARIO_VERSION as VERSION
from turnkit.judge.referee import Moves, Referee, RuleError, Setup
from turnkit.rerun.feed import question
from turnkit.rerun.positions import position_before, seat_number

_KINDS = {
    "game": str,
    "note": str,
    "seat": int,
    "seed": int,
    "accept": list,
    "forbid": list,
    "setup": dict,
    "moves": list,
}


class Scenario(NamedTuple):
    game: str
    note: str
    seat: int
    seed: int
    accept: list[str]
    """If there are any, the move must be one of them."""
    forbid: list[str]
    setup: Setup
    moves: list[Moves]
    """Every turn as it was played. The last is the one that the bot must decide."""


class _Flaw(Exception):
    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def save_scenario(
    log: str | os.PathLike[str] | LogFile,
    path: str | os.PathLike[str],
    seat: int | str,
    turn: int,
    *,
    accept: Sequence[str] = (),
    forbid: Sequence[str] = (),
    note: str = "",
) -> Scenario:
    """Save a turn of a log. With neither `accept` nor `forbid`, the move that was played is forbidden."""
    if os.path.lexists(path):
        raise InputError("it exists already; edit it, or choose another name", path)
    file = log if isinstance(log, LogFile) else LogFile.open(log)
    replayer, earlier, entry = position_before(file, turn)
    number, moves = seat_number(replayer, seat), [each.moves or {} for each in earlier]
    if entry is None and not (accept or forbid):
        raise file.error(None, f"the log has no move on turn {turn} to forbid: give --accept or --forbid")
    played = (entry.moves or {}) if entry else {number: (*accept, *forbid)[0]}
    if number not in played:
        raise file.error(None, f"seat {seat} has no move on turn {turn}")
    forbid = forbid if accept or forbid else [played[number]]
    typed = Scenario(
        *(replayer.game.name, note, number, replayer.log.seed or 0),
        *(
            list(accept),
            list(forbid),
            replayer.referee.stored_setup(replayer.log.setup),
            [*moves, played],
        ),
    )
    try:
        scenario = _checked(typed)
    except _Flaw as flaw:
        raise InputError(str(flaw)) from None
    if entry is None:  # as the referee spells it, so that the scenario replays
        played[number] = (*scenario.accept, *scenario.forbid)[0]
    fields = {"format": FORMAT, "version": VERSION, **scenario._asdict()}
    lines = [f'  "{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in fields.items()]
    make_folder_for(path)
    write_file(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())
    return scenario


def load_scenario(path: str | os.PathLike[str]) -> Scenario:
    file = LogFile.open(path)
    fields, _ = file.json_at(0) or (None, 0)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise file.error(1, "not a whole scenario; `turnkit replay LOG --scenario FILE` writes one")
    try:
        return _checked(_parsed(fields))
    except _Flaw as flaw:
        raise file.error(file.line_at(max(0, file.text.find(f'"{flaw.key}"'))), str(flaw)) from None


def _parsed(fields: dict[str, Any]) -> Scenario:
    if fields.get("version") != VERSION:
        raise _Flaw(
            "version", f"format version {fields.get('version')!r}: this turnkit reads the number {VERSION}"
        )
    for key in fields.keys() - {"format", "version", *_KINDS}:
        raise _Flaw(key, f"unknown key {key!r}; the keys are {', '.join(_KINDS)}")
    try:
        fields = shapes.fields({"note": "", "seed": 0, "accept": [], "forbid": [], **fields}, _KINDS)
        fields["moves"] = [{int(seat): str(move) for seat, move in turn.items()} for turn in fields["moves"]]
    except shapes.ShapeError as error:
        raise _Flaw(error.key, str(error)) from None
    except (AttributeError, ValueError):
        raise _Flaw("moves", "each turn must be an object of moves by seat number") from None
    return Scenario(**fields)


def _checked(scenario: Scenario) -> Scenario:
    """With its moves spelled as the referee does. A move that no bot could make would test nothing."""
    key = "game"
    try:
        game, key = named_game(scenario.game, scenario.setup), "setup"
        referee, key = game.referee(scenario.setup), "moves"
        for moves in scenario.moves[:-1]:
            referee.play(moves)
    except (InputError, RuleError) as error:
        raise _Flaw(key, str(error)) from None
    limits = [game.limits] * referee.seat_count
    if not scenario.moves or referee.over or question(referee, scenario.seat, limits) is None:
        raise _Flaw("seat", f"seat {scenario.seat} is not asked for a move on the last turn")
    accept, forbid = (
        [_spelled(key, move, referee, scenario) for move in moves]
        for key, moves in (("accept", scenario.accept), ("forbid", scenario.forbid))
    )
    if not accept and not forbid:
        raise _Flaw("accept", "it neither accepts nor forbids a move, so it tests nothing")
    for move in set(accept) & set(forbid):
        raise _Flaw("forbid", f"{move} is both accepted and forbidden")
    return scenario._replace(accept=accept, forbid=forbid)


def _spelled(key: str, typed: object, referee: Referee, scenario: Scenario) -> str:
    tidy = re.sub(" ?, ?", ",", " ".join(str(typed).split())) if referee.TIDIES_MOVES else str(typed)
    refusals = []
    for move in dict.fromkeys((tidy, tidy.lower(), tidy.upper())):
        try:
            copy.deepcopy(referee).play({**scenario.moves[-1], scenario.seat: move})
        except RuleError as error:
            refusals.append(error)
        else:
            return move
    played = scenario.moves[-1].get(scenario.seat)
    raise _Flaw(key, f"cannot {key} {tidy!r}: {refusals[0]}. The move that was played is written {played!r}")
