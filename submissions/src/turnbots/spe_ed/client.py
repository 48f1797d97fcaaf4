"""Plays one game of spe_ed: over a WebSocket when URL is set, and on standard input and output otherwise."""

from __future__ import annotations

import os
import sys
from time import perf_counter

from turnbots.spe_ed.protocol import State, answer
from turnbots.spe_ed.timing import ServerClock

TYPE_CHECKING = False  # importing `typing` would slow every start
if TYPE_CHECKING:
    from collections.abc import Callable


def play(choose: Callable[[State], str]) -> None:
    """Answer with `choose(state)` in each round for which this player is active, until the game ends."""
    url = os.environ.get("URL", "").strip()
    if not url:
        _play_rounds(choose, _read_line, _write_line, ServerClock(is_local=True))
        return
    from turnbots.spe_ed.network import follow_clock, with_key
    from turnbots.spe_ed.websocket import WebSocket

    clock = ServerClock(is_local=False)
    follow_clock(os.environ.get("TIME_URL", "").strip(), clock)
    try:
        connection = WebSocket(with_key(url, os.environ.get("KEY", "").strip()))
    except (OSError, ValueError) as error:
        sys.exit(f"cannot join the game at {url}: {error}")
    try:
        finished = _play_rounds(choose, connection.receive, connection.send, clock)
    finally:
        connection.close()
    if not finished:
        print("the server closed the connection before the game had ended", file=sys.stderr)


def _play_rounds(
    choose: Callable[[State], str],
    receive: Callable[[], bytes | None],
    send: Callable[[bytes], None],
    clock: ServerClock,
) -> bool:
    """Returns whether the last state came."""
    rounds, cells = 0, b""
    while True:
        message = receive()
        arrived_s = perf_counter()
        if message is None:
            return False
        if not message.strip():
            continue
        state = State(message)
        if not state.running:
            return True
        if state.me.active:
            # Our own move changes the cells in every round, so the same cells are the same round.
            rounds += state.cells != cells
            cells = state.cells
            state.round, state.arrived_s = rounds, arrived_s
            state.budget_ms = clock.budget_ms(state.deadline, arrived_s, is_first_round=rounds == 1)
            send(answer(choose(state)))


def _read_line() -> bytes | None:
    return sys.stdin.buffer.readline() or None


def _write_line(message: bytes) -> None:
    sys.stdout.buffer.write(message + b"\n")
    sys.stdout.buffer.flush()
