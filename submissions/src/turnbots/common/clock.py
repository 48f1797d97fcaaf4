"""A bot's view of the turn clock."""

from time import perf_counter

# The harness sets this when a game is played at another limit (--time-ms). 0 means the judge's own.
TURN_LIMIT_MS = 0


class OutOfTime(Exception):
    """Unwinds a search when its deadline has passed."""


def turn_limit_ms(judge_limit_ms: float) -> float:
    """The limit in force: the judge's, unless this game is played at another."""
    return TURN_LIMIT_MS or judge_limit_ms


class Deadline:
    """A budget counted from `started_s`, a `perf_counter` reading best taken as the input arrives."""

    def __init__(self, started_s: float, budget_ms: float) -> None:
        self.at_s = started_s + budget_ms / 1000

    def left_ms(self) -> float:
        return (self.at_s - perf_counter()) * 1000

    def passed(self) -> bool:
        return perf_counter() >= self.at_s

    def check(self) -> None:
        if perf_counter() >= self.at_s:
            raise OutOfTime
