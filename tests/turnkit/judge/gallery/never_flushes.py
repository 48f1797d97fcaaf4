"""Leaves its reply in a buffer."""

import time

VERDICTS = {"default": "timeout"}


def misbehave():
    print("0")
    time.sleep(600)
