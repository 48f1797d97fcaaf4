"""Connections to the addresses that the judge gives. No proxy is used and no redirect is followed."""

from __future__ import annotations

import json
import socket
import threading
from time import perf_counter, sleep
from urllib.parse import quote, urlsplit

from turnbots.spe_ed.timing import ServerClock, epoch_seconds

CLOCK_READINGS = 3  # the quickest one counts
CLOCK_TIMEOUT_S = 2.0
CLOCK_RETRY_S = 10.0
CLOCK_WAIT_S = 0.5  # how long the start of the game waits for the readings
_CLOCK_REPLY_BYTES = 16 * 1024


def with_key(url: str, key: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}key={quote(key, safe='')}" if key else url


def send_get(url: str, version: str, headers: str, timeout_s: float) -> socket.socket:
    """Connect, with verified TLS for wss and https, and send a GET request. Raises OSError or ValueError."""
    parts = urlsplit(url)
    if parts.scheme not in ("ws", "wss", "http", "https") or not parts.hostname:
        raise ValueError("the address must look like ws://HOST:PORT/PATH or wss://HOST/PATH")
    is_secure = parts.scheme in ("wss", "https")
    connection = socket.create_connection(
        (parts.hostname, parts.port or (443 if is_secure else 80)), timeout_s
    )
    try:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if is_secure:
            import ssl

            connection = ssl.create_default_context().wrap_socket(connection, server_hostname=parts.hostname)
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        connection.sendall(f"GET {target} HTTP/{version}\r\nHost: {parts.netloc}\r\n{headers}\r\n".encode())
    except BaseException:
        connection.close()
        raise
    return connection


def follow_clock(time_url: str, clock: ServerClock) -> None:
    """Read the server's clock in a thread, so that an endpoint that fails or hangs costs no move."""
    if time_url:
        tried = threading.Event()
        threading.Thread(target=_take_readings, args=(time_url, clock, tried), daemon=True).start()
        tried.wait(CLOCK_WAIT_S)


def _take_readings(time_url: str, clock: ServerClock, tried: threading.Event) -> None:
    taken = 0
    while taken < CLOCK_READINGS:
        try:
            clock.note_reading(*_read_clock(time_url))
            taken += 1
        except (OSError, ValueError, LookupError, TypeError):
            tried.set()
            sleep(CLOCK_RETRY_S)
    tried.set()


def _read_clock(time_url: str) -> tuple[float, float]:
    """The latest that the server's time can have been, and when we asked for it."""
    asked_s = perf_counter()
    # HTTP/1.0 rules out a chunked reply.
    with send_get(time_url, "1.0", "", CLOCK_TIMEOUT_S) as connection, connection.makefile("rb") as reply:
        body = reply.read(_CLOCK_REPLY_BYTES).partition(b"\r\n\r\n")[2]
    fields = json.loads(body)
    return epoch_seconds(fields["time"]) + (fields["milliseconds"] + 1) / 1000, asked_s
