"""A bot's source as it was at a git revision. The user's work tree and index are left alone."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from turnkit.errors import InputError
from turnkit.judge.bots import entry_file
from turnkit.judge.game import Game


@contextmanager
def checked_out(game: Game, spec: str, revision: str) -> Iterator[tuple[Path, str]]:
    """The bot's path in a temporary copy of its repository at `revision`, and the commit."""
    path = _path_today(game, spec)
    folder = next(parent for parent in (path, *path.parents) if parent.is_dir())
    root = Path(_git(folder, f"+rev needs {spec} to be in a git repository", "rev-parse", "--show-toplevel"))
    unknown = f"there is no revision {revision!r} in {root}"
    commit = _git(root, unknown, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
    commit = _git(root, unknown, "rev-parse", "--verify", "--quiet", f"{commit}^{{commit}}")
    with tempfile.TemporaryDirectory(prefix="turnkit-rev-") as scratch:
        tree, index = Path(scratch, root.name), os.path.join(scratch, ".index")
        failed = f"cannot read revision {revision!r}"
        _git(root, failed, "read-tree", commit, index=index)
        _git(root, failed, "checkout-index", "--all", f"--prefix={tree}/", index=index)
        then = tree / path.relative_to(root)
        if not then.exists():
            raise InputError(f"there is no {path.relative_to(root)} at revision {revision!r}")
        yield then, commit


def _path_today(game: Game, spec: str) -> Path:
    try:
        entry = entry_file(game, spec)
    except InputError:  # it may have existed then
        return Path(spec).resolve()
    if entry is None:
        raise InputError(f"+rev needs a source file, and {spec} is a command")
    return entry.resolve()


def _git(folder: Path, failure: str, *arguments: str, index: str | None = None) -> str:
    environment = os.environ if index is None else {**os.environ, "GIT_INDEX_FILE": index}
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True
        )
    except FileNotFoundError:
        raise InputError("+rev needs git, which is not installed") from None
    if done.returncode:
        said = os.fsdecode(done.stderr).strip()
        raise InputError(f"{failure} (git: {said})" if said else failure)
    return os.fsdecode(done.stdout).rstrip("\n")
