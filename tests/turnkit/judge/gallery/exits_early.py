"""Leaves without a word."""

import sys

VERDICTS = {"default": "crash"}


def misbehave():
    sys.exit(3)
