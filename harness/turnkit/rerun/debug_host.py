"""The bot's side of `debugger.py`. SIGUSR1 starts the debugger, and SIGUSR2 reports and leaves.

A judge that calls a function of the bot says how in its folder's `debugging.run(entry)`.
"""

from __future__ import annotations

import cProfile
import importlib
import os
import pdb
import pstats
import random
import runpy
import signal
import sys
from types import FrameType
from typing import TextIO

from turnkit import games
from turnkit.judge.bots import TIME_DEFINE

_PROFILE_ROWS = 25


class _Debugger(pdb.Pdb):
    """Steps only through the bot's code."""

    def __init__(self, keyboard: TextIO, screen: TextIO, entry: str) -> None:
        super().__init__(stdin=keyboard, stdout=screen, nosigint=True)
        self._ours = (os.path.dirname(os.path.dirname(__file__)), os.path.dirname(os.__file__), "<")
        self._entry = entry

    def stop_here(self, frame: FrameType) -> bool:
        path = frame.f_code.co_filename
        return super().stop_here(frame) and (path == self._entry or not path.startswith(self._ours))

    def set_quit(self) -> None:
        os._exit(0)


def main(game: str, entry: str, tool: str, time_ms: str, requests: str, replies: str, when: str) -> None:
    keyboard, screen = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", 1)
    os.dup2(int(requests), 0)
    os.dup2(int(replies), 1)
    profile = cProfile.Profile()
    debugger = _Debugger(keyboard, screen, entry)

    def take_over(number: int, frame: FrameType | None) -> None:
        if tool == "pdb":
            print(
                "Set a breakpoint with `b FILE:LINE`, then `c`. The session ends at the reply.", file=screen
            )
            debugger.set_trace(frame)
        else:
            profile.enable()

    def report(number: int, frame: FrameType | None) -> None:
        profile.disable()
        if profile.getstats():
            pstats.Stats(profile, stream=screen).strip_dirs().sort_stats("tottime").print_stats(_PROFILE_ROWS)
        os._exit(0)

    signal.signal(signal.SIGUSR1, take_over)
    signal.signal(signal.SIGUSR2, report)
    clock, _, limit = TIME_DEFINE.rpartition(".")
    setattr(importlib.import_module(clock), limit, float(time_ms))
    debugging = games.load(game).part("debugging")
    random.seed(int(os.environ["PYTHONHASHSEED"]))
    sys.argv[:], sys.path[:0] = [entry], [os.path.dirname(entry)]
    if when == "now":
        take_over(0, sys._getframe())
    if debugging is None:
        runpy.run_path(entry, run_name="__main__")
    else:
        debugging.run(entry)
    report(0, None)


if __name__ == "__main__":
    main(*sys.argv[1:])
