"""Gives the memory back before anyone could have seen it."""

import time

VERDICTS = {"default": "memory"}
NEEDS = "a true peak"


def misbehave():
    len(b"x" * 150 * 2**20)
    time.sleep(600)
