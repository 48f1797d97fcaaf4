"""Runs a Python bot's own source files on this terminal, for pdb or cProfile to take over at one turn."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from turnkit.errors import InputError
from turnkit.judge import registry
from turnkit.judge.bots import entry_file
from turnkit.judge.game import Game
from turnkit.judge.languages import language_for
from turnkit.judge.parts import DEBUGGING
from turnkit.judge.programs import Bot, Launch, Program, turn_seed_text
from turnkit.judge.system.commands import module_argv
from turnkit.judge.table import Table

TAKE_OVER = b"\0turnkit: the debugger takes over\0"
"""Sent ahead of the turn's request. The host keeps it from the bot."""

_REPORT_LIMIT_S = 30
_UNLIMITED_KB = 2**30


def remembers(game: Game) -> bool:
    """False where the judge calls a function, or starts a script, afresh for each turn."""
    return game.profile.entry_point is None and not game.starts_each_turn


@contextmanager
def debugged(
    game: Game, spec: str, debugger: str, time_ms: float | None, seed_text: str, turn: int
) -> Iterator[Table]:
    if debugger not in ("pdb", "profile"):
        raise InputError(f"the debugger is pdb or profile, not {debugger!r}")
    entry = entry_file(game, spec)
    language = entry and language_for(entry)
    if not (entry and language and language.interpreted):
        raise InputError(f"--{debugger} needs a Python file or a shipped bot, and {spec} is neither")
    host = module_argv("turnkit.rerun.debug_host", "-B")
    arguments = (
        registry.as_game(game) if DEBUGGING.of(game) else "",
        str(entry.absolute()),
        debugger,
        str(time_ms or 0),
    )
    launch = Launch((*host, *arguments), on_terminal=True)
    with Table(game) as table:
        seeded_by = seed_text if remembers(game) else turn_seed_text(seed_text, turn)
        table.seat(Bot(spec, Program(language.name)), seeded_by, _UNLIMITED_KB, launch=launch)
        table.start()
        yield table
        table.say_farewell({}, _REPORT_LIMIT_S)
