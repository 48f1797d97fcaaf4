"""Has a child take the memory."""

import os
import time

VERDICTS = {"default": "memory", "gomoku": "forbidden"}


def misbehave():
    if os.fork() == 0:
        len(b"x" * 150 * 2**20)
    time.sleep(600)
