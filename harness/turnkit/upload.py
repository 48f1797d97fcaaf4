"""The function behind `turnkit bundle`: a game's name in, the files to upload out."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from turnkit.bundle import Finding
from turnkit.bundle import bundle as build
from turnkit.bundle.wrapping import wrapping_files, write_upload
from turnkit.errors import InputError
from turnkit.judge import registry
from turnkit.judge.languages.python import kit_defines
from turnkit.profile import Profile


class Upload(NamedTuple):
    source: str
    findings: tuple[Finding, ...]
    """Why the judge would not accept it. If there are any, nothing was written."""
    inputs: tuple[Path, ...]
    defined: tuple[str, ...]
    written: list[Path]

    def summary(self) -> dict[str, Any]:
        """What `turnkit bundle --json` prints."""
        return {
            "written": [os.fspath(path) for path in self.written],
            "bytes": len(self.source.encode()),
            "inputs": [os.fspath(path) for path in self.inputs],
            "defined": list(self.defined),
            "findings": [finding._asdict() for finding in self.findings],
        }


def bundle(
    entry: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    game: str | None = None,
    defines: Mapping[str, str] = {},
    time_ms: float | None = None,
    overlays: bool = False,
    wrap: bool = False,
) -> Upload:
    """Bundle the program that starts at `entry`, and write it to `output` if that is given.

    `defines` maps MODULE.NAME to the text of a Python literal.
    """
    if wrap and (game is None or output is None):
        raise InputError("--wrap needs --game and an output file")
    profile = Profile() if game is None else registry.load(game).profile
    wrapping = wrapping_files(profile, Path(output).name) if wrap and output is not None else {}
    built = build(Path(entry), profile, defines, kit_defines(time_ms, overlays))
    written = [] if built.findings or output is None else write_upload(built, Path(output), wrapping)
    return Upload(built.source, built.findings, built.inputs, built.defined, written)
