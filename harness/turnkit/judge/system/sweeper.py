"""Ends every process of a workspace and removes its folder. Run as a script once the harness is dead."""

import os
import shutil
import signal
import sys
from contextlib import suppress

MARKER = "TURNKIT_WORKSPACE"
"""In every bot's environment, so that a child that left its process group is still found."""

_MOST_PASSES = 100


def _marked(folder: str) -> list[int]:
    marker = os.fsencode(f"{MARKER}={folder}\0")
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError), open(f"/proc/{name}/environ", "rb", buffering=0) as environment:
            if marker in environment.read():
                found.append(int(name))
    return found


def sweep(folder: str, groups: list[int]) -> None:
    for group in groups:
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
    for _ in range(_MOST_PASSES):  # a process may fork while we look
        strays = _marked(folder)
        if not strays:
            break
        for pid in strays:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    sweep(sys.argv[1], [int(group) for group in sys.argv[2:]])
