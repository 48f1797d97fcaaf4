"""Makes .venv and installs the checkout into it. An argument names the extras, such as `dev`."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SCRIPTS = Path(".venv", "Scripts" if os.name == "nt" else "bin")
PYTHON = ROOT / SCRIPTS / ("python.exe" if os.name == "nt" else "python")


def run(*argv: object) -> None:
    """In the checkout. A failure ends us too, with its status."""
    try:
        status = subprocess.call([str(word) for word in argv], cwd=ROOT)
    except KeyboardInterrupt:
        status = 130
    if status:
        sys.exit(status)


def set_up(extras: str = "") -> None:
    if tuple(sys.version_info) < (3, 11):
        print(f"turnkit needs Python 3.11 or later, and this is {sys.version.split()[0]}.", file=sys.stderr)
        sys.exit(2)
    if not PYTHON.exists():  # Debian leaves ensurepip out of Python, so the outer pip fills the environment
        run(sys.executable, "-m", "venv", "--without-pip", ".venv")
    pip = (sys.executable, "-m", "pip", "--python", PYTHON, "--disable-pip-version-check")
    run(*pip, "install", "--quiet", "pip", "--editable", f".[{extras}]" if extras else ".")
    run(PYTHON, "-m", "compileall", "-q", "harness")


if __name__ == "__main__":
    set_up(*sys.argv[1:])
