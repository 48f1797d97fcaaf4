"""The bots of one game, and the serving of each turn's requests to them."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping, Sequence
from select import POLLIN, POLLOUT, poll
from time import perf_counter
from typing import Self

from turnkit.judge.channel import CLOSED
from turnkit.judge.player import Player
from turnkit.judge.record import Exchange
from turnkit.judge.referee import Reply, Request


class Table:
    """`at_once` seats think together. Others wait their turn, each with a clock of its own."""

    def __init__(self, players: Sequence[Player], at_once: int) -> None:
        self.players = players
        self._at_once = at_once

    def serve(self, requests: Sequence[Request], turn: int) -> tuple[dict[int, Reply], dict[int, Exchange]]:
        players = self.players
        replies: dict[int, Reply] = {}
        exchanges: dict[int, Exchange] = {}
        group: list[Request] = []
        thinking: dict[int, Player] = {}
        for request in requests:
            player = players[request.seat]
            if request.framing is None:
                player.tell(request)
            else:
                group.append(request)
                if player.ask(request, turn):
                    thinking[player.channel.from_bot] = player
            if len(group) == self._at_once or request is requests[-1]:
                _wait_for(thinking)
                for asked in group:
                    replies[asked.seat], exchanges[asked.seat] = players[asked.seat].settle(asked)
                group.clear()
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
            player.dismiss()


def _wait_for(thinking: dict[int, Player]) -> None:
    """Return once each of these players, keyed by output descriptor, has replied or failed to."""
    while thinking:
        poller = poll()
        wake_s = math.inf
        for descriptor, player in thinking.items():
            channel = player.channel
            if channel.backlog:
                channel.send()
                if channel.backlog:
                    poller.register(channel.to_bot, POLLOUT)
            poller.register(descriptor, POLLIN)
            # Knowing that a bot has printed nothing saves a read. Once it has, its log wakes us no more.
            if player.silent_log != CLOSED:
                poller.register(player.silent_log, POLLIN)
            if player.look_at_s < wake_s:
                wake_s = player.look_at_s
        wait_ms = (wake_s - perf_counter()) * 1000
        ready = poller.poll(wait_ms if wait_ms > 0 else 0)
        now_s = perf_counter()
        for descriptor, _ in ready:
            if descriptor not in thinking:
                _note_printing(thinking, descriptor)
        for descriptor, _ in ready:
            if descriptor in thinking and not thinking[descriptor].receive(now_s):
                del thinking[descriptor]
        if now_s >= wake_s:
            for descriptor, player in list(thinking.items()):
                if now_s >= player.look_at_s and not player.look(now_s):
                    del thinking[descriptor]


def _note_printing(thinking: dict[int, Player], descriptor: int) -> None:
    for player in thinking.values():
        if player.silent_log == descriptor:
            player.silent_log = CLOSED
