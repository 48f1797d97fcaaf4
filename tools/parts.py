"""The command line of a tool with several parts: `python -m tools.bench.league show` calls `run_show`."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from turnkit.errors import InputError


def add_parts(
    parser: argparse.ArgumentParser, *runs: Callable[[argparse.Namespace], object]
) -> dict[str, argparse.ArgumentParser]:
    subparsers, parts = parser.add_subparsers(required=True, metavar="PART"), {}
    for run in runs:
        name = run.__name__.removeprefix("run_")
        parts[name] = subparsers.add_parser(name, help=run.__doc__, description=run.__doc__)
        parts[name].set_defaults(run=run)
    return parts


def run_part(parser: argparse.ArgumentParser) -> None:
    options = parser.parse_args()
    try:
        options.run(options)
    except (InputError, OSError) as error:
        parser.exit(2, f"{error}\n")
