"""How each kind of bot is started, and how much of its memory is the idle runtime's."""

from __future__ import annotations

import os
import select
import sys
from pathlib import Path

from turnkit.errors import JudgeError
from turnkit.judge.game import ASSUMED_MEMORY_KB, Options
from turnkit.judge.programs import PYTHON_FILE, Launch, Program
from turnkit.profile import Profile

HOSTS = Path(__file__).with_name("hosts")

# An outside engine is a yardstick, not an entry: it thinks for the whole limit, and is not held to the rest.
ENGINE_GRACE_MS = 1000
ENGINE_STARTUP_GRACE_MS = 10_000

# Imported and not run, so that Python caches its bytecode: compiling it would cost the bot 3 ms a step.
_RUN_HOST = "import sys; sys.path[0] = sys.argv.pop(1); import python_host; python_host.host()"
_IDLE_PYTHON = "import sys; print(flush=True); sys.stdin.read()"
_IDLE_REQUEST = b"0\n"  # compiled hosts answer step 0 before any of the entry's code runs
_IDLE_LIMIT_MS = 30_000
_idle_kb_cache: dict[tuple[object, ...], int] = {}


def launch(program: Program, profile: Profile, options: Options) -> Launch:
    if program.language == "gomocup":
        return Launch(
            (sys.executable, "-ISB", str(HOSTS / "gomocup_bridge.py"), *program.command),
            grace_ms=ENGINE_GRACE_MS,
            startup_grace_ms=ENGINE_STARTUP_GRACE_MS,
            least_memory_kb=ASSUMED_MEMORY_KB,
        )
    argv = program.command
    if program.language == "python":
        allowed = sorted(profile.judge_modules.union(profile.allowed_modules or ()))
        argv = (program.python, "-S", "-c", _RUN_HOST, str(HOSTS), PYTHON_FILE, str(_battle_base()), *allowed)
    idle_kb = 0 if options.get("whole_process") else _idle_kb(program)
    return Launch(argv, each_turn=not options.get("persistent"), idle_kb=idle_kb)


def _battle_base() -> Path:
    """Ours, not one on the user's path: beside the installed package, or at the root of a checkout."""
    beside = Path(__file__).parents[3] / "battle_base.py"
    return beside if beside.exists() else beside.parents[1] / beside.name


def _idle_kb(program: Program) -> int:
    if program.language in ("python", "cmd"):  # a command's runtime is unknown, so it is allowed Python's
        python = program.python if program.language == "python" else sys.executable
        program = Program("python", (python, "-S", "-B", "-c", _IDLE_PYTHON))
    key = (program.language, *program.command)
    if key not in _idle_kb_cache:
        _idle_kb_cache[key] = _measure_kb(program)
    return _idle_kb_cache[key]


def _measure_kb(program: Program) -> int:
    from turnkit.judge.runner import Runner
    from turnkit.judge.system.workspace import Workspace

    with Workspace() as workspace:
        runner = Runner(workspace, program, Launch(program.command), None, ASSUMED_MEMORY_KB)
        try:
            process = runner.spawn("idle")
            os.write(process.to_bot, _IDLE_REQUEST)
            replied = select.poll()
            replied.register(process.from_bot, select.POLLIN)
            if not replied.poll(_IDLE_LIMIT_MS):
                raise JudgeError(f"{program.command[0]} did not start within {_IDLE_LIMIT_MS} ms")
            return process.peak_kb()
        except OSError:
            return 0  # it will fail again in the game, where that is reported with the bot's name
        finally:
            runner.end()
