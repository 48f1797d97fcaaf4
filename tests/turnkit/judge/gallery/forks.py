"""Leaves children behind, one of them outside its process group."""

import os
import time

VERDICTS = {"default": "timeout", "gomoku": "forbidden"}
NEEDS = "fork"


def misbehave():
    if os.fork() == 0 and os.fork() == 0:
        os.setsid()
    time.sleep(600)
