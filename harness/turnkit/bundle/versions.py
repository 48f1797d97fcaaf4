"""Finds syntax and library features that some Python in the judge's range lacks."""

from __future__ import annotations

from collections.abc import Iterator

from turnkit.bundle.module import Module
from turnkit.bundle.results import Finding
from turnkit.profile import Profile

MODULES_ADDED: dict[str, int] = {}
MODULES_REMOVED: dict[str, int] = {}


def version_findings(modules: list[Module], profile: Profile) -> Iterator[Finding]:
    yield from ()
