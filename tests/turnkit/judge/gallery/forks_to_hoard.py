"""Has a child take the memory."""

import os
import time

VERDICTS = {"default": "memory", "gomoku": "forbidden"}
NEEDS = "fork"


def misbehave():
    if os.fork() == 0:
        len(b"x" * 150 * 2**20)
    time.sleep(600)
