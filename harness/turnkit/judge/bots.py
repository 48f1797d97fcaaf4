"""From what a user types for BOT to a bot that is ready to play."""

from __future__ import annotations

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from turnkit.errors import InputError
from turnkit.judge.game import Game
from turnkit.judge.programs import PYTHON_FILE, Bot, Program
from turnkit.judge.verdicts import Fault, Verdict
from turnkit.profile import COMPILED_LANGUAGES

TIME_DEFINE = "turnbots.common.clock.TURN_LIMIT_MS"
OVERLAY_DEFINE = "turnbots.common.overlay.ENABLED"

_ASK_LIMIT_S = 20
_MOST_FINDINGS = 20
_NEEDS_A_SHELL = re.compile(r"[|&;<>()$`*?~\n]|^\s*\w+=")


def prepare_bot(
    game: Game,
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
    if entry is not None and entry.suffix.lower() == ".py":
        return Bot(
            spec, _bundled(game, entry, defines, kit_defines(time_ms, overlays), python, for_upload), time_ms
        )
    if defines:
        raise InputError(f"constants can be defined only in a Python bot, and {spec} is not one")
    if entry is not None:
        return Bot(spec, game.compile(entry), time_ms)
    scheme, _, command = spec.partition(":")
    if scheme == "cmd":
        return Bot(spec, Program("cmd", command_argv(command)), time_ms)
    return Bot(spec, game.outside_program(scheme, command), time_ms)


def kit_defines(time_ms: float | None, overlays: bool) -> dict[str, str]:
    """The constants of `turnbots.common` to set, in a bot that imports them."""
    defines = {} if time_ms is None else {TIME_DEFINE: repr(time_ms)}
    return {**defines, OVERLAY_DEFINE: "True"} if overlays else defines


def entry_file(game: Game, spec: str) -> Path | None:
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
    if path.suffix.lower() not in (".py", *COMPILED_LANGUAGES):
        raise InputError("not Python, C, C++ or Java source. To run a program, write cmd:COMMAND", path)
    return path


def command_argv(command: str) -> tuple[str, ...]:
    """A typed command as arguments. A plain one runs with no shell, so a missing program shows now."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"cannot read the command {command!r}: {error}") from None
    if not words:
        raise InputError("the bot's command is empty")
    if _NEEDS_A_SHELL.search(command):
        return ("/bin/sh", "-c", command)
    if shutil.which(words[0]) is None:
        raise InputError(f"cannot run {words[0]!r}: there is no such program, or it is not executable")
    return tuple(words)


def _bundled(
    game: Game,
    entry: Path,
    defines: Mapping[str, str],
    optional: Mapping[str, str],
    python: str | None,
    for_upload: bool,
) -> Program:
    from turnkit.bundle import BundleError, bundle

    interpreter = () if python is None else (_interpreter(python),)
    try:
        built = bundle(entry, game.profile, defines, optional, for_upload)
    except BundleError as error:
        return Program("python", interpreter, fault=Fault(Verdict.BUILD_ERROR, str(error)))
    fault = None
    if built.findings:
        findings = sorted(built.findings, key=lambda finding: not finding.forbidden)
        verdict = Verdict.FORBIDDEN if findings[0].forbidden else Verdict.BUILD_ERROR
        fault = Fault(verdict, "\n".join(map(str, findings[:_MOST_FINDINGS])))
    return Program(
        "python",
        interpreter,
        {PYTHON_FILE: built.source.encode()},
        fault,
        entry.name,
        OVERLAY_DEFINE in built.defined,
    )


def _interpreter(python: str) -> str:
    found = real_interpreter(python)
    if found is None:
        raise InputError(f"--python: {python!r} is not a Python 3 interpreter that runs here")
    return found


def real_interpreter(python: str) -> str | None:
    """The program behind a name. A version manager's shim may fail, and is slow when it works."""
    argv = [python, "-S", "-c", "import sys; print(sys.executable, end='')"]
    try:
        asked = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=_ASK_LIMIT_S)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return os.fsdecode(asked.stdout) if os.path.isfile(asked.stdout) else None
