"""`turnkit serve spe_ed`: keys, the lobby, and the games that start from it."""

from __future__ import annotations

import asyncio
import ipaddress
import random
import socket
import threading
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection

from turnkit.errors import InputError, JudgeError
from turnkit.files import require_writable
from turnkit.games.spe_ed import GAME, PLAYER_COUNTS
from turnkit.games.spe_ed.hosting import Client, Terms, play_game, save_game
from turnkit.games.spe_ed.relay import Relay, addresses, key_of, listen
from turnkit.judge.bots import prepare_bot
from turnkit.judge.game import Options
from turnkit.judge.match import fresh_seed
from turnkit.judge.record import Record

DEFAULT_PORT = 10101
MOST_GAMES_AT_ONCE = 16
_SHOWN_KEY_CHARS = 8  # records get shared, and a real key is a secret
_WIND_UP_S = 3.0


def serve(
    *,
    host: str,
    port: int | None,
    keys: Collection[str],
    players: int | None,
    wait_s: float,
    fill: Sequence[str],
    games: int | None,
    folder: Path,
    seed: int | None,
    time_ms: float | None,
    memory_kb: int | None,
    python: str | None,
    options: Options,
    say: Callable[[str], None],
    on_game: Callable[[Record, Path], None],
) -> None:
    """Run until `games` games have been played, or for ever. With no `keys`, any key is accepted."""
    if players is not None and players not in PLAYER_COUNTS:
        raise InputError(f"--players takes {PLAYER_COUNTS[0]} to {PLAYER_COUNTS[-1]}, not {players}")
    if "transport" in options:
        raise InputError("--transport does not apply to serve, whose clients always use the WebSocket")
    bots = [prepare_bot(GAME, spec, time_ms=time_ms, python=python) for spec in fill]
    for bot in bots:
        if bot.program.fault:
            raise InputError(f"--fill {bot.name}: {bot.program.fault.detail}")
    with _bind(host, DEFAULT_PORT if port is None else port, has_keys=bool(keys)) as listener:
        _prepare_folder(folder)
        for name, value in addresses(*listener.getsockname()[:2]).items():
            say(f"{name}={value}")
        say(f"Waiting for clients with {'a listed' if keys else 'any'} KEY. Games are saved in {folder}.")
        terms = Terms(bots, time_ms, memory_kb, options, folder)
        first_seed = fresh_seed() if seed is None else seed
        asyncio.run(_Lobby(terms, keys, players, wait_s, games, first_seed, say, on_game).run(listener))


def _bind(host: str, port: int, has_keys: bool) -> socket.socket:
    try:
        address = ipaddress.ip_address("127.0.0.1" if host.lower() == "localhost" else host)
    except ValueError:
        raise InputError(f"--host takes an IP address of this machine, not {host!r}") from None
    if not address.is_loopback and not has_keys:
        raise InputError(f"--host {host} lets other machines connect, so list the keys to accept with --key")
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(address), port), family=family)
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise InputError(
            f"cannot listen on {host} port {port}: {reason}. --port 0 picks a free port"
        ) from None


def _prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make this folder: {error.strerror}", folder) from None
    require_writable(folder / "game.jsonl.gz")


class _Lobby:
    """Lives on the event loop. Each game runs the ordinary match loop in a thread of its own."""

    def __init__(
        self,
        terms: Terms,
        keys: Collection[str],
        players: int | None,
        wait_s: float,
        games: int | None,
        first_seed: int,
        say: Callable[[str], None],
        on_game: Callable[[Record, Path], None],
    ) -> None:
        self._terms, self._keys, self._players, self._wait_s = terms, keys, players, wait_s
        self._games_to_start, self._seed = games, first_seed
        self._say, self._on_game = say, on_game
        self._holders: dict[str, ServerConnection] = {}
        self._waiting: list[tuple[str, Relay]] = []
        self._timer: asyncio.TimerHandle | None = None
        self._running: set[asyncio.Future[Record]] = set()
        self._finished = asyncio.Event()
        self._failure: Exception | None = None
        self._stopping = False

    async def run(self, listener: socket.socket) -> None:
        server = await listen(listener, self._admit, self._host)
        try:
            await self._finished.wait()
        finally:
            self._stopping, self._games_to_start = True, 0
            server.server.close()
            for _, relay in self._waiting:
                relay.hang_up()
            if self._running:  # interrupted: end the open rounds, so that the games so far are saved
                for client in self._holders.values():
                    client.transport.abort()
                await asyncio.wait(self._running, timeout=_WIND_UP_S)
            if departures := [asyncio.create_task(client.wait_closed()) for client in self._holders.values()]:
                await asyncio.wait(departures, timeout=_WIND_UP_S)
        if self._failure:
            raise self._failure

    def _admit(self, key: str, client: ServerConnection) -> HTTPStatus | None:
        if not key or (self._keys and key not in self._keys):
            return HTTPStatus.FORBIDDEN
        # A key is held for as long as its connection lasts, and the end of a game ends that.
        self._holders = {held: by for held, by in self._holders.items() if not by.transport.is_closing()}
        if key in self._holders:
            return HTTPStatus.TOO_MANY_REQUESTS
        if not self._has_room():
            return HTTPStatus.SERVICE_UNAVAILABLE
        self._holders[key] = client
        return None

    def _has_room(self) -> bool:
        return self._games_to_start != 0 and len(self._running) < MOST_GAMES_AT_ONCE

    async def _host(self, client: ServerConnection) -> None:
        if not self._has_room():  # the last game started during this handshake
            return
        assert client.request is not None
        name, relay = f"client:{key_of(client.request)[:_SHOWN_KEY_CHARS]}", Relay()
        self._waiting.append((name, relay))
        self._say(f"{name} joined as player {len(self._waiting)} of {self._seat_count()}.")
        if len(self._waiting) == self._seat_count():
            self._start_game()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._wait_s, self._start_game)
        await relay.run(client)

    def _seat_count(self) -> int:
        return self._players or random.Random(f"lobby:{self._seed}").choice(PLAYER_COUNTS)

    def _start_game(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        if self._stopping:
            return
        seed, seat_count, joined = self._seed, self._seat_count(), self._waiting
        self._seed, self._waiting, self._timer = seed + 1, [], None
        if self._games_to_start is not None:
            self._games_to_start -= 1
        clients = [Client(name, relay.wire()) for name, relay in joined]
        self._say(f"The game with seed {seed} starts, with {seat_count} players.")
        game = _in_thread(lambda: play_game(self._terms, seed, seat_count, clients, lambda: self._stopping))
        self._running.add(game)
        game.add_done_callback(lambda _: self._end_game(game, [relay for _, relay in joined]))

    def _end_game(self, game: asyncio.Future[Record], relays: Sequence[Relay]) -> None:
        self._running.remove(game)
        for relay in relays:
            relay.hang_up()
        try:
            record = game.result()
            self._on_game(record, save_game(self._terms, record))
        except (InputError, JudgeError, OSError) as error:
            self._failure = error
        finally:
            if self._failure or (self._games_to_start == 0 and not self._running):
                self._finished.set()


def _in_thread(work: Callable[[], Record]) -> asyncio.Future[Record]:
    """Unlike an executor's, this thread does not keep an interrupted server alive."""
    result: Future[Record] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, name="game", daemon=True).start()
    return asyncio.wrap_future(result)
