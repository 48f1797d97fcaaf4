import runpy
import sys


def run(entry):
    print("played by the judge", file=sys.stderr)
    runpy.run_path(entry, run_name="__main__")
