"""One bot process and its descendants: pipes, freezing, CPU time and resident memory."""

from __future__ import annotations

import fcntl
import os
import resource
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from turnkit.judge.system.workspace import Workspace

_LOG_PIPE_BYTES = 256 * 1024
_RLIMIT_MARGIN_KB = 4 * 1024 * 1024  # runtimes map far more than they touch
_MOST_DESCENDANTS = 256


class Process:
    """`to_bot`, `from_bot` and `log` are our non-blocking ends of its three standard streams."""

    def __init__(
        self,
        workspace: Workspace,
        argv: Sequence[str],
        folder: str | None,
        environment: Mapping[str, str],
        memory_kb: int,
        output_is_log: bool = False,
    ) -> None:
        self._workspace = workspace
        bots_input, self.to_bot = os.pipe()
        self.from_bot, bots_output = os.pipe()
        self.log, bots_log = os.pipe()
        self._open = {self.to_bot, self.from_bot, self.log}
        try:
            for descriptor in self._open:
                os.set_blocking(descriptor, False)
            with suppress(OSError):  # a user's total pipe space is limited
                fcntl.fcntl(self.log, fcntl.F_SETPIPE_SZ, _LOG_PIPE_BYTES)
            self._child = subprocess.Popen(
                argv,
                cwd=folder,
                env={**environment, **workspace.marker},
                stdin=bots_input,
                stdout=bots_log if output_is_log else bots_output,
                stderr=bots_log,
                process_group=0,
            )
        except OSError:
            self.close()
            raise
        finally:
            for descriptor in (bots_input, bots_output, bots_log):
                os.close(descriptor)
        self.pid = self._child.pid
        workspace.watch(self.pid)
        self.frozen = False
        self._family = [self.pid]
        self._cpu_ns = {self.pid: 0}
        self._peak_kb = 0
        # Only a backstop for the machine: the verdict comes from the resident peak.
        backstop_bytes = (2 * memory_kb + _RLIMIT_MARGIN_KB) * 1024
        with suppress(OSError):
            resource.prlimit(self.pid, resource.RLIMIT_CORE, (0, 0))
            resource.prlimit(self.pid, resource.RLIMIT_DATA, (backstop_bytes, backstop_bytes))

    # The group exists until `kill` reaps its leader, so these cannot miss or hit a stranger.
    def freeze(self) -> None:
        self.frozen = True
        os.killpg(self.pid, signal.SIGSTOP)

    def thaw(self) -> None:
        self.frozen = False
        os.killpg(self.pid, signal.SIGCONT)

    def yield_to_others(self) -> None:
        with suppress(OSError):
            os.setpriority(os.PRIO_PGRP, self.pid, 19)

    def cpu_ms(self) -> float:
        """CPU time so far, with that of the descendants that `peak_kb` has seen."""
        used = self._cpu_ns
        for pid in self._family:
            try:  # noqa: SIM105 (every turn passes here, and `suppress` is slow)
                used[pid] = time.clock_gettime_ns(~pid << 3 | 2)  # what clock_getcpuclockid(3) gives
            except OSError:
                pass
        return sum(used.values()) / 1e6

    def peak_kb(self) -> int:
        """The highest sum so far of the family's resident peaks. The kernel keeps them, so spikes count."""
        if self._child.returncode is None:
            self._family = family = [self.pid]
            for pid in family:
                if len(family) < _MOST_DESCENDANTS:
                    family += _children(pid)
            self._peak_kb = max(self._peak_kb, sum(map(_resident_peak_kb, family)))
        return self._peak_kb

    def exit_status(self) -> int | None:
        """None while it runs, and negative for a signal."""
        if self._child.returncode is not None:
            return self._child.returncode
        ended = os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        if ended is None:
            return None
        return ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status

    def close_input(self) -> None:
        if self.to_bot in self._open:
            self._open.remove(self.to_bot)
            os.close(self.to_bot)

    def kill(self) -> None:
        """End the whole group. The pipes can still be read until `close`."""
        if self._child.returncode is not None:
            return
        self.cpu_ms()
        self._family = []
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        os.kill(self.pid, signal.SIGKILL)  # in case it left its group
        _, status, usage = os.wait4(self.pid, 0)
        self._child.returncode = os.waitstatus_to_exitcode(status)
        self._workspace.forget(self.pid)
        # A child inherits our own peak in ru_maxrss, so only a higher figure is the bot's.
        if usage.ru_maxrss > _resident_peak_kb(os.getpid()) * 1.1:
            self._peak_kb = max(self._peak_kb, usage.ru_maxrss)

    def close(self) -> None:
        while self._open:
            os.close(self._open.pop())


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"


def _read(path: str) -> bytes:
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, 8192)
        finally:
            os.close(descriptor)
    except OSError:  # the process has just ended
        return b""


def _resident_peak_kb(pid: int) -> int:
    _, found, rest = _read(f"/proc/{pid}/status").partition(b"\nVmHWM:")
    return int(rest.split(None, 1)[0]) if found else 0


def _children(pid: int) -> list[int]:
    try:
        threads = os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []
    return [
        int(child) for thread in threads for child in _read(f"/proc/{pid}/task/{thread}/children").split()
    ]
