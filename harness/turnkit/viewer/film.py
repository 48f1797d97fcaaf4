"""Replays a log into the data of its page.

A frame is the position that the bots saw on one turn, with what they did about it. The last frame is where
the log ends. Values are stored in one list for each kind, because like values side by side compress best.
"""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from turnkit.judge.logs import Entry
from turnkit.judge.record import Exchange
from turnkit.judge.replay import Replayer
from turnkit.judge.verdicts import Verdict
from turnkit.viewer.overlays import split_output
from turnkit.viewer.scene import SCENE_PART, Scene

_SEAT_TRACKS = ("progress", "state", "move", "ms", "cpuMs", "limitMs", "peakKb", "startup")


class Film:
    def __init__(self, scene: Scene[Any]) -> None:
        self.scene = scene
        self.turns: list[int] = []
        self.grid: list[list[int]] = []
        self.changes: list[list[int]] = []
        """By frame: the index and the new value of each cell that changed. The grid starts as zeros."""
        self.pieces: list[Any] = []
        self.texts: list[list[tuple[str, str]]] = []
        self.tracks: list[dict[str, list[Any]]] = [
            {name: [] for name in _SEAT_TRACKS} for _ in range(scene.referee.seat_count)
        ]
        self.events: list[dict[str, Any]] = []
        self.printed: list[dict[str, Any]] = []

    def shoot(self) -> None:
        """Add a frame with the referee's position."""
        shot = self.scene.shoot()
        for seat, text, death in shot.events if self.turns else ():
            self.add_event(seat, "death" if death else "news", text)
        self.turns.append(self.scene.referee.turn)
        self.changes.append(self._changes(shot.grid))
        self.pieces.append(shot.pieces)
        self.texts.append(self.scene.referee.texts())
        for seat, tracks in enumerate(self.tracks):
            for track in tracks.values():
                track.append(None)
            tracks["progress"][-1] = shot.progress[seat]
            tracks["state"][-1] = shot.states[seat] if shot.states else ""

    def add_entry(self, entry: Entry) -> None:
        """Add what the bots did to the latest frame."""
        for seat, move in (entry.moves or {}).items():
            self.tracks[seat]["move"][-1] = move
        for seat, exchange in entry.exchanges.items():
            self._add_exchange(seat, exchange)

    def add_event(self, seat: int, kind: str, text: str, verdict: str = "") -> None:
        frame = len(self.turns) - 1
        self.events.append({"frame": frame, "seat": seat, "kind": kind, "text": text, "verdict": verdict})

    def add_output(self, seat: int, output: str) -> None:
        if output:
            text, overlays = split_output(output)
            self.printed.append(
                {"frame": len(self.turns) - 1, "seat": seat, "text": text, "overlays": overlays}
            )

    def _add_exchange(self, seat: int, exchange: Exchange) -> None:
        tracks = self.tracks[seat]
        for name, ms in (("ms", exchange.ms), ("cpuMs", exchange.cpu_ms), ("limitMs", exchange.limit_ms)):
            tracks[name][-1] = round(ms, 2) if 0 <= ms < math.inf else None
        tracks["peakKb"][-1], tracks["startup"][-1] = exchange.peak_kb, exchange.startup
        if exchange.fault:
            self.add_event(seat, "fault", exchange.fault.detail, exchange.fault.verdict)
        self.add_output(seat, exchange.output)

    def _changes(self, grid: Sequence[Sequence[int]]) -> list[int]:
        self.grid = self.grid or [[0] * len(row) for row in grid]
        changes: list[int] = []
        for row_index, row in enumerate(map(list, grid)):
            if row != (old := self.grid[row_index]):
                for column, value in enumerate(row):
                    if value != old[column]:
                        changes += row_index * len(row) + column, value
                self.grid[row_index] = row
        return changes


def page_data(replayer: Replayer) -> dict[str, Any]:
    """Play the log to its end, or to its first difference from the rules."""
    game, referee, log = replayer.game, replayer.referee, replayer.log
    part = SCENE_PART.of(game)
    film = Film(part.SCENE(referee) if part else Scene(referee))
    for entry in replayer:
        film.shoot()
        film.add_entry(entry)
    if film.turns[-1:] != [referee.turn]:  # the turn stands still when the rules refuse its moves
        film.shoot()
    complete = referee.over and replayer.difference is None
    if complete:
        _add_closing_words(film, replayer)
    count = referee.seat_count
    bots = [*log.names, *[""] * count]
    scores, places = referee.scores(), referee.places()
    return {
        "game": game.name,
        "title": game.title,
        "source": {"file": PurePath(replayer.file.path).name, "format": log.format, "seed": _seed(replayer)},
        "complete": complete,
        "outcome": referee.outcome() if complete else "",
        "difference": replayer.difference and replayer.difference._asdict(),
        "turnsPlayed": referee.turns_played,
        "turnWord": film.scene.turn_word,
        "measure": film.scene.measure,
        "columns": len(film.grid[0]) if film.grid else 0,
        "rows": len(film.grid),
        "backdrop": film.scene.backdrop(),
        "seats": [
            {"name": name, "bot": bots[seat], "side": side, "score": scores[seat], "place": places[seat]}
            | film.tracks[seat]
            for seat, (name, side) in enumerate(zip(game.seat_names(count), game.sides(count), strict=True))
        ],
        "turns": film.turns,
        "changes": film.changes,
        "pieces": film.pieces,
        "texts": film.texts if any(film.texts) else None,
        "events": film.events,
        "printed": film.printed,
    }


def _seed(replayer: Replayer) -> str | None:
    """As text, because JavaScript would round a long one."""
    return None if replayer.log.seed is None else str(replayer.log.seed)


def _add_closing_words(film: Film, replayer: Replayer) -> None:
    """A record also knows what a bot printed, or did wrong, after its last turn."""
    try:
        seats = json.loads(replayer.file.text.rstrip().rpartition("\n")[2])["result"]["seats"]
        closing = [(str(seat["verdict"]), str(seat["detail"]), str(seat["last_output"])) for seat in seats]
    except (ValueError, LookupError, TypeError, RecursionError):  # a judge's log, or a record cut short
        return
    faulted = {event["seat"] for event in film.events if event["kind"] == "fault"}
    for seat, (verdict, detail, output) in enumerate(closing[: len(film.tracks)]):
        film.add_output(seat, output)
        if verdict != Verdict.OK and seat not in faulted:
            film.add_event(seat, "fault", detail, verdict)
