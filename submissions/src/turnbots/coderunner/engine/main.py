"""The CodeRunner bot: exact enemies, routes over the returning coins, and a beam search beneath them."""

from __future__ import annotations

from time import perf_counter
from typing import Callable

from turnbots.coderunner.engine import settings
from turnbots.coderunner.engine.bot import Bot
from turnbots.coderunner.protocol import Opening, Snapshot, play
from turnbots.common.clock import Deadline, turn_limit_ms
from turnbots.common.collector import stop_collecting

JUDGE_LIMIT_MS = 120
FIRST_TURN_MS = 500  # of the judge's 1000, which also cover starting the interpreter and compiling this file


def start(opening: Opening) -> Callable[[Snapshot], str]:
    first_deadline = Deadline(perf_counter(), FIRST_TURN_MS)
    limit_ms = turn_limit_ms(JUDGE_LIMIT_MS)
    bot = Bot(opening, limit_ms / JUDGE_LIMIT_MS)

    def choose(snapshot: Snapshot) -> str:
        deadline = Deadline(snapshot.arrived_s, limit_ms * settings.THINK_SHARE)
        return bot.choose(snapshot, deadline if snapshot.turn else first_deadline)

    return choose


if __name__ == "__main__":
    stop_collecting()
    play(start)
