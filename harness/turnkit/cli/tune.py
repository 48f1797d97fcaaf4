"""turnkit tune"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from turnkit.arena import tuning
from turnkit.arena.entrants import parse_entrants
from turnkit.arena.head_to_head import describe_elo
from turnkit.arena.summaries import TuneSummary
from turnkit.cli.live import reporting
from turnkit.cli.options import F, RunCommand
from turnkit.cli.output import as_text, print_table
from turnkit.cli.runs import (
    OWN_SETTINGS_HELP,
    describe_faults,
    describe_margin,
    describe_run,
    print_run,
    run_options,
)
from turnkit.errors import InputError
from turnkit.judge.system.commands import quoted


def _count_option(flag: str, default: int, about: str) -> Callable[[F], F]:
    return click.option(flag, type=int, default=default, show_default=True, metavar="N", help=about)


@click.command("tune", cls=RunCommand, epilog=OWN_SETTINGS_HELP)
@click.argument("game")
@click.argument("bots", nargs=-1, metavar="BOT [OPPONENT]")
@click.option(
    "--param",
    "params",
    multiple=True,
    metavar="MODULE.NAME=LOW:HIGH",
    help="A constant and its range. Whole numbers give whole values; add :log for a logarithmic scale.",
)
@click.option(
    "--objective",
    type=click.Choice(tuning.OBJECTIVES, case_sensitive=False),
    default=tuning.OBJECTIVES[0],
    show_default=True,
    help="Raise the share of wins, or the lead in the judge's points.",
)
@_count_option("--trials", tuning.DEFAULT_TRIALS, "Sets of values to try.")
@_count_option("--games", tuning.DEFAULT_GAMES, "Games for each trial.")
@_count_option("--confirm-games", tuning.DEFAULT_CONFIRM_GAMES, "Games on fresh seeds for the best values.")
@_count_option("--batch", 1, "Trials played at once, to fill a cluster.")
@run_options
def command(game: str, bots: tuple[str, ...], as_json: bool, **settings: Any) -> None:
    """Search for the best constants of a Python BOT, which needs no change.

    Trials play OPPONENT, or else the bot as it is.
    """
    entrants = parse_entrants(bots)
    if len(entrants) not in (1, 2):
        raise InputError(f"tuning takes a bot and at most one opponent, not {len(entrants)} bots")
    opponent = entrants[1] if len(entrants) == 2 else None
    with reporting() as callbacks:
        summary = tuning.tune(game, entrants[0], opponent, **callbacks, **settings)
    print_run(summary, as_json, _print_summary)


def _print_summary(summary: TuneSummary) -> None:
    click.echo(f"{len(summary['trials'])} trials: {describe_run(summary)}\n\nPlay-off among the best:\n")
    rows = [(trial["number"], trial["merit"], *trial["values"].values()) for trial in summary["finalists"]]
    print_table(["trial", summary["objective"], *map(as_text, summary["best"])], rows)
    click.echo(f"\nOn fresh seeds, against {as_text(summary['confirmation']['bots'][1]['bot'])}:\n")
    checks = [
        (
            label,
            "{wins}-{draws}-{losses}".format(**check),
            describe_elo(check["elo"], check["elo_low"], check["elo_high"]),
            describe_margin(check),
            describe_faults(check["bots"][0]["faults"]),
        )
        for label, check in (("tuned", summary["confirmation"]), ("untuned", summary["baseline"]))
        if check
    ]
    print_table(("values", "W-D-L", "Elo (95%)", "margin", "faults"), checks, left=("values", "faults"))
    verdict = "The gain is confirmed." if summary["improved"] else "These games do not confirm a gain."
    click.echo(f"\n{verdict} The best values, to paste:\n")
    if not all("." in name for name in summary["best"]):  # a command's placeholders
        click.echo(as_text(" ".join(f"+{name}={value!r}" for name, value in summary["best"].items())))
        return
    for qualified, value in summary["best"].items():
        module, _, name = qualified.rpartition(".")
        click.echo(as_text(f"{name} = {value!r}  # in {module}"))
    defines = (f"--define {quoted(f'{name}={value!r}')}" for name, value in summary["best"].items())
    click.echo("\n" + as_text(" ".join(defines)))
