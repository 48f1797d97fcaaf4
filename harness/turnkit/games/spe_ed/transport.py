"""`--transport websocket`: each seat has a loopback port and a key of its own."""

from __future__ import annotations

import asyncio
import os
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection

from turnkit.games.spe_ed.relay import LOOPBACK, Relay, addresses, listen
from turnkit.judge.programs import Wire


class _Seat:
    def __init__(self) -> None:
        self.listener = socket.create_server((LOOPBACK, 0))
        self.relay = Relay()
        self._key = os.urandom(16).hex()
        self._joined = False

    def wire(self) -> Wire:
        return self.relay.wire({**addresses(*self.listener.getsockname()), "KEY": self._key})

    def admit(self, key: str, client: ServerConnection) -> HTTPStatus | None:
        if key != self._key:
            return HTTPStatus.FORBIDDEN
        return HTTPStatus.TOO_MANY_REQUESTS if self._joined else None

    async def host(self, client: ServerConnection) -> None:
        if not self._joined:  # two handshakes may have overlapped
            self._joined = True
            await self.relay.run(client)


@contextmanager
def websocket_wires(seat_count: int) -> Iterator[Sequence[Wire]]:
    """States wait in their wire until the bot connects, so connecting counts as part of its start-up."""
    with ExitStack() as stack:
        seats = []
        for _ in range(seat_count):
            seats.append(seat := _Seat())
            stack.enter_context(seat.listener)
            stack.callback(seat.relay.hang_up)
        wires = [seat.wire() for seat in seats]
        runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        loop, finished = runner.get_loop(), asyncio.Event()

        def relay_all() -> None:
            with runner:
                runner.run(_serve(seats, finished))

        thread = threading.Thread(target=relay_all, name="websocket relay", daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(loop.call_soon_threadsafe, finished.set)
        yield wires


async def _serve(seats: Sequence[_Seat], finished: asyncio.Event) -> None:
    servers = [await listen(seat.listener, seat.admit, seat.host) for seat in seats]
    await finished.wait()
    for server in servers:
        server.server.close()  # the library's own `close` would send close frames, and wait for replies
