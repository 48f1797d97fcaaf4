"""The `random` opponent: any command, every turn."""

from __future__ import annotations

import random

from turnbots.coderunner.protocol import COMMANDS, Snapshot, play


def choose(snapshot: Snapshot) -> str:
    return random.choice(COMMANDS)


if __name__ == "__main__":
    play(lambda opening: choose)
