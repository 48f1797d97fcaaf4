"""C and C++."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from turnkit.judge.languages.compiled import Build, Compiled
from turnkit.judge.system.toolchains import HOW_TO_GET_C, PROGRAM_SUFFIX, c_arguments


class C(Compiled):
    name = "c"
    compilers = ("gcc", "cc", "clang")
    how_to_get = HOW_TO_GET_C
    dialect: ClassVar[str] = "c"

    def plan(self, compiler: str, source: Path, built: Path, extra: Sequence[str], main: str | None) -> Build:
        source, output = source.absolute(), built / f"bot{PROGRAM_SUFFIX}"
        arguments = c_arguments(compiler, self.dialect, str(source), list(extra))
        return Build(["-O2", "-o", str(output), *arguments], source, ("./bot",))


class Cpp(C):
    name = "cpp"
    compilers = ("g++", "c++", "clang++")
    dialect = "c++"
