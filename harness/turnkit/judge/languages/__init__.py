"""How a bot in each language is built and started. Nothing outside compares a language's name."""

from __future__ import annotations

import importlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from turnkit.judge.languages.interface import Command, Language, Remote, SourceLanguage
from turnkit.judge.languages.interface import Recipe as Recipe
from turnkit.judge.languages.python import Python
from turnkit.judge.programs import Program
from turnkit.profile import COMPILED_LANGUAGES

if TYPE_CHECKING:
    from turnkit.judge.languages.compiled import Compiled

_PYTHON = Python()
_READY = {language.name: language for language in (_PYTHON, Command(), Remote())}
_SCHEME = Language()
# Imported on first use, so that a game between Python bots starts quickly.
_COMPILED = {"c": "c_family.C", "cpp": "c_family.Cpp", "java": "java.Java", "rust": "rust.Rust"}


def language_of(program: Program) -> Language:
    name = program.language
    return _compiled(name) if name in _COMPILED else _READY.get(name, _SCHEME)


def language_for(source: Path) -> SourceLanguage | None:
    """By the file's suffix."""
    return _PYTHON if source.suffix.lower() == ".py" else compiled_language_for(source)


def compiled_language_for(source: Path) -> Compiled | None:
    name = COMPILED_LANGUAGES.get(source.suffix.lower())
    return None if name is None else _compiled(name)


@cache
def _compiled(name: str) -> Compiled:
    module, _, kind = _COMPILED[name].partition(".")
    language: Compiled = getattr(importlib.import_module(f"{__name__}.{module}"), kind)()
    return language
