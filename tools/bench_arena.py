"""Measures the arena, as ratios within one run. docs/runs.md has the method and figures.

An official referee is given as a command that plays one whole game. In it, {bot} stands for the command of
a bot, {entry} for that command as one shell word, and {map} for the map file.
"""

from __future__ import annotations

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from turnkit import games
from turnkit.arena.head_to_head import match
from turnkit.judge.bots import prepare_bot
from turnkit.judge.programs import PYTHON_FILE
from turnkit.judge.system import describe_machine

TURNKIT = str(Path(sys.executable).with_name("turnkit"))
GAMES_IN_A_SAMPLE = 10
# Both programs exit at once, so that what is left is the arena's own work and starting two processes.
CHEAPEST = ["spe_ed", "cmd:true", "cmd:true", "--size", "10x10"]
BUSY_BOT = """
from turnbots.gomoku import uniform

def play_games(step, rival_x, rival_y):
    sum(number * number for number in range(200_000))
    uniform.play_games(step, rival_x, rival_y)
"""


def report(line: str) -> None:
    print(f"{line} [load {os.getloadavg()[0]:.2f}]", flush=True)


def report_ratio(name: str, pairs_s: Sequence[tuple[float, float]], target: str) -> None:
    top_ms, bottom_ms = (statistics.median(times_s) * 1000 for times_s in zip(*pairs_s, strict=True))
    ratios = sorted(top_s / bottom_s for top_s, bottom_s in pairs_s)
    report(
        f"{name}: {top_ms:.0f} ms / {bottom_ms:.0f} ms = {statistics.median(ratios):.2f} "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f} in {len(ratios)} runs; target {target})"
    )


def wall_s(argv: Sequence[str], folder: Path) -> float:
    started_s = time.perf_counter()
    subprocess.run(argv, check=True, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started_s


def game_in_a_match_s(name: str, bot: str, **settings: Any) -> float:
    """From the end of the first game to the end of the last, one game at a time."""
    reached_s: dict[int, float] = {}

    def note(progress: Any) -> None:
        reached_s.setdefault(progress.played, time.perf_counter())

    match(name, bot, bot, games=GAMES_IN_A_SAMPLE + 1, jobs=1, seed=1, on_progress=note, **settings)
    return (reached_s[GAMES_IN_A_SAMPLE + 1] - reached_s[1]) / GAMES_IN_A_SAMPLE


def compare_with_referee(
    name: str, official: str, command: str | None, map_file: str | None, folder: Path, runs: int
) -> None:
    bundle = folder / f"{name}_bot.py"
    bundle.write_bytes(prepare_bot(games.load(name), "random").program.files[PYTHON_FILE])
    bot, our_bot = (
        command or shlex.join([sys.executable, "-S", str(bundle)]),
        f"cmd:{command}" if command else "random",
    )
    map_file = os.path.abspath(map_file) if map_file and "{map}" in official else None
    theirs = ["sh", "-c", official.format(bot=bot, entry=shlex.quote(bot), map=shlex.quote(map_file or ""))]
    plain, kept = [], []
    for run in range(runs):  # in turn, so that a change in the machine's speed touches both
        their_s = statistics.median(wall_s(theirs, folder) for _ in range(3))
        plain.append((game_in_a_match_s(name, our_bot, map=map_file), their_s))
        kept.append((game_in_a_match_s(name, our_bot, map=map_file, out=folder / f"{name}-{run}"), their_s))
    report_ratio(f"{name}, a game in a match / the official referee", plain, "0.35")
    report_ratio(f"{name}, the same with --out", kept, "0.35")


def compare_jobs(folder: Path, runs: int) -> None:
    (folder / "busy.py").write_text(BUSY_BOT)
    argv = [TURNKIT, "match", "gomoku", "busy.py", "busy.py", "--games", "8", "--seed", "1", "--persistent"]
    argv += ["--traps", "100"]  # fives are then rare, so the games are about equally long
    pairs_s = [
        (wall_s([*argv, "--jobs", "1"], folder), wall_s([*argv, "--jobs", "2"], folder)) for _ in range(runs)
    ]
    report_ratio("CPU-bound bots that take turns, one job / two jobs", pairs_s, "1.7")


def resident_peaks_kb(pid: int) -> list[int]:
    """Of the command, then of each of its workers."""
    workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    statuses = (Path(f"/proc/{each}/status").read_text() for each in (pid, *workers))
    return [int(status.partition("VmHWM:")[2].split()[0]) for status in statuses]


def measure_long_run(count: int, folder: Path) -> None:
    argv = [
        TURNKIT,
        "match",
        *CHEAPEST,
        "--games",
        str(count),
        "--jobs",
        "2",
        "--out",
        f"run-{count}",
        "--json",
    ]
    own_kb = worker_kb = 0
    started_s = time.perf_counter()
    with subprocess.Popen(argv, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(OSError, IndexError):  # a process has just ended
                own_kb, *workers_kb = resident_peaks_kb(run.pid)
                worker_kb = max([worker_kb, *workers_kb])
            time.sleep(0.05)
        game_ms = (time.perf_counter() - started_s) / count * 1000
        assert json.loads(run.communicate()[0])["games"] == count
    resume_s = statistics.median(wall_s(argv, folder) for _ in range(3))
    report(
        f"{count} of the cheapest games: {game_ms:.2f} ms a game, peak {own_kb / 1024:.1f} MB, "
        f"a worker {worker_kb / 1024:.1f} MB; resuming takes {resume_s:.2f} s (target 2)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--official", nargs=2, action="append", default=[], metavar=("GAME", "COMMAND"))
    parser.add_argument(
        "--bot", nargs=2, action="append", default=[], metavar=("GAME", "COMMAND"), help="instead of `random`"
    )
    parser.add_argument("--map", metavar="FILE")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=["referees", "jobs", "length"])
    arguments = parser.parse_args()
    report(str(describe_machine()))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, official in arguments.official if arguments.only in (None, "referees") else ():
            command = dict(arguments.bot).get(name)
            compare_with_referee(name, official, command, arguments.map, folder, arguments.runs)
        if arguments.only in (None, "jobs"):
            compare_jobs(folder, arguments.runs)
        if arguments.only in (None, "length"):
            for count in (1000, 10_000):
                measure_long_run(count, folder)


if __name__ == "__main__":
    main()
