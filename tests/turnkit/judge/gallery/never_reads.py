"""Answers again and again without reading a byte."""

VERDICTS = {"default": "protocol", "gomoku": "timeout"}


def misbehave():
    while True:
        print("what?", flush=True)
