"""Two optional modules of a judge's folder. The arena and the viewer declare the other two."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Protocol

from turnkit.judge.interface import Options, Part
from turnkit.judge.record import Record


class DebuggingPart(Protocol):
    def run(self, entry: str) -> None:
        """Play the judge's part on standard input and output, with no bans, and call the entry's function."""


class ServerPart(Protocol):
    def serve(
        self,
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
        """Takes the options of `turnkit serve`, and calls `on_game` with each record and its path."""


DEBUGGING = Part[DebuggingPart]("debugging", ("run",))
SERVER = Part[ServerPart]("server", ("serve",))
