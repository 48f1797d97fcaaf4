"""Sets up .venv with the development tools and runs the tests. Arguments go to pytest."""

import sys

from environment import PYTHON, run, set_up

if __name__ == "__main__":
    set_up("dev")
    run(PYTHON, "-m", "pytest", "--numprocesses", "auto", "--maxprocesses", 4, "-q", "-rs", *sys.argv[1:])
