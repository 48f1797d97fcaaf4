"""The bots of one game, and the serving of each turn's requests to them."""

from __future__ import annotations

import select
import time
from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import Self

from turnkit.judge.player import Player
from turnkit.judge.record import Exchange
from turnkit.judge.referee import Reply, Request

_LOOK_EVERY_S = 0.01


class Table:
    """`at_once` seats think together. Others wait their turn, each with a clock of its own."""

    def __init__(self, players: Sequence[Player], at_once: int) -> None:
        self.players = players
        self._at_once = at_once

    def serve(self, requests: Sequence[Request], turn: int) -> tuple[dict[int, Reply], dict[int, Exchange]]:
        players = self.players
        replies: dict[int, Reply] = {}
        exchanges: dict[int, Exchange] = {}
        asked = [request for request in requests if request.framing is not None]
        if len(asked) < len(requests):
            for request in requests:
                if request.framing is None:
                    players[request.seat].tell(request)
        for first in range(0, len(asked), self._at_once):
            group = asked[first : first + self._at_once]
            thinking = {}
            for request in group:
                player = players[request.seat]
                player.ask(request, turn)
                if player.waiting:
                    thinking[player.from_bot] = player
            _wait_for(thinking)
            for request in group:
                replies[request.seat], exchanges[request.seat] = players[request.seat].settle(request)
        return replies, exchanges

    def say_farewell(self, messages: Mapping[int, bytes], grace_s: float) -> None:
        """Send the last messages, close the bots' input, and give them a moment to exit."""
        for seat, player in enumerate(self.players):
            player.say_farewell(messages.get(seat, b""))
        give_up_s = perf_counter() + grace_s
        staying = list(self.players)
        while (staying := [player for player in staying if not player.has_left()]) and (
            perf_counter() < give_up_s
        ):
            time.sleep(0.001)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for player in self.players:
            player.end()


def _wait_for(thinking: dict[int, Player]) -> None:
    """Return once each of these players, keyed by output descriptor, has replied or failed to."""
    now_s = perf_counter()
    look_at_s = now_s + _LOOK_EVERY_S
    while thinking:
        poller = select.poll()
        wake_s = look_at_s
        for descriptor, player in thinking.items():
            poller.register(descriptor, select.POLLIN)
            if player.backlog and player.to_bot != descriptor:
                poller.register(player.to_bot, select.POLLOUT)
            if player.deadline_s < wake_s:
                wake_s = player.deadline_s
        ready = poller.poll((wake_s - now_s) * 1000 if wake_s > now_s else 0)
        now_s = perf_counter()
        for descriptor, _ in ready:
            if descriptor in thinking:
                player = thinking[descriptor]
                player.receive(now_s)
                if not player.waiting:
                    del thinking[descriptor]
        for player in thinking.values():
            if player.backlog:
                player.send()
        if now_s >= wake_s:
            look_at_s = now_s + _LOOK_EVERY_S
            for descriptor, player in list(thinking.items()):
                player.look(now_s)
                if not player.waiting:
                    del thinking[descriptor]
