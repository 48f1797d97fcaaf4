"""Runs one seat's program: its processes, their memory, and what they print."""

from __future__ import annotations

import os
import time

from turnkit.judge.printed import GAME_LIMIT_BYTES, OVERLAY_GAME_LIMIT_BYTES, Printed
from turnkit.judge.programs import PYTHON_FILE, Launch, Program, Wire, hash_seed
from turnkit.judge.system.process import Process, describe_exit
from turnkit.judge.system.workspace import Workspace
from turnkit.judge.verdicts import Fault, Verdict

_LOG_READ_BYTES = 256 * 1024
_EXIT_STATUS_WAIT_S = 0.5


class Runner:
    def __init__(
        self, workspace: Workspace, program: Program, launch: Launch, wire: Wire | None, memory_kb: int
    ) -> None:
        self.launch = launch
        self.process: Process | None = None
        self.printed = Printed(OVERLAY_GAME_LIMIT_BYTES if program.overlays else GAME_LIMIT_BYTES)
        self.process_peak_kb = 0
        """Of the latest process. Like `peak_kb`, it leaves out the idle runtime."""
        self.peak_kb = 0
        self.memory_kb = max(memory_kb, launch.least_memory_kb)
        self._workspace, self._program, self._wire = workspace, program, wire
        self._folder = workspace.install(program.files) if program.files else None
        self._environment = _environment(program, wire)

    def spawn(self, seed_text: str, turn: int | None = None) -> Process:
        environment = {**self._environment, "PYTHONHASHSEED": hash_seed(seed_text, turn)}
        self.process = Process(
            self._workspace, self.launch.argv, self._folder, environment, self.memory_kb, bool(self._wire)
        )
        return self.process

    def memory_fault(self) -> Fault | None:
        """Look at the process's memory now."""
        if self.process is None:
            return None
        self.process_peak_kb = used_kb = max(0, self.process.peak_kb() - self.launch.idle_kb)
        self.peak_kb = max(self.peak_kb, used_kb)
        if used_kb <= self.memory_kb:
            return None
        above = " above the idle runtime" if self.launch.idle_kb else ""
        return Fault(Verdict.MEMORY, f"used {used_kb} KB{above}; the limit is {self.memory_kb} KB")

    def exit_fault(self, may_succeed: bool) -> Fault | None:
        """Why the process's output has ended."""
        assert self.process is not None
        give_up_s = time.monotonic() + _EXIT_STATUS_WAIT_S
        while (status := self.process.exit_status()) is None and time.monotonic() < give_up_s:
            time.sleep(0.0002)
        if status == 0 and may_succeed:
            return None
        detail = "closed its output" if status is None else describe_exit(status)
        self.drain_log()
        return Fault(Verdict.CRASH, detail + _last_words(self._located(self.printed.latest())))

    def drain_log(self) -> None:
        # One bounded read at a time: a flood slows only the bot that makes it.
        if self.process is not None:
            try:
                chunk = os.read(self.process.log, _LOG_READ_BYTES)
            except BlockingIOError:
                return
            if chunk:
                self.printed.add(chunk)

    def take_output(self, last_words: bool) -> str:
        return self._located(self.printed.take(last_words))

    def end(self) -> Fault | None:
        """Kill the process and close its pipes. Gives the fault if it had used too much memory."""
        if self.process is None:
            return None
        self.process.kill()
        fault = self.memory_fault()
        self.drain_log()
        self.process.close()
        self.process = None
        return fault

    def _located(self, output: str) -> str:
        if PYTHON_FILE in output and PYTHON_FILE in self._program.files:
            from turnkit.bundle import locate

            output = locate(output, self._program.files[PYTHON_FILE].decode(errors="replace"), PYTHON_FILE)
            return output.replace(f'File "{PYTHON_FILE}"', f'File "{self._program.entry_name}"')
        return output


def _environment(program: Program, wire: Wire | None) -> dict[str, str]:
    """A program that brings its files gets a bare environment, as on a judge. A command gets the user's."""
    if program.files:
        kept = {name: os.environ[name] for name in ("PATH", "HOME", "LD_LIBRARY_PATH") if name in os.environ}
        environment = {**kept, "LANG": "C.UTF-8"}
    else:
        # PYTHONUNBUFFERED would hide a missing flush; the others would send a client to another server.
        hidden = ("PYTHONUNBUFFERED", "URL", "KEY", "TIME_URL")
        environment = {name: value for name, value in os.environ.items() if name not in hidden}
    return {**environment, **(wire.environment if wire else {})}


def _last_words(output: str) -> str:
    """The last line printed and, for a Python traceback, the place it names last."""
    lines = [line for line in output.strip().splitlines()[-50:] if not line.startswith("@overlay ")]
    if not lines:
        return ""
    places = [line.strip() for line in lines if line.startswith('  File "')]
    if not places:
        # A JVM names the exception first and its frames after it.
        lines = [line for line in lines if not line.startswith("\t")] or lines
    return f": {lines[-1][-300:]}" + (f" ({places[-1][:300]})" if places else "")
