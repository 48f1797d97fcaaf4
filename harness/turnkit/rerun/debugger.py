"""Runs a Python bot's own source files on this terminal, for pdb or cProfile to take over at one turn."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from turnkit.errors import InputError
from turnkit.judge.bots import entry_file
from turnkit.judge.game import Game
from turnkit.judge.programs import Bot, Program, Wire, hash_seed
from turnkit.judge.system import require_supported_system

_REPORT_LIMIT_S = 30


class Session:
    """The bot is the far end of a wire, so that its real standard streams are free for the debugger."""

    def __init__(self, game: Game, arguments: list[str], seed_text: str, turn: int) -> None:
        from turnkit.judge.player import Player
        from turnkit.judge.table import Table

        self.remembers = game.profile.entry_point is None
        """False where the judge calls a function afresh for each turn."""
        self._arguments = arguments
        self._hash_seed = hash_seed(seed_text, None if self.remembers else turn)
        self._child: subprocess.Popen[bytes] | None = None
        self._bots_input, to_bot = os.pipe()
        from_bot, self._bots_output = os.pipe()
        self._open = [to_bot, from_bot, self._bots_input, self._bots_output]
        os.set_blocking(to_bot, False)
        os.set_blocking(from_bot, False)
        player = Player(Bot("", Program("python")), None, Wire(to_bot, from_bot), "")
        self.table = Table([player], 1)

    def start(self, at_once: bool) -> None:
        """Call before each turn that the bot is sent. With `at_once`, the debugger takes over in this one."""
        if self._child is not None:
            if at_once:
                self._child.send_signal(signal.SIGUSR1)
            return
        streams = (self._bots_input, self._bots_output)
        host = [sys.executable, "-PB", "-m", "turnkit.rerun.debug_host"]
        environment = {name: value for name, value in os.environ.items() if name != "URL"}
        self._child = subprocess.Popen(
            [*host, *self._arguments, *map(str, streams), "now" if at_once else "later"],
            env={**environment, "PYTHONHASHSEED": self._hash_seed},
            pass_fds=streams,
        )
        for descriptor in streams:
            self._open.remove(descriptor)
            os.close(descriptor)

    def end(self) -> None:
        if self._child is not None:
            self._child.send_signal(signal.SIGUSR2)
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(_REPORT_LIMIT_S)
            self._child.kill()
            self._child.wait()
        for descriptor in self._open:
            os.close(descriptor)


@contextmanager
def debugged(
    game: Game, spec: str, debugger: str, time_ms: float | None, seed_text: str, turn: int
) -> Iterator[Session]:
    require_supported_system()
    if debugger not in ("pdb", "profile"):
        raise InputError(f"the debugger is pdb or profile, not {debugger!r}")
    entry = entry_file(game, spec)
    if entry is None or entry.suffix.lower() != ".py":
        raise InputError(f"--{debugger} needs a Python file or a shipped bot, and {spec} is neither")
    session = Session(game, [game.name, str(entry.absolute()), debugger, str(time_ms or 0)], seed_text, turn)
    try:
        yield session
    finally:
        session.end()
