"""Tells turnkit that the bot has caught an error, and plays a safe move instead."""

import sys


def report(error: BaseException) -> None:
    """`turnkit check` then fails, and a match counts it. To a judge it is only a line on standard error."""
    print("\n@fallback", repr(error), file=sys.stderr, flush=True)
