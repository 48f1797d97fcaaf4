"""Takes memory until it is stopped."""

import time

VERDICTS = {"default": "memory"}


def misbehave():
    hoard = []
    while len(hoard) < 500:
        hoard.append(b"x" * 2**20)
    time.sleep(600)
