"""Sleeps through its turn."""

import time

VERDICTS = {"default": "timeout"}


def misbehave():
    time.sleep(600)
