"""turnkit report"""

from __future__ import annotations

import click

from turnkit.cli.options import judge_option
from turnkit.cli.output import as_text
from turnkit.viewer.report_page import DEFAULT_LOSSES, write_report


@click.command("report")
@click.argument("folder", metavar="DIR")
@click.option("--bot", metavar="NAME", help="List this bot's losses, instead of the first bot's.")
@click.option(
    "--losses",
    type=int,
    default=DEFAULT_LOSSES,
    metavar="N",
    help=f"Write replay pages for at most this many losses. By default {DEFAULT_LOSSES}.",
)
@judge_option
def command(folder: str, bot: str | None, losses: int) -> None:
    """Write DIR/report.html for the match or tournament that was run with --out DIR.

    The run may be unfinished, or still going.
    """
    click.echo(as_text(str(write_report(folder, bot=bot, losses=losses))))
