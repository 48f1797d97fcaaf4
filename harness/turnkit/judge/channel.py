"""The bytes going to and coming from one bot. Nothing here ever blocks."""

from __future__ import annotations

import os

BACKLOG_LIMIT_BYTES = 2 * 1024 * 1024
CLOSED = -1
_READ_BYTES = 64 * 1024


class Channel:
    def __init__(self, to_bot: int = CLOSED, from_bot: int = CLOSED) -> None:
        self.to_bot, self.from_bot = to_bot, from_bot
        self.backlog = bytearray()
        """Sent, but not yet taken by the bot."""
        self.unread = bytearray()
        """Written by the bot, and not yet taken as a reply."""
        self.ended = False

    def send(self, message: bytes = b"") -> None:
        """Write what the pipe takes now, and keep the rest. Past the backlog's limit, messages are lost."""
        if self.to_bot == CLOSED:
            return
        backlog = self.backlog
        try:
            if backlog:
                if len(backlog) < BACKLOG_LIMIT_BYTES:
                    backlog += message
                message = b""
                del backlog[: os.write(self.to_bot, backlog)]
            elif message:
                written = os.write(self.to_bot, message)
                if written < len(message):
                    backlog += message[written:]
        except BlockingIOError:
            backlog += message
        except ConnectionError:  # it closed its input, but may still answer
            self.stop_sending()

    def stop_sending(self) -> None:
        self.to_bot = CLOSED
        self.backlog.clear()

    def receive(self, keep: bool) -> None:
        try:
            chunk = os.read(self.from_bot, _READ_BYTES)
        except BlockingIOError:
            return
        except ConnectionError:
            chunk = b""
        if not chunk:
            self.ended = True
        elif keep:
            self.unread += chunk
