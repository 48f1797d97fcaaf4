"""What `match`, `tournament` and `tune` share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from turnkit.arena.summaries import PairFigures, RunSummary
from turnkit.cli.options import F, json_option, limit_options, sourcing_options
from turnkit.cli.output import as_text, print_json
from turnkit.errors import InputError

SummaryT = TypeVar("SummaryT", bound=RunSummary)

OWN_SETTINGS_HELP = """\b
A bot's own settings are words that follow it:
  +MODULE.NAME=VALUE   define a constant
  +NAME=VALUE          fill {NAME} in a command
  +time-ms=N           its own time limit
  +rev=REVISION        take it from git
  +python=PATH         its own interpreter
  +name=TEXT           its name in the results

An option of the game may be given several times: the values are played in turn."""


_OPTIONS: tuple[Any, ...] = (
    click.option("--out", metavar="DIR", help="Keep the results and games here. Run it again to resume."),
    click.option(
        "--jobs", type=int, metavar="N", help="Games at once. By default, as many as fit the cores."
    ),
    click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
    limit_options,
    sourcing_options,
    json_option,
)


def run_options(function: F) -> F:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def finish_with_report(folder: str | None) -> None:
    """Said on standard error, which keeps the output of --json one object."""
    if folder:
        from turnkit.viewer import write_report

        try:
            click.echo(as_text(f"Report: {write_report(folder)}"), err=True)
        except InputError as error:  # the results stand without it
            click.echo(as_text(f"No report was written: {error}"), err=True)


def print_run(summary: SummaryT, as_json: bool, print_summary: Callable[[SummaryT], None]) -> None:
    if as_json:
        print_json(summary)
    else:
        if caveat := summary["caveat"]:  # first, as a summary may end with text to paste
            click.echo(f"Note: {as_text(caveat)}\n")
        print_summary(summary)


def describe_faults(faults: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in faults.items()) or "none"


def describe_margin(summary: PairFigures) -> str:
    error = "" if summary["margin_error"] is None else f" +/- {summary['margin_error']:.2f}"
    return f"{summary['margin']:+.2f}{error}"


def describe_run(summary: RunSummary) -> str:
    parts = [f"{summary['games']} games of {summary['game']}", f"seed {summary['seed']}"]
    if summary["resumed"]:
        parts.append(f"{summary['resumed']} resumed")
    if summary["judge_errors"]:
        parts.append(
            f"{summary['judge_errors']} judge errors, which left {summary['unscored']} games unscored"
        )
    return ", ".join(parts)
