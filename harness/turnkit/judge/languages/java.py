"""Java."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from turnkit.judge.languages.compiled import Build, Compiled
from turnkit.judge.system.toolchains import HOW_TO_GET_JAVA

_JAVA_FLAGS = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto")  # one core, no files in /tmp
_JAVA_TRIVIA = re.compile(r"//[^\n]*|/\*.*?\*/|\"(?:\\.|[^\"\\\n])*\"", re.DOTALL)
_JAVA_TOP_CLASS = re.compile(r"\b(public\s+)?(?:(?:final|abstract|strictfp)\s+)*class\s+(\w+)")


class Java(Compiled):
    name = "java"
    compilers = ("javac",)
    version_flag = "-version"
    how_to_get = HOW_TO_GET_JAVA

    def plan(self, compiler: str, source: Path, built: Path, extra: Sequence[str], main: str | None) -> Build:
        copy, own_class = _java_copy(source, built.parent)
        arguments = ["-encoding", "UTF-8", "-d", str(built), "-sourcepath", str(source.parent), str(copy)]
        return Build([*arguments, *extra], copy, ("java", *_JAVA_FLAGS, "-cp", ".", main or own_class))


def _java_copy(source: Path, folder: Path) -> tuple[Path, str]:
    """Copy the source to the file name that javac insists on, and name the class to run."""
    text = source.read_text(encoding="utf-8-sig", errors="replace")
    code = _JAVA_TRIVIA.sub("", text)
    top_level = [
        found
        for found in _JAVA_TOP_CLASS.finditer(code)
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start())
    ]
    public = next((found[2] for found in top_level if found[1]), source.stem)
    main = re.search(r"\bvoid\s+main\s*\(", code)
    before_main = [found[2] for found in top_level if main and found.start() < main.start()]
    name = before_main[-1] if before_main else public
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    copy = folder / f"{public}.java"
    copy.write_text(text, encoding="utf-8")
    return copy, f"{package[1]}.{name}" if package else name
