"""An outside judge as plain data, which a resumed run compares and a worker on another machine can load."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from turnkit.arena.run_log import LOG_NAME
from turnkit.judge import registry
from turnkit.judge.interface import Judge
from turnkit.judge.system.workspace import Workspace

TRAVEL_LIMIT_BYTES = 32 * 1024 * 1024

# None of these changes a game: pages, records, notes, the starter bot and the viewer's parts.
_LEFT_BEHIND = ("starter", "scene.py", "scene.js")
_SUFFIXES_LEFT_BEHIND = (".html", ".jsonl", ".jsonl.gz", ".jsonl.xz", ".log", ".md", ".pyc", "~")


class JudgeCopy(NamedTuple):
    folder: str
    """Where the judge is on the machine that planned the run."""
    folder_name: str
    digest: str
    files: Mapping[str, bytes]
    """Empty for a judge that is too large to travel."""


def copy_of(judge: Judge) -> JudgeCopy | None:
    """None for a shipped judge, which is the same wherever this version of turnkit is."""
    folder = registry.outside_folder(judge)
    return None if folder is None else _read(folder)


def load_copy(copy: JudgeCopy, kept: ExitStack) -> None:
    """Make the judge known here. One that is unchanged runs where it is, so it finds what lies around it."""
    folder = Path(copy.folder)
    if _read(folder).digest != copy.digest:
        if not copy.files:
            return  # the worker must have it on TURNKIT_GAMES
        files = {f"{copy.folder_name}/{name}": content for name, content in copy.files.items()}
        folder = Path(kept.enter_context(Workspace()).install(files), copy.folder_name)
    registry.load_folder(folder, afresh=True)


def _read(folder: Path) -> JudgeCopy:
    digest, files, size_bytes = hashlib.sha256(), {}, 0
    for name in sorted(_file_names(folder)):
        with suppress(OSError), (folder / name).open("rb") as file:
            digest.update(os.fsencode(name) + hashlib.file_digest(file, "sha256").digest())
            size_bytes += file.tell()
            if size_bytes <= TRAVEL_LIMIT_BYTES:
                files[name] = (folder / name).read_bytes()
    return JudgeCopy(
        str(folder), folder.name, digest.hexdigest()[:16], files if size_bytes <= TRAVEL_LIMIT_BYTES else {}
    )


def _file_names(folder: Path) -> Iterator[str]:
    """Run folders, virtual environments and hidden files are no part of a judge either."""
    for parent, folders, names in os.walk(folder):
        if parent != str(folder) and not {LOG_NAME, "pyvenv.cfg"}.isdisjoint(names):
            folders.clear()
            continue
        folders[:] = filter(_counts, folders)
        paths = (Path(parent, name) for name in filter(_counts, names))
        yield from (path.relative_to(folder).as_posix() for path in paths if os.path.isfile(path))


def _counts(name: str) -> bool:
    return not (name.startswith(".") or name in _LEFT_BEHIND or name.lower().endswith(_SUFFIXES_LEFT_BEHIND))
