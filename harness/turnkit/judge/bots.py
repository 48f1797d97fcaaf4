"""From what a user types for BOT to a bot that is ready to play."""

from __future__ import annotations

import importlib.util
import os
from collections.abc import Mapping
from pathlib import Path

from turnkit.errors import InputError
from turnkit.judge.interface import Judge
from turnkit.judge.languages import Recipe, language_for
from turnkit.judge.programs import Bot, Program
from turnkit.judge.system.commands import find_program, needs_a_shell, shell_argv, split_command


def prepare_bot(
    game: Judge,
    spec: str,
    *,
    time_ms: float | None = None,
    defines: Mapping[str, str] = {},
    python: str | None = None,
    overlays: bool = False,
    for_upload: bool = False,
) -> Bot:
    """Bundle or compile a bot. What a judge would hold against it becomes the program's fault."""
    entry = entry_file(game, spec)
    language = entry and language_for(entry)
    if defines and not (language and language.interpreted):
        raise InputError(f"constants can be defined only in a Python bot, and {spec} is not one")
    if entry and language:
        recipe = Recipe(defines, time_ms, overlays, python, for_upload)
        return Bot(spec, language.prepare(game, entry, recipe), time_ms)
    scheme, _, command = spec.partition(":")
    if scheme == "cmd":
        return Bot(spec, Program("cmd", command_argv(command)), time_ms)
    return Bot(spec, game.outside_program(scheme, command), time_ms)


def entry_file(game: Judge, spec: str) -> Path | None:
    """The source file that `spec` names, or None where it names a command."""
    scheme, colon, _ = spec.partition(":")
    if colon and scheme in ("cmd", *game.schemes):
        return None
    shipped = game.bots.get(spec if os.path.exists(spec) else spec.lower())
    if shipped is not None:
        found = importlib.util.find_spec(shipped)
        assert found is not None and found.origin is not None
        return Path(found.origin)
    path = Path(spec) / "main.py" if spec and os.path.isdir(spec) else Path(spec)
    if not os.path.isfile(path):
        forms = [*game.bots, "a source file", *(f"{name}:COMMAND" for name in ("cmd", *game.schemes))]
        raise InputError(f"no such file or bot. A {game.name} bot is one of: {', '.join(forms)}", path)
    if language_for(path) is None:
        raise InputError("not Python, C, C++ or Java source. To run a program, write cmd:COMMAND", path)
    return path


def command_argv(command: str) -> tuple[str, ...]:
    """A typed command as arguments. A plain one runs with no shell, so a missing program shows now."""
    if os.path.isfile(command) and os.path.dirname(command) and find_program(command):
        return (command,)  # a path with spaces needs no quotes of its own
    try:
        words = split_command(command)
    except ValueError as error:
        raise InputError(f"cannot read the command {command!r}: {error}") from None
    if not words:
        raise InputError("the bot's command is empty")
    if needs_a_shell(command):
        return shell_argv(command)
    if find_program(words[0]) is None:
        raise InputError(f"cannot run '{words[0]}': there is no such program, or it is not executable")
    return tuple(words)
