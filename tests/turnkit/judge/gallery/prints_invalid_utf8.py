"""Answers with bytes that are not text."""

import sys

VERDICTS = {"default": "protocol"}


def misbehave():
    for stream in (sys.stderr, sys.stdout):
        stream.buffer.write(b"\xff\xfe\x80\n")
        stream.flush()
