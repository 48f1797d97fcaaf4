"""Keeps a bounded amount of what a bot prints, however much that is."""

from __future__ import annotations

TURN_LIMIT_BYTES = 128 * 1024
GAME_LIMIT_BYTES = 2 * 1024 * 1024
OVERLAY_GAME_LIMIT_BYTES = 32 * 1024 * 1024
_TAIL_BYTES = 4096  # past either limit the end is still kept, because a traceback comes last


class Printed:
    def __init__(self, game_limit_bytes: int = GAME_LIMIT_BYTES) -> None:
        self.pending = False
        self._game_room_bytes = game_limit_bytes
        self._head = bytearray()
        self._tail = b""
        self._excess_bytes = 0
        self._latest = b""

    def add(self, chunk: bytes) -> None:
        self.pending = True
        self._latest = (self._latest + chunk[-_TAIL_BYTES:])[-_TAIL_BYTES:]
        room = min(TURN_LIMIT_BYTES, self._game_room_bytes) - len(self._head)
        self._head += chunk[:room]
        if len(chunk) > room:
            self._excess_bytes += len(chunk) - room
            self._tail = (self._tail + chunk[room:][-_TAIL_BYTES:])[-_TAIL_BYTES:]

    def latest(self) -> str:
        """The end of all that was printed, whether taken or not: a bot may crash just after its reply."""
        return self._latest.decode(errors="replace")

    def take(self, last_words: bool = False) -> str:
        """What was printed since the last call."""
        if not self.pending:
            return ""
        tail = self._tail if self._head or last_words else b""
        left_out = self._excess_bytes - len(tail)
        gap = f"\n[{left_out} bytes left out]\n".encode() if left_out else b""
        text = (self._head + gap + tail).decode(errors="replace")
        self._game_room_bytes = max(0, self._game_room_bytes - len(self._head) - len(tail))
        self._head.clear()
        self.pending, self._tail, self._excess_bytes = False, b"", 0
        return text
