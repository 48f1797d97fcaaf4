"""Finds the CPython interpreters on this machine."""

from __future__ import annotations

import glob
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from turnkit.judge.bots import real_interpreter

Version = tuple[int, int]

_NAME = re.compile(r"python3\.(\d+)")


class Interpreter(NamedTuple):
    version: Version
    path: str


def oldest_and_newest(oldest: Version, newest: Version) -> list[Interpreter]:
    """The two ends of what is installed within a judge's range: none, one or two interpreters."""
    candidates = [found for found in _candidates() if oldest <= found.version <= newest]
    ends = [
        _first_working(sorted(candidates, key=lambda found: found.version, reverse=newest_first))
        for newest_first in (False, True)
    ]
    return list(dict.fromkeys(end for end in ends if end is not None))


def _candidates() -> list[Interpreter]:
    """Those of pyenv and uv, and those on PATH."""
    home = Path(os.path.expanduser("~"))
    stores = (
        Path(os.environ.get("PYENV_ROOT", home / ".pyenv"), "versions"),
        Path(os.environ.get("UV_PYTHON_INSTALL_DIR", home / ".local/share/uv/python")),
    )
    found = [Interpreter(sys.version_info[:2], sys.executable)]
    # Unlike Path.glob, this passes over folders that we may not read.
    folders = [
        *(f"{glob.escape(str(store))}/*/bin" for store in stores),
        *map(glob.escape, os.get_exec_path()),
    ]
    for folder in folders:
        for path in sorted(glob.glob(os.path.join(folder, "python3.*"))):
            if name := _NAME.fullmatch(os.path.basename(path)):
                found.append(Interpreter((3, int(name[1])), os.path.abspath(path)))
    return found


def _first_working(candidates: Iterable[Interpreter]) -> Interpreter | None:
    for version, path in candidates:
        if real := real_interpreter(path):
            return Interpreter(version, real)
    return None
