"""Starts a child, which starts one in a session of its own."""

import subprocess
import sys

VERDICTS = {"default": "protocol", "gomoku": "forbidden"}
CHILD = """
import subprocess, sys, time
subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"], start_new_session=True)
print(flush=True)
time.sleep(600)
"""


def misbehave():
    subprocess.Popen([sys.executable, "-S", "-c", CHILD], stdout=subprocess.PIPE).stdout.readline()
    print("junk", flush=True)
