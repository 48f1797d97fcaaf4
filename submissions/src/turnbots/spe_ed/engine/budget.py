"""The time for one round, and its division among the parts of a bot."""

from __future__ import annotations

from time import perf_counter, process_time

from turnbots.common.clock import Deadline, OutOfTime
from turnbots.spe_ed.protocol import State

# For experiments on a busy machine: think for this much CPU time a round, whatever the deadline. 0 is off.
CPU_MS = 0


class CpuDeadline(Deadline):
    """Counts this process's CPU time, so other programs cannot take thought away from it."""

    def left_ms(self) -> float:
        return (self.at_s - process_time()) * 1000

    def passed(self) -> bool:
        return process_time() >= self.at_s

    def check(self) -> None:
        if process_time() >= self.at_s:
            raise OutOfTime


def round_deadline(state: State) -> Deadline:
    return CpuDeadline(process_time(), CPU_MS) if CPU_MS else Deadline(state.arrived_s, state.budget_ms)


def part_of(deadline: Deadline, share: float) -> Deadline:
    """A deadline that ends after this share of the time that is left."""
    now_s = process_time() if isinstance(deadline, CpuDeadline) else perf_counter()
    return type(deadline)(now_s, deadline.left_ms() * share)
