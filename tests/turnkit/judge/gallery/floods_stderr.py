"""Logs for ever instead of answering."""

import sys

VERDICTS = {"default": "timeout"}


def misbehave():
    while True:
        sys.stderr.write("chatter " * 8192 + "\n")
