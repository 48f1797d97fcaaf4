"""How much of the machine other programs used while we measured."""

from __future__ import annotations

import time

from turnkit.judge.system import current


class LoadMeter:
    def __init__(self) -> None:
        self._started_s = time.perf_counter()
        self._busy_s = current().busy_s()
        self._own_s = time.process_time()

    def other_cores(self, bots_cpu_s: float) -> float:
        """The mean number of our cores taken by anything but this process and its bots."""
        ours_s = time.process_time() - self._own_s + bots_cpu_s
        return max(0.0, current().busy_s() - self._busy_s - ours_s) / (time.perf_counter() - self._started_s)
