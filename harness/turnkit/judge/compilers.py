"""Builds C, C++ and Java bots, once, into files that travel with the bot."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from turnkit.errors import InputError
from turnkit.judge.programs import Program
from turnkit.judge.verdicts import Fault, Verdict
from turnkit.profile import COMPILED_LANGUAGES

COMPILE_LIMIT_S = 120
_MESSAGE_LIMIT_CHARS = 4000
_COMPILERS = {"c": ("gcc", "cc", "clang"), "cpp": ("g++", "c++", "clang++"), "java": ("javac",)}
_JAVA_FLAGS = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto")  # one core, no files in /tmp
_JAVA_TRIVIA = re.compile(r"//[^\n]*|/\*.*?\*/|\"(?:\\.|[^\"\\\n])*\"", re.DOTALL)
_JAVA_TOP_CLASS = re.compile(r"\b(public\s+)?(?:(?:final|abstract|strictfp)\s+)*class\s+(\w+)")


def compile_program(source: Path, extra: Sequence[str] = (), main_class: str | None = None) -> Program:
    """Compile `source` with `extra` compiler arguments, such as a judge's own sources.

    A compile error is the program's fault. A missing compiler is an InputError.
    """
    language = COMPILED_LANGUAGES[source.suffix.lower()]
    compiler = next(filter(None, map(shutil.which, _COMPILERS[language])), None)
    if compiler is None:
        raise InputError(f"this bot needs a compiler: install {_COMPILERS[language][0]}", source)
    with tempfile.TemporaryDirectory(prefix="turnkit-build-") as scratch:
        built = Path(scratch, "built")
        built.mkdir()
        if language == "java":
            copy, own_class = _java_copy(source, Path(scratch))
            arguments = ["-encoding", "UTF-8", "-d", str(built), "-sourcepath", str(source.parent)]
            arguments += [str(copy), *extra]
            command: tuple[str, ...] = ("java", *_JAVA_FLAGS, "-cp", ".", main_class or own_class)
        else:
            copy = source.absolute()
            arguments = ["-O2", "-pthread", "-o", str(built / "bot")]
            arguments += ["-x", "c" if language == "c" else "c++", str(copy), *extra, "-lm"]
            command = ("./bot",)
        failure = _failure([compiler, *arguments], scratch)
        if failure is not None:
            detail = failure.replace(str(copy), str(source))[:_MESSAGE_LIMIT_CHARS]
            return Program(language, command, fault=Fault(Verdict.BUILD_ERROR, detail))
        outputs = sorted(path for path in built.rglob("*") if path.is_file())
        return Program(language, command, {str(p.relative_to(built)): p.read_bytes() for p in outputs})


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


def _failure(argv: list[str], scratch: str) -> str | None:
    try:
        done = subprocess.run(
            argv,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=COMPILE_LIMIT_S,
            env={**os.environ, "TMPDIR": scratch},
        )
    except subprocess.TimeoutExpired:
        return f"the compiler did not finish in {COMPILE_LIMIT_S} s"
    return (done.stderr + done.stdout).strip() if done.returncode else None
