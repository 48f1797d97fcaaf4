"""What a judge accepts as an upload. Games declare one; the bundler and the check enforce it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

COMPILED_LANGUAGES = {".c": "c", ".cc": "cpp", ".cpp": "cpp", ".cxx": "cpp", ".java": "java"}
"""By file suffix: the uploads that are compiled, not bundled."""


class EntryPoint(NamedTuple):
    """A top-level function that the judge calls with positional arguments."""

    name: str
    parameters: tuple[str, ...]


class Profile(NamedTuple):
    oldest_python: tuple[int, int] = (3, 8)
    newest_python: tuple[int, int] = (3, 13)
    allowed_modules: frozenset[str] | None = None
    """None allows the whole standard library."""
    judge_modules: frozenset[str] = frozenset()
    """Supplied by the judge: always importable, never inlined."""
    forbidden_calls: frozenset[str] = frozenset()
    """Built-in functions, such as `open`."""
    entry_point: EntryPoint | None = None
    allows_main: bool = True
    """False bans both a function named `main` and a `__main__` guard."""
    ascii_only: bool = False
    max_bytes: int | None = None
    wrapping: Mapping[str, str] = {}
    """The contest's files around the bundle, by name. `{bundle}` stands for the bundle's file name."""
