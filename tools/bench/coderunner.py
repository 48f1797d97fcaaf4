"""Measures the CodeRunner bot, one game at a time. docs/bots/coderunner.md has the figures."""

from __future__ import annotations

import argparse
import os
import time
from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

from tools.parts import add_parts, run_part
from turnbots.coderunner.engine.enemies import ChaseGraph, first_states
from turnbots.coderunner.engine.terrain import Terrain
from turnbots.coderunner.engine.world import World
from turnbots.coderunner.protocol import COMMANDS, Opening
from turnkit import api
from turnkit.errors import InputError
from turnkit.games.coderunner import wire
from turnkit.games.coderunner.map_file import load_map
from turnkit.games.coderunner.referee import CodeRunnerReferee
from turnkit.judge.referee import Referee

IDLE = str(Path(__file__).parents[1] / "coderunner" / "idle.py")
SIMULATED_GAMES = 20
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
            raise InputError(f"{result.bot}: {result.verdict.value}: {result.detail}")
    exchanges = [turn.exchanges[seat] for turn in record.turns]
    # A death is intended only if the bot said so on that turn, having chosen it over a line that lived.
    unintended = sum(CHOSEN_DEATH not in exchanges[turn].output for turn in death_turns)
    turn_ms = [exchange.ms for exchange in exchanges]
    print(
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
    print(f"{bot} against an idle opponent")
    results = [play(bot, IDLE, board, 0, turns) for board in boards]
    print(f"  mean {with_error([result.score for result in results])}")
    return results


def head_to_head(bot: str, opponent: str, boards: Sequence[str], turns: int) -> list[Result]:
    print(f"{bot} against {opponent}")
    results = [play(bot, opponent, board, seat, turns) for board in boards for seat in (0, 1)]
    margins = [result.score - result.other_score for result in results]
    print(f"  won {sum(margin > 0 for margin in margins)} of {len(margins)}; margin {with_error(margins)}")
    return results


def summarise(results: Sequence[Result]) -> None:
    first_ms = max(result.turn_ms[0] for result in results)
    later_ms = sorted(ms for result in results for ms in result.turn_ms[1:])
    print(
        f"{len(results)} games: {sum(result.deaths for result in results)} deaths,"
        f" {sum(result.unintended_deaths for result in results)} unintended;"
        f" {sum(result.late_turns for result in results)} late turns in {len(later_ms) + len(results)}"
        f" (opponents: {sum(result.other_late_turns for result in results)})\n"
        f"turns: mean {mean(later_ms):.1f} ms, 99th percentile {later_ms[len(later_ms) * 99 // 100]:.0f} ms,"
        f" slowest {later_ms[-1]:.0f} ms; slowest first turn {first_ms:.0f} ms;"
        f" peak memory {max(result.peak_kb for result in results) // 1024} MB"
    )


def run_idle(options: argparse.Namespace) -> None:
    """The score against an opponent that stands still."""
    summarise(against_idle(options.bot, options.maps, options.turns))


def run_generated(options: argparse.Namespace) -> None:
    """The same on ten generated maps, beside a peer's."""
    maps = [f"random:{options.seed + number}" for number in range(10)]
    ours = against_idle(options.bot, maps, options.turns)
    if options.peer:
        theirs = against_idle(options.peer, maps, options.turns)
        ratio = sum(each.score for each in ours) / sum(each.score for each in theirs)
        print(f"  {options.bot} scored {ratio:.2f} times as much")
    summarise(ours)


def run_duels(options: argparse.Namespace) -> None:
    """Each map from both sides."""
    summarise(head_to_head(options.bot, options.opponent, options.maps, options.turns))


def run_simulator(options: argparse.Namespace) -> None:
    """Turns a second of the bot's simulator, with both runners playing at random."""
    random, spent_s = Random(0), 0.0
    for path in options.maps:
        opening = Opening(iter(wire.opening(load_map(path), options.turns, 0).splitlines()))
        terrain = Terrain(opening)
        first = World(terrain, first_states(ChaseGraph(terrain), opening))
        for _ in range(SIMULATED_GAMES):
            pairs = [random.choices(range(len(COMMANDS)), k=2) for _ in range(options.turns)]
            world, started_s = first, time.process_time()
            for mine, theirs in pairs:
                world = world.step(mine, theirs)
            spent_s += time.process_time() - started_s
    print(f"{len(options.maps) * SIMULATED_GAMES * options.turns / spent_s:,.0f} whole turns a CPU second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = add_parts(parser, run_idle, run_generated, run_duels, run_simulator)
    parts["duels"].add_argument("opponent", metavar="BOT")
    parts["generated"].add_argument("--peer", metavar="BOT")
    parts["generated"].add_argument("--seed", type=int, default=9001, help="of the first map")
    for name in "idle", "duels", "simulator":
        parts[name].add_argument("maps", nargs="+", metavar="MAP")
    for name in "idle", "generated", "duels":
        parts[name].add_argument("--bot", default="submission")
    for part in parts.values():
        part.add_argument("--turns", type=int, default=700)
    run_part(parser)


if __name__ == "__main__":
    main()
