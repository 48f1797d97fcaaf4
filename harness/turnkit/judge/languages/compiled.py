"""Runs a compiler, once, to get files that travel with the bot."""

from __future__ import annotations

import tempfile
from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple

from turnkit.errors import InputError
from turnkit.judge.interface import Judge
from turnkit.judge.languages.interface import Recipe, SourceLanguage
from turnkit.judge.programs import Program
from turnkit.judge.system.commands import ask, find_program, run
from turnkit.judge.system.toolchains import TOOL_ENCODING
from turnkit.judge.verdicts import Fault, Verdict

COMPILE_LIMIT_S = 120
_MESSAGE_LIMIT_CHARS = 4000


class Build(NamedTuple):
    arguments: list[str]
    source: Path
    """The user's file as the compiler will name it."""
    command: tuple[str, ...]
    """Starts the program in the folder of what was built."""


class Compiled(SourceLanguage):
    compilers: ClassVar[tuple[str, ...]]
    """The first that is installed is used."""
    version_flag: ClassVar[str] = "--version"
    how_to_get: ClassVar[str]

    @abstractmethod
    def plan(self, compiler: str, source: Path, built: Path, extra: Sequence[str], main: str | None) -> Build:
        """The output goes into the folder `built`. Its parent is free for scratch files."""

    def prepare(self, judge: Judge, entry: Path, recipe: Recipe) -> Program:
        return judge.compile(entry)

    def compile(self, source: Path, extra: Sequence[str], main: str | None) -> Program:
        missing = InputError(f"this bot needs a compiler: install {self.how_to_get}", source)
        compiler = next(filter(None, map(find_program, self.compilers)), None)
        if compiler is None:
            raise missing
        with tempfile.TemporaryDirectory(prefix="turnkit-build-", ignore_cleanup_errors=True) as scratch:
            built = Path(scratch, "built")
            built.mkdir()
            build = self.plan(compiler, source, built, extra, main)
            failure = _failure([compiler, *build.arguments], scratch)
            if failure is None:
                outputs = sorted(path for path in built.rglob("*") if path.is_file())
                files = {path.relative_to(built).as_posix(): path.read_bytes() for path in outputs}
                return Program(self.name, build.command, files)
        if ask(compiler, self.version_flag) is None:  # macOS has stand-ins that only say how to get one
            raise missing
        detail = failure.replace(str(build.source), str(source))[:_MESSAGE_LIMIT_CHARS]
        return Program(self.name, build.command, fault=Fault(Verdict.BUILD_ERROR, detail))


def _failure(argv: list[str], scratch: str) -> str | None:
    try:
        ran = run(argv, variables={"TMPDIR": scratch}, limit_s=COMPILE_LIMIT_S)
    except TimeoutError:
        return f"the compiler did not finish in {COMPILE_LIMIT_S} s"
    except OSError as error:
        return str(error)
    said = (ran.errors + ran.output).decode(TOOL_ENCODING, "replace")
    return "\n".join(said.strip().splitlines()) if ran.status else None
