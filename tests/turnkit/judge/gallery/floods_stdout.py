"""Writes for ever, and never ends a line or a word."""

import sys

VERDICTS = {"default": "protocol", "gomoku": "timeout"}


def misbehave():
    while True:
        sys.stdout.write("x" * 65536)
