"""Dies of an exception."""

VERDICTS = {"default": "crash"}


def misbehave():
    return 1 // 0
