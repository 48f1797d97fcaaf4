"""Has another program take the memory."""

import subprocess
import sys

VERDICTS = {"default": "memory", "gomoku": "forbidden"}


def misbehave():
    subprocess.run([sys.executable, "-S", "-c", "import time; hoard = b'x' * 150 * 2**20; time.sleep(600)"])
