"""Measures a CodeRunner bot at the judge's limits, one game at a time."""

from __future__ import annotations

import os
from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from typing import NamedTuple

import click

from turnkit import api
from turnkit.errors import InputError
from turnkit.games.coderunner.referee import CodeRunnerReferee
from turnkit.judge.referee import Referee

IDLE = str(Path(__file__).with_name("idle.py"))
PARTS = ("idle", "generated", "peer", "lookahead")
CHOSEN_DEATH = "@overlay note dying on purpose"


class Result(NamedTuple):
    """One game, from one bot's side."""

    score: int
    other_score: int
    deaths: int
    unintended_deaths: int
    late_turns: int
    other_late_turns: int
    turn_ms: list[float]
    peak_kb: int


def play(bot: str, opponent: str, board: str, seat: int, turns: int) -> Result:
    death_turns: list[int] = []

    def note_deaths(referee: Referee) -> None:
        assert isinstance(referee, CodeRunnerReferee)
        for event in referee.world.events:
            if event.kind in ("runner_caught", "runner_crushed") and seat in event.seats:
                death_turns.append(referee.turn - 1)

    bots = [opponent, bot] if seat else [bot, opponent]
    record = api.play("coderunner", bots, seed=0, overlays=True, on_turn=note_deaths, map=board, turns=turns)
    mine, other = record.seats[seat], record.seats[1 - seat]
    for result in record.seats:
        if result.verdict.value not in ("ok", "timeout"):
            raise click.ClickException(f"{result.bot}: {result.verdict.value}: {result.detail}")
    exchanges = [turn.exchanges[seat] for turn in record.turns]
    # A death is intended only if the bot said so on that turn, having chosen it over a line that lived.
    unintended = sum(CHOSEN_DEATH not in exchanges[turn].output for turn in death_turns)
    turn_ms = [exchange.ms for exchange in exchanges]
    click.echo(
        f"  {Path(board).stem:<14} {('red', 'blue')[seat]:<4} {mine.score:>6} : {other.score:<6}"
        f" deaths {len(death_turns)} ({unintended} unintended)  late {mine.late_turns} : {other.late_turns}"
        f"  mean {mean(turn_ms):.1f} ms  slowest {mine.max_ms:.0f} ms  load {os.getloadavg()[0]:.1f}"
    )
    return Result(
        mine.score, other.score, len(death_turns), unintended, mine.late_turns, other.late_turns,
        turn_ms, mine.peak_kb + mine.idle_kb,
    )  # fmt: skip


def with_error(values: Sequence[float]) -> str:
    error = f" (standard error {stdev(values) / sqrt(len(values)):.0f})" if len(values) > 1 else ""
    return f"{mean(values):.0f}{error}"


def against_idle(bot: str, boards: Sequence[str], turns: int) -> list[Result]:
    click.echo(f"{bot} against an idle opponent")
    results = [play(bot, IDLE, board, 0, turns) for board in boards]
    click.echo(f"  mean {with_error([result.score for result in results])}")
    return results


def head_to_head(bot: str, opponent: str, boards: Sequence[str], turns: int) -> list[Result]:
    click.echo(f"{bot} against {opponent}")
    results = [play(bot, opponent, board, seat, turns) for board in boards for seat in (0, 1)]
    margins = [result.score - result.other_score for result in results]
    click.echo(
        f"  won {sum(margin > 0 for margin in margins)} of {len(margins)}; margin {with_error(margins)}"
    )
    return results


def summarise(results: Sequence[Result]) -> None:
    first_ms = max(result.turn_ms[0] for result in results)
    later_ms = sorted(ms for result in results for ms in result.turn_ms[1:])
    click.echo(
        f"{len(results)} games: {sum(result.deaths for result in results)} deaths,"
        f" {sum(result.unintended_deaths for result in results)} unintended;"
        f" {sum(result.late_turns for result in results)} late turns in {len(later_ms) + len(results)}"
        f" (opponents: {sum(result.other_late_turns for result in results)})\n"
        f"turns: mean {mean(later_ms):.1f} ms, 99th percentile {later_ms[len(later_ms) * 99 // 100]:.0f} ms,"
        f" slowest {later_ms[-1]:.0f} ms; slowest first turn {first_ms:.0f} ms;"
        f" peak memory {max(result.peak_kb for result in results) // 1024} MB"
    )


@click.command(help=__doc__)
@click.argument("maps", nargs=-1, required=True)
@click.option("--bot", default="submission", show_default=True)
@click.option("--peer", help="A bot to compare with, such as cmd:PROGRAM.")
@click.option(
    "--part", "parts", multiple=True, type=click.Choice(PARTS), help="Default: all that can be run."
)
@click.option("--first-seed", default=9001, show_default=True, help="Of the ten generated maps.")
@click.option("--turns", default=700, show_default=True, type=click.IntRange(2, 1200))
def main(
    maps: Sequence[str], bot: str, peer: str | None, parts: Sequence[str], first_seed: int, turns: int
) -> None:
    if "peer" in parts and not peer:
        raise click.UsageError("--part peer needs --peer")
    parts = parts or PARTS
    results: list[Result] = []
    try:
        if "idle" in parts:
            results += against_idle(bot, maps, turns)
        if "generated" in parts:
            generated = [f"random:{first_seed + number}" for number in range(10)]
            ours = against_idle(bot, generated, turns)
            results += ours
            if peer:
                theirs = against_idle(peer, generated, turns)
                ratio = sum(each.score for each in ours) / sum(each.score for each in theirs)
                click.echo(f"  {bot} scored {ratio:.2f} times as much")
        if "peer" in parts and peer:
            results += head_to_head(bot, peer, maps, turns)
        if "lookahead" in parts:
            results += head_to_head(bot, "lookahead", maps, turns)
    except InputError as error:
        raise click.UsageError(str(error)) from None
    summarise(results)


if __name__ == "__main__":
    main()
