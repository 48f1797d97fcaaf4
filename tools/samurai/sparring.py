"""Plays the games that fitting learns from, with no clock."""

import shlex
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.samurai import twin
from tools.samurai.twin import Records, Twin
from turnkit.games.samurai.messages import game_message, turn_message
from turnkit.games.samurai.rules import NOBODY, TURNS, Position, actor_of

Halves = NDArray[np.float16]

AGAIN = "again:"
"""Marks a program that reads another game message after its last turn, and so is started only once."""

# A seat's style: the latest weights, those of an earlier round, or a peer by its number.
LEARNER, EARLIER, FIRST_PEER = range(3)


class Game(NamedTuple):
    """`positions` are before each turn, and after the last. `plans`, `context` and `inputs` are by turn, and
    zero unless a twin chose. `chances` and `choices` are for the `drawn` turns."""

    styles: list[int]
    positions: Records
    plans: Records
    context: Halves
    inputs: Halves
    drawn: NDArray[np.intp]
    chances: NDArray[np.float32]
    choices: Halves

    def margin(self) -> int:
        """The first side's."""
        owners = self.positions["owners"][-1]
        return int(2 * (owners < 3).sum() - (owners != NOBODY).sum())


class _Peer:
    def __init__(self, command: str) -> None:
        self.command, pipe = command, subprocess.PIPE
        self._process = subprocess.Popen(shlex.split(command.removeprefix(AGAIN)), stdin=pipe, stdout=pipe)

    def ask(self, message: bytes) -> list[int]:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(message)
        self._process.stdin.flush()
        codes: list[int] = []
        for line in self._process.stdout:
            codes += map(int, line.partition(b"#")[0].split())
            if codes[-1:] == [0]:
                return codes[:-1]
        raise BrokenPipeError(f"{self.command} ended in the middle of a game")

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


class Ring:
    """Close it after the last game."""

    def __init__(self) -> None:
        self._peers: list[_Peer] = []

    def close(self) -> None:
        while self._peers:
            self._peers.pop().close()

    def play(self, players: Sequence[Twin | str], styles: list[int], seed: int) -> Game:
        positions, notes = np.zeros(TURNS + 1, twin.POSITION), np.zeros(TURNS, twin.NOTES)
        peers: dict[int, _Peer] = {}
        for seat, player in enumerate(players):
            if isinstance(player, Twin):
                player.sit(seat, seed)
            else:
                peers[seat] = self._idle_peer(player, list(peers.values()))
                peers[seat].ask(game_message(seat, [0] * 6, [0] * 6))
        position = Position.start()
        _record(position, 0, positions)
        if not peers:
            twin.play(positions, notes)
        for turn in range(TURNS if peers else 0):
            peer = peers.get(actor_of(turn))
            position.act(
                turn, peer.ask(turn_message(position, turn)) if peer else twin.think(turn, positions, notes)
            )
            _record(position, turn + 1, positions)
        for peer in peers.values():
            if not peer.command.startswith(AGAIN):
                self._peers.remove(peer)
                peer.close()
        drawn = np.flatnonzero(notes["chances"][:, 0])
        context, inputs = (notes[name].astype(np.float16) for name in ("context", "inputs"))
        chances, choices = notes["chances"][drawn], notes["choices"][drawn].astype(np.float16)
        return Game(styles, positions, notes["plan"].copy(), context, inputs, drawn, chances, choices)

    def _idle_peer(self, command: str, seated: list[_Peer]) -> _Peer:
        for peer in self._peers:
            if peer.command == command and peer not in seated:
                return peer
        self._peers.append(_Peer(command))
        return self._peers[-1]


def _record(position: Position, turn: int, positions: Records) -> None:
    states = [value for one in position.samurai for value in (*one.square, one.hidden, one.recovery(turn))]
    size = twin.POSITION.itemsize
    positions.view(np.uint8).data[turn * size : (turn + 1) * size] = position.owners + bytes(states)
