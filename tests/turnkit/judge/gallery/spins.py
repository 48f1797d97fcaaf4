"""Keeps a core busy for ever."""

VERDICTS = {"default": "timeout"}


def misbehave():
    while True:
        pass
