"""From `--map` and the seed to a map, as the data that a set-up stores."""

from __future__ import annotations

import os
from typing import Any

from turnkit.errors import InputError
from turnkit.games.coderunner.layout import Layout
from turnkit.games.coderunner.map_file import load_map
from turnkit.judge.game import whole_number

SHIPPED_MAPS = ("aqueduct", "pyramid", "towers", "vault", "foundry", "bridges", "cascade", "warren")
"""A seed picks by position, so the order is fixed."""

GENERATED = "random"

MapData = dict[str, Any]


def shipped_map(name: str) -> Layout:
    return load_map(os.path.join(os.path.dirname(__file__), "maps", f"{name}.txt"))


def parse_map_option(typed: str) -> MapData | str:
    """The map, or GENERATED where it depends on the game's seed. A file wins over a name."""
    if os.path.exists(typed) and not os.path.isdir(typed):
        return load_map(typed).to_data(os.path.basename(typed))
    name = typed.strip().lower()
    if name in SHIPPED_MAPS:
        return shipped_map(name).to_data(name)
    if name == GENERATED:
        return GENERATED
    if name.startswith(f"{GENERATED}:"):
        return _generated(whole_number(f"--map {GENERATED}:N", 0, 2**63 - 1)(name.partition(":")[2]))
    problem = "it is a folder" if os.path.isdir(typed) else "no such file or map"
    forms = f"a map file, {GENERATED}, {GENERATED}:N, or one of: {', '.join(SHIPPED_MAPS)}"
    raise InputError(f"{problem}. --map takes {forms}", typed or None)


def choose_map(seed: int, option: MapData | str | None) -> MapData:
    if option is None:
        name = SHIPPED_MAPS[seed % len(SHIPPED_MAPS)]
        return shipped_map(name).to_data(name)
    return _generated(seed % 2**63) if isinstance(option, str) else option


def _generated(seed: int) -> MapData:
    from turnkit.games.coderunner.generator import generate_map

    return generate_map(seed).to_data(f"{GENERATED}:{seed}")
