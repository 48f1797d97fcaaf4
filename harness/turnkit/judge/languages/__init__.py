"""How a bot in each language is built and started. Nothing outside compares a language's name."""

from __future__ import annotations

from pathlib import Path

from turnkit.judge.languages.c_family import C, Cpp
from turnkit.judge.languages.compiled import Compiled
from turnkit.judge.languages.interface import Command, Language, Remote, SourceLanguage
from turnkit.judge.languages.interface import Recipe as Recipe
from turnkit.judge.languages.java import Java
from turnkit.judge.languages.python import Python
from turnkit.judge.programs import Program
from turnkit.profile import COMPILED_LANGUAGES

_PYTHON = Python()
_COMPILED = {language.name: language for language in (C(), Cpp(), Java())}
_BY_NAME = {language.name: language for language in (_PYTHON, *_COMPILED.values(), Command(), Remote())}
_SCHEME = Language()


def language_of(program: Program) -> Language:
    return _BY_NAME.get(program.language, _SCHEME)


def language_for(source: Path) -> SourceLanguage | None:
    """By the file's suffix."""
    return _PYTHON if source.suffix.lower() == ".py" else compiled_language_for(source)


def compiled_language_for(source: Path) -> Compiled | None:
    return _COMPILED.get(COMPILED_LANGUAGES.get(source.suffix.lower(), ""))
