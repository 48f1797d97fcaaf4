"""The judges. Each is a folder here, or on TURNKIT_GAMES, whose `__init__` has a `GAME`."""

from __future__ import annotations

import importlib
import os
from typing import TYPE_CHECKING

from turnkit.errors import InputError

if TYPE_CHECKING:
    from turnkit.judge.game import Game

__path__ += filter(os.path.isdir, os.environ.get("TURNKIT_GAMES", "").split(os.pathsep))


def names() -> list[str]:
    return sorted(
        name
        for folder in __path__
        for name in os.listdir(folder)
        if os.path.isfile(os.path.join(folder, name, "__init__.py"))
    )


def load(name: str) -> Game:
    folder = name.strip().lower().replace("-", "_")
    if folder not in names():
        raise InputError(f"there is no game named {name!r}. The games are: {', '.join(names())}")
    game: Game = importlib.import_module(f"{__name__}.{folder}").GAME
    return game


def load_all() -> list[Game]:
    return [load(name) for name in names()]
