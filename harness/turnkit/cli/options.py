"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

from turnkit import games

F = TypeVar("F", bound=Callable[..., Any])

_LONGEST_TURN_MS = 3_600_000
_MOST_MEMORY_KB = 2**30

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object and nothing else.")
seed_option = click.option("--seed", type=int, metavar="N", help="Fixes the set-up and the bots' `random`.")
time_option = click.option(
    "--time-ms",
    type=click.IntRange(1, _LONGEST_TURN_MS),
    metavar="N",
    help="Time for each turn, instead of the judge's.",
)
memory_option = click.option(
    "--memory-kb",
    type=click.IntRange(1, _MOST_MEMORY_KB),
    metavar="N",
    help="Memory, instead of the judge's.",
)
python_option = click.option("--python", metavar="PATH", help="The interpreter for Python bots.")


def limit_options(function: F) -> F:
    """--seed, --time-ms, --memory-kb and --python."""
    return seed_option(time_option(memory_option(python_option(function))))


def game_options(function: F, multiple: bool = False) -> F:
    """Every game's own options. They arrive as keyword arguments, as typed, for `Game.parse_options`."""
    options = {option.name: (game, option) for game in games.load_all() for option in game.options}
    for game, option in reversed(options.values()):
        flag = f"--{option.name.replace('_', '-')}"
        is_flag = option.metavar is None
        help_text = f"{game.name}: {option.help}"
        repeats = multiple and not is_flag
        declare = click.option(
            flag, is_flag=is_flag, multiple=repeats, metavar=option.metavar, help=help_text
        )
        function = declare(function)
    return function
