"""The contest's WebSocket endpoints, and the relay between a client and the match loop's lines."""

from __future__ import annotations

import asyncio
import logging
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import parse_qs

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from turnkit.games.spe_ed import wire
from turnkit.judge.programs import Wire

LOOPBACK = "127.0.0.1"
GAME_PATH = "/spe_ed"
TIME_PATH = "/spe_ed_time"
FRAME_BYTES = 4096
ANSWER_LIMIT_BYTES = 64 * 1024
_STATE_LIMIT_BYTES = 1024 * 1024
_FLUSH_S = 2.0

Admit = Callable[[str, ServerConnection], HTTPStatus | None]
"""Given a key and the connection that shows it: the refusal, if any."""

# Clients that vanish or speak no HTTP are ordinary here, and the library would print a traceback for each.
_SILENT = logging.Logger(__name__, logging.CRITICAL)


def addresses(host: str, port: int) -> dict[str, str]:
    """The variables that tell a client where the server is."""
    place = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    return {"URL": f"ws://{place}{GAME_PATH}", "TIME_URL": f"http://{place}{TIME_PATH}"}


async def listen(
    listener: socket.socket, admit: Admit, host_client: Callable[[ServerConnection], Awaitable[None]]
) -> Server:
    def route(connection: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if path == TIME_PATH:
            return _response(HTTPStatus.OK, wire.clock_message(time.time()).encode())
        refusal = admit(key_of(request), connection) if path == GAME_PATH else HTTPStatus.NOT_FOUND
        return _response(refusal) if refusal else None

    return await serve(
        host_client,
        sock=listener,
        process_request=route,
        compression=None,
        ping_interval=None,
        server_header=None,
        max_size=ANSWER_LIMIT_BYTES,
        logger=_SILENT,
    )


def key_of(request: Request) -> str:
    return parse_qs(request.path.partition("?")[2]).get("key", [""])[0]


def _response(status: HTTPStatus, json_body: bytes = b"") -> Response:
    headers = Headers({"Connection": "close", "Content-Length": str(len(json_body))})
    if json_body:
        headers["Content-Type"] = "application/json"
    return Response(status.value, status.phrase, headers, json_body)


class Relay:
    """One seat. The match loop holds one end of a socket pair, and `run` joins the other to a client."""

    def __init__(self) -> None:
        self._judges_end, self._clients_end = socket.socketpair()
        self._judges_end.setblocking(False)
        # The loop tells a wire's two directions apart by their descriptors.
        self._judges_input = self._judges_end.dup()
        self._taken = False

    def wire(self, environment: dict[str, str] = {}) -> Wire:
        return Wire(self._judges_end.fileno(), self._judges_input.fileno(), environment)

    def hang_up(self) -> None:
        """The game is over. The client still gets what has been written to it."""
        with suppress(OSError):  # it may be closed already, at either end
            self._judges_end.shutdown(socket.SHUT_WR)
        self._judges_end.close()
        self._judges_input.close()
        if not self._taken:
            self._clients_end.close()

    async def run(self, client: ServerConnection) -> None:
        """Relay until the game ends, then end the connection with no close frame, as the contest did."""
        self._taken = True
        states, answers = await asyncio.open_connection(sock=self._clients_end, limit=_STATE_LIMIT_BYTES)
        passing_answers = asyncio.create_task(_pass_answers(client, answers))
        try:
            await _pass_states(states, client)
            client.transport.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(client.wait_closed(), _FLUSH_S)
        finally:
            passing_answers.cancel()
            client.transport.abort()
            answers.transport.abort()


async def _pass_states(states: asyncio.StreamReader, client: ServerConnection) -> None:
    with suppress(ConnectionError):
        while (state := await states.readline()).endswith(b"\n"):
            frames = [state[start : start + FRAME_BYTES] for start in range(0, len(state), FRAME_BYTES)]
            with suppress(ConnectionClosed):  # the judge goes on writing to a seat whose client has left
                await client.send(frames if len(frames) > 1 else state, text=True)
            if state.endswith(wire.FINAL_ENDING):
                return


async def _pass_answers(client: ServerConnection, answers: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        with suppress(ConnectionClosed):
            while True:
                # To JSON, CR and LF are the same: space between tokens, and an error inside a string.
                line = (await client.recv(decode=False)).replace(b"\n", b"\r") + b"\n"
                answers.write(line)
                await answers.drain()
                if _is_undecodable(line):
                    client.transport.pause_reading()
                    return
        answers.write_eof()


def _is_undecodable(line: bytes) -> bool:
    try:
        wire.read_action(line)
    except wire.BadAnswer as error:
        return isinstance(error, wire.Undecodable)
    return False
