"""A temporary folder and the bots in it, both gone afterwards however the harness ends."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from turnkit.judge.system import sweeper

# Each line is the current list of process groups. The input ends only if the harness dies without
# cleaning up, as after SIGKILL. A shell costs a tenth of what an idle Python would.
_WATCHDOG = 'trap "" HUP INT TERM; while read -r line; do groups=$line; done; exec "$@" $groups'


class Workspace:
    def __init__(self) -> None:
        self.folder = tempfile.mkdtemp(prefix="turnkit-")
        self.marker = {sweeper.MARKER: self.folder}
        self._groups: set[int] = set()
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, "sh", sys.executable, "-IS", sweeper.__file__, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )

    def install(self, files: Mapping[str, bytes]) -> str:
        """A new folder that holds only these files."""
        folder = tempfile.mkdtemp(dir=self.folder)
        for name, content in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(0o700)
        return folder

    def watch(self, group: int) -> None:
        self._groups.add(group)
        self._tell_watchdog()

    def forget(self, group: int) -> None:
        self._groups.discard(group)
        self._tell_watchdog()

    def _tell_watchdog(self) -> None:
        assert self._watchdog.stdin is not None
        os.write(self._watchdog.stdin.fileno(), " ".join(map(str, self._groups)).encode() + b"\n")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        sweeper.sweep(self.folder, list(self._groups))
        self._watchdog.kill()
        self._watchdog.communicate()
