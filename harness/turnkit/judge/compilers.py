"""For a judge's own `compile`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from turnkit.errors import InputError
from turnkit.judge.languages import compiled_language_for
from turnkit.judge.programs import Program


def compile_program(source: Path, extra: Sequence[str] = (), main_class: str | None = None) -> Program:
    """Compile C, C++, Java or Rust with `extra` compiler arguments, such as a judge's own sources.

    A compile error is the program's fault. A missing compiler is an InputError.
    """
    language = compiled_language_for(source)
    if language is None:
        raise InputError("not C, C++, Java or Rust source", source)
    return language.compile(source, extra, main_class)
