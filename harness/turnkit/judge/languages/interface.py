"""What the rest of the kit may ask of a language, and the two that need no building."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar, NamedTuple

from turnkit.judge.interface import Judge
from turnkit.judge.programs import REMOTE, Launch, Program


class Recipe(NamedTuple):
    """What the user asked of a build."""

    defines: Mapping[str, str]
    time_ms: float | None
    overlays: bool
    python: str | None
    for_upload: bool


class Language:
    """As it stands, that of a program which one of a game's schemes seats."""

    name: ClassVar[str]
    """As in `Program.language`."""
    interpreted: ClassVar[bool] = False
    """Its source is what runs: we can set its constants, choose its interpreter and step through it."""
    hosted: ClassVar[bool] = True
    """Where a judge calls a function of the bot, a host of the judge's runs the loop and does the exiting."""
    runs_here: ClassVar[bool] = True

    def launch(self, program: Program) -> Launch:
        return Launch(program.command)


class Command(Language):
    name = "cmd"
    hosted = False


class Remote(Language):
    name = REMOTE
    runs_here = False


class SourceLanguage(Language, ABC):
    @abstractmethod
    def prepare(self, judge: Judge, entry: Path, recipe: Recipe) -> Program:
        """What the judge would hold against the source becomes the program's fault."""
