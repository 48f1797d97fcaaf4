"""A WebSocket client (RFC 6455) with no extensions."""

from __future__ import annotations

import os
from base64 import b64encode
from contextlib import suppress
from hashlib import sha1

from turnbots.spe_ed.network import send_get

CONNECT_TIMEOUT_S = 30.0
MESSAGE_LIMIT_BYTES = 16 * 1024 * 1024
_HEADER_LIMIT_BYTES = 8192
_MOST_HEADERS = 100
_ACCEPT_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_TEXT, _CLOSE, _PING, _PONG = 0x1, 0x8, 0x9, 0xA
_FINAL = _MASKED = 0x80
_REFUSALS = {"403": " (KEY is missing or unknown)", "429": " (KEY is already in a lobby or a game)"}


class WebSocket:
    def __init__(self, url: str) -> None:
        """Raises OSError if the server cannot be reached or refuses, and ValueError for a bad address."""
        nonce = b64encode(os.urandom(16))
        headers = (
            "Upgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {nonce.decode()}\r\nSec-WebSocket-Version: 13\r\n"
        )
        self._socket = send_get(url, "1.1", headers, CONNECT_TIMEOUT_S)
        self._stream = self._socket.makefile("rb")
        try:
            self._check_handshake(b64encode(sha1(nonce + _ACCEPT_SUFFIX).digest()))
        except OSError:
            self.close()
            raise
        self._socket.settimeout(None)  # a lobby may stay silent for minutes

    def receive(self) -> bytes | None:
        """The next whole message, or None at the end. The contest's server ends with no close frame."""
        message = bytearray()
        try:
            while True:
                first, second = self._read(2)
                opcode, length = first & 0x0F, second & 0x7F
                if length >= 126:
                    length = int.from_bytes(self._read(2 if length == 126 else 8), "big")
                if second & _MASKED or len(message) + length > MESSAGE_LIMIT_BYTES:
                    raise ValueError("the server sent a masked frame or an oversized message")
                payload = self._read(length)
                if opcode == _CLOSE:
                    self._send_frame(_CLOSE, payload[:2])
                    return None
                if opcode == _PING:
                    self._send_frame(_PONG, payload)
                elif opcode != _PONG:
                    message += payload
                    if first & _FINAL:
                        return bytes(message)
        except OSError:
            return None

    def send(self, text: bytes) -> None:
        self._send_frame(_TEXT, text)

    def close(self) -> None:
        self._stream.close()
        self._socket.close()

    def _check_handshake(self, accept: bytes) -> None:
        status = self._stream.readline(_HEADER_LIMIT_BYTES).decode("latin-1").partition(" ")[2].strip()
        if status[:3] != "101":
            raise ConnectionError(f"the server answered {status[:80]!r}{_REFUSALS.get(status[:3], '')}")
        accepted = False
        for _ in range(_MOST_HEADERS):
            name, colon, value = self._stream.readline(_HEADER_LIMIT_BYTES).partition(b":")
            if not colon:
                break
            accepted |= name.lower() == b"sec-websocket-accept" and value.strip() == accept
        if not accepted:
            raise ConnectionError("the server did not complete the WebSocket handshake")

    def _read(self, count: int) -> bytes:
        data = self._stream.read(count)
        if len(data) < count:
            raise ConnectionError("the connection has ended")
        return data

    def _send_frame(self, opcode: int, payload: bytes) -> None:
        """Answers and control frames all fit the shortest length field."""
        if len(payload) > 125:
            raise ValueError("a frame to send is longer than 125 bytes")
        mask = os.urandom(4)
        masked = bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload))
        with suppress(OSError):  # `receive` reports the end, after any states that are still unread
            self._socket.sendall(bytes((_FINAL | opcode, _MASKED | len(payload))) + mask + masked)
