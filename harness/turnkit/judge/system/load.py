"""How much of the machine other programs used while we measured."""

from __future__ import annotations

import os
import time


class LoadMeter:
    def __init__(self) -> None:
        self._started_s = time.monotonic()
        self._busy_s = _busy_s()
        self._own_s = time.process_time()

    def other_cores(self, bots_cpu_s: float) -> float:
        """The mean number of our cores taken by anything but this process and its bots."""
        ours_s = time.process_time() - self._own_s + bots_cpu_s
        return max(0.0, _busy_s() - self._busy_s - ours_s) / (time.monotonic() - self._started_s)


def _busy_s() -> float:
    """Includes time stolen by a hypervisor."""
    our_cores = {f"cpu{core}" for core in os.sched_getaffinity(0)}
    ticks = 0
    with open("/proc/stat", encoding="ascii") as lines:
        for name, *counts in map(str.split, lines):
            if name in our_cores:
                user, nice, system, _idle, _io_wait, irq, soft_irq, stolen = map(int, counts[:8])
                ticks += user + nice + system + irq + soft_irq + stolen
    return ticks / os.sysconf("SC_CLK_TCK")
