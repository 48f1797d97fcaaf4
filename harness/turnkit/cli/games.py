"""turnkit games"""

from __future__ import annotations

from typing import Any

import click

from turnkit import games
from turnkit.cli.options import json_option
from turnkit.cli.output import print_json
from turnkit.judge.game import Game


@click.command("games")
@json_option
def command(as_json: bool) -> None:
    """List the judges, their limits and their bots, and mark the facts that are assumed."""
    if as_json:
        print_json({"games": [_described(game) for game in games.load_all()]})
        return
    for game in games.load_all():
        click.echo(f"{click.style(game.name, bold=True)}: {game.title}")
        rows = [(fact.subject, fact.value + " [assumed]" * fact.assumed) for fact in game.facts]
        rows += [("bots", ", ".join(game.bots)), ("logs", ", ".join(game.log_formats))]
        formatter = click.HelpFormatter()
        with formatter.indentation():
            formatter.write_dl(rows)
        click.echo(formatter.getvalue())


def _described(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "seats": list(game.seat_counts),
        "limits": game.limits._asdict(),
        "facts": [fact._asdict() for fact in game.facts],
        "bots": list(game.bots),
        "logs": list(game.log_formats),
    }
