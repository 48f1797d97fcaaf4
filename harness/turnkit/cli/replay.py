"""turnkit replay"""

from __future__ import annotations

import click

from turnkit.cli.options import json_option
from turnkit.cli.output import as_text, print_json, print_table
from turnkit.judge.replay import Replay, Replayer


@click.command("replay")
@click.argument("log")
@json_option
def command(log: str, as_json: bool) -> None:
    """Run LOG through the referee and name the first turn that differs.

    LOG is a record of ours or a judge's own log, plain or compressed. Exits with 1 if it breaks the rules.
    """
    replayer = Replayer(log)
    result = replayer.finish()
    if as_json:
        print_json(result.summary())
    else:
        _print_replay(replayer, result)
    raise SystemExit(0 if result.agrees else 1)


def _print_replay(replayer: Replayer, result: Replay) -> None:
    click.echo(replayer.referee.draw() + "\n")
    seats = replayer.game.seat_names(len(result.scores))
    names = [*result.names, *[""] * len(seats)]
    print_table(
        ("seat", "bot", "score"), list(zip(seats, names, result.scores, strict=False)), ("seat", "bot")
    )
    click.echo(f"\n{result.game}, {result.format}: {result.turns} turns replayed.")
    if difference := result.first_difference:
        where = f"{replayer.file.path}:{difference.line}"
        click.echo(as_text(f"{where}: first difference on turn {difference.turn}: {difference.what}"))
    elif result.complete:
        click.echo(f"The log agrees with the rules. {as_text(result.outcome)}")
    else:
        click.echo(
            "The log is cut off before the end of the game. It agrees with the rules as far as it goes."
        )
