"""turnkit match"""

from __future__ import annotations

from typing import Any

import click

from turnkit.arena.entrants import parse_entrants
from turnkit.arena.head_to_head import DEFAULT_GAMES, DEFAULT_SPRT_GAMES, describe_elo, match
from turnkit.arena.summaries import MatchSummary
from turnkit.cli.live import reporting
from turnkit.cli.options import RunCommand
from turnkit.cli.output import as_text, print_table
from turnkit.cli.runs import (
    OWN_SETTINGS_HELP,
    describe_faults,
    describe_margin,
    describe_run,
    finish_with_report,
    print_run,
    run_options,
)
from turnkit.errors import InputError

_DECISIONS = {
    "H1": "H1 accepted: the games favour {elo1:+g} Elo over {elo0:+g}",
    "H0": "H0 accepted: the games favour {elo0:+g} Elo over {elo1:+g}",
    None: "no decision between {elo0:+g} and {elo1:+g} Elo yet: raise --games",
}


@click.command("match", cls=RunCommand, epilog=OWN_SETTINGS_HELP)
@click.argument("game")
@click.argument("bots", nargs=-1, metavar="BOT BOT")
@click.option(
    "--games",
    type=int,
    metavar="N",
    help=f"Games, not pairs. By default {DEFAULT_GAMES}, or up to {DEFAULT_SPRT_GAMES} with --sprt.",
)
@click.option(
    "--sprt",
    metavar="ELO0,ELO1",
    help="Stop once the games tell these two leads apart. Add ,ALPHA,BETA for error rates other than 0.05.",
)
@run_options
def command(game: str, bots: tuple[str, ...], sprt: str | None, as_json: bool, **settings: Any) -> None:
    """Is the first BOT stronger than the second? Each set-up is played from both sides.

    \b
    turnkit match gomoku bot.py bot.py +rev=HEAD~1 --sprt 0,20 --out runs/new
    """
    entrants = parse_entrants(bots)
    if len(entrants) != 2:
        raise InputError(f"a match takes two bots, not {len(entrants)}")
    try:
        test = None if sprt is None else [float(number) for number in sprt.split(",")]
    except ValueError:
        raise InputError(f"--sprt takes numbers, such as 0,10, and not {sprt!r}") from None
    with reporting() as callbacks:
        summary = match(game, entrants[0], entrants[1], sprt=test, **callbacks, **settings)
    print_run(summary, as_json, _print_summary)
    finish_with_report(settings["out"])


def _print_summary(summary: MatchSummary) -> None:
    click.echo(describe_run(summary) + "\n")
    wins, draws, losses = summary["wins"], summary["draws"], summary["losses"]
    rows = [
        (
            bot["bot"],
            *record,
            f"{bot['mean_score']:.2f}",
            f"{bot['max_ms']:.1f}",
            describe_faults(bot["faults"]),
        )
        for bot, record in zip(summary["bots"], [(wins, draws, losses), (losses, draws, wins)], strict=True)
    ]
    print_table(("bot", "wins", "draws", "losses", "mean score", "max ms", "faults"), rows, ("bot", "faults"))
    for bot in summary["bots"]:
        for verdict, fault in bot["first_faults"].items():
            where = f"first {verdict} in game {fault['number']} (seed {fault['seed']})"
            click.echo(f"\n{as_text(bot['bot'])}: {where}: {as_text(fault['detail'], lines=True)}")
    click.echo(f"\nElo     {describe_elo(summary['elo'], summary['elo_low'], summary['elo_high'])} (95%)")
    click.echo(f"Margin  {describe_margin(summary)} points a game")
    click.echo(f"Pairs   {' '.join(map(str, summary['pentanomial']))} (worth 0, 0.5, 1, 1.5 and 2 wins)")
    if test := summary["sprt"]:
        line = "SPRT    LLR {llr:.2f} [{lower:.2f}, {upper:.2f}], " + _DECISIONS[test["decision"]]
        click.echo(line.format(**test))
        return
    first, second = (as_text(bot["bot"]) for bot in summary["bots"])
    stronger = first if summary["elo_low"] > 0 else second if summary["elo_high"] < 0 else None
    click.echo(f"\n{stronger} is stronger." if stronger else "\nThese games do not show which is stronger.")
