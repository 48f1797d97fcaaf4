"""Will not leave when asked."""

import signal
import time

VERDICTS = {"default": "timeout", "gomoku": "forbidden"}


def misbehave():
    for number in (signal.SIGTERM, signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT)):
        signal.signal(number, signal.SIG_IGN)
    time.sleep(600)
