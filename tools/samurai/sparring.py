"""Plays the games that fitting learns from, on the referee's rules, with no clock."""

import json
import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from turnkit.games.samurai.messages import game_message, turn_message
from turnkit.games.samurai.rules import IDS, TURNS, Position, actor_of

Floats = NDArray[np.float32]
Weights = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
KEPT = "again:"
"""Marks a program that reads another game message after its last turn, and so is started only once."""


class Learner(NamedTuple):
    weights: Weights
    explore_share: float


Player = Learner | str


class Game(NamedTuple):
    """`owners` and `samurai` (x, y, hidden, recovery) are before each turn, and after the last.

    `styles` numbers each seat's kind of player. `notes` are the Explorer's, by turn.
    """

    styles: list[int]
    owners: NDArray[np.uint8]
    samurai: NDArray[np.int8]
    notes: dict[int, Floats]

    def margin(self) -> int:
        """The first side's."""
        return int((self.owners[-1] < 3).sum() - np.isin(self.owners[-1], (3, 4, 5)).sum())


def bot_environment() -> Mapping[str, str]:
    return {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "submissions" / "src")])}


class _Program:
    def __init__(self, words: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(words, stdin=pipe, stdout=pipe, env=bot_environment())
        assert self._process.stdin and self._process.stdout
        self._input, self.output = self._process.stdin, self._process.stdout

    def send(self, message: bytes) -> None:
        self._input.write(message)
        self._input.flush()

    def ask(self, message: bytes) -> list[int]:
        self.send(message)
        codes: list[int] = []
        for line in self.output:
            codes += map(int, line.partition(b"#")[0].split())
            if codes[-1:] == [0]:
                return codes[:-1]
        raise SystemExit(f"{self._process.args!r} ended in the middle of a game")

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


class Ring:
    """`python` runs the learners. Close it after the last game."""

    def __init__(self, python: str) -> None:
        self._learners = _Program([python, "-m", "tools.samurai.explorer"])
        self._idle: dict[str, list[_Program]] = {}

    def close(self) -> None:
        for program in [self._learners, *(program for idle in self._idle.values() for program in idle)]:
            program.close()

    def play(self, players: Sequence[Player], styles: list[int], seed: int) -> Game:
        peers: dict[int, _Program] = {}
        position, notes = Position.start(), {}
        owners, samurai = [], []
        try:
            for seat, player in zip(IDS, players, strict=True):
                message = game_message(seat, [0] * 6, [0] * 6)
                if isinstance(player, Learner):
                    self._request("start", seat, json.dumps([*player, seed, message.decode()]).encode())
                else:
                    idle = self._idle.get(player)
                    peers[seat] = idle.pop() if idle else _Program(shlex.split(player.removeprefix(KEPT)))
                    peers[seat].ask(message)
            for turn in range(TURNS + 1):
                owners.append(bytes(position.owners))
                samurai.append([(*one.square, one.hidden, one.recovery(turn)) for one in position.samurai])
                if turn < TURNS:
                    seat, message = actor_of(turn), turn_message(position, turn)
                    if seat in peers:
                        codes = peers[seat].ask(message)
                    else:
                        codes, notes[turn] = self._ask_learner(seat, message)
                    position.act(turn, codes)
        finally:
            for seat, peer in peers.items():
                if str(players[seat]).startswith(KEPT):
                    self._idle.setdefault(str(players[seat]), []).append(peer)
                else:
                    peer.close()
        boards = np.frombuffer(b"".join(owners), np.uint8).reshape(TURNS + 1, -1)
        return Game(styles, boards, np.array(samurai, np.int8), {t: n for t, n in notes.items() if len(n)})

    def _request(self, verb: str, seat: int, body: bytes) -> None:
        self._learners.send(f"{verb} {seat} {len(body)}\n".encode() + body)

    def _ask_learner(self, seat: int, message: bytes) -> tuple[list[int], Floats]:
        self._request("turn", seat, message)
        output = self._learners.output
        codes = [int(code) for code in output.readline().split()]
        return codes, np.frombuffer(output.read(4 * int(output.readline())), np.float32)
