"""Measures the harness itself, as ratios within one run. docs/performance.md has the method and figures.

An official referee is given as a command that plays one whole game. In it, {bot} stands for the command of
a bot, {entry} for that command as one shell word, and {map} for the map file.
"""

from __future__ import annotations

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from turnkit import games
from turnkit.judge.bots import prepare_bot
from turnkit.judge.loop import open_table
from turnkit.judge.match import plan_match, team_count
from turnkit.judge.programs import PYTHON_FILE, Bot, Program
from turnkit.judge.referee import Request, line_framing
from turnkit.judge.system import describe_machine

TURNKIT = str(Path(sys.executable).with_name("turnkit"))
EXCHANGES = 5000
MESSAGE_BYTES = 700  # about a turn of either game
ECHO = "import os\nwhile os.read(0, 65536):\n    os.write(1, b'0\\n')\n"
# The command runs in a parent that reports its own resident peak, which its bots cannot add to.
PEAK = (
    "import atexit, sys; from turnkit.cli import main; "
    "atexit.register(lambda: print(open('/proc/self/status').read(), file=sys.stderr)); main()"
)


def wall_s(argv: Sequence[str]) -> float:
    started_s = time.perf_counter()
    subprocess.run(argv, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started_s


def compare(
    name: str, ours: Callable[[], float], theirs: Callable[[], float], runs: int, target: str
) -> None:
    """Alternates the two, so that a change in the machine's speed touches both."""
    pairs = [(ours(), theirs()) for _ in range(runs + 1)][1:]
    our_ms, their_ms = (statistics.median(times_s) * 1000 for times_s in zip(*pairs, strict=True))
    ratios = sorted(our_s / their_s for our_s, their_s in pairs)
    print(
        f"{name}: {our_ms:.4g} ms / {their_ms:.4g} ms = {statistics.median(ratios):.2f} "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f} in {runs} runs; target {target})"
    )


def bare_round_trip_s(message: bytes) -> float:
    with subprocess.Popen(
        [sys.executable, "-c", ECHO], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as echo:
        assert echo.stdin is not None and echo.stdout is not None
        to_echo, from_echo = echo.stdin.fileno(), echo.stdout.fileno()
        started_s = 0.0
        for index in range(EXCHANGES + 1):
            os.write(to_echo, message)
            os.read(from_echo, 65536)
            started_s = started_s if index else time.perf_counter()
        return (time.perf_counter() - started_s) / EXCHANGES


def served_turn_s(name: str, message: bytes) -> float:
    """One turn through the game's own table, with all its limit-keeping but no referee."""
    game = games.load(name)
    echo = Bot("echo", Program("python", files={PYTHON_FILE: ECHO.encode()}))
    match = plan_match(game, [echo] * team_count(game), seed=1)
    requests = [Request(seat, message, 5000, line_framing) for seat in range(len(match.bots))]
    turns = [requests] if game.simultaneous else [[request] for request in requests]
    with open_table(game, match) as table:
        table.serve(requests, 0)
        started_s = time.perf_counter()
        for turn in range(EXCHANGES):
            table.serve(turns[turn % len(turns)], turn)
        return (time.perf_counter() - started_s) / EXCHANGES


def compare_transport(name: str, runs: int) -> None:
    message = bytes(MESSAGE_BYTES)
    ours, bare = (lambda: served_turn_s(name, message)), (lambda: bare_round_trip_s(message))
    compare(f"{name}, a turn's transport / a bare round trip", ours, bare, runs, "5")


def compare_game(name: str, official: str, map_file: str | None, folder: Path, runs: int) -> None:
    bundle = folder / f"{name}_bot.py"
    bundle.write_bytes(prepare_bot(games.load(name), "random").program.files[PYTHON_FILE])
    bot = shlex.join([sys.executable, "-S", str(bundle)])
    theirs = official.format(bot=bot, entry=shlex.quote(bot), map=shlex.quote(map_file or ""))
    ours = [TURNKIT, "play", name, "random", "random", "--seed", "1"]
    ours += ["--map", map_file] if map_file and "{map}" in official else []
    label = f"{name}, turnkit play / the official referee"
    compare(label, lambda: wall_s(ours), lambda: wall_s(["sh", "-c", theirs]), runs, "0.7")


def peak_mb(arguments: Sequence[str]) -> float:
    done = subprocess.run(
        [sys.executable, "-c", PEAK, *arguments], check=True, capture_output=True, text=True
    )
    return int(done.stderr.partition("VmHWM:")[2].split()[0]) / 1024


def measure_replay(folder: Path) -> None:
    for turns in (300, 600, 1200):
        log = str(folder / f"{turns}.txt")
        wall_s([TURNKIT, "play", "coderunner", "greedy", "greedy", "--turns", str(turns), "--log", log])
        replay_ms = min(wall_s([TURNKIT, "replay", log]) for _ in range(5)) * 1000
        size_kb = os.path.getsize(log) // 1024
        print(f"replay of {turns} turns, {size_kb} KB: {replay_ms:.0f} ms, {peak_mb(['replay', log]):.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--official", nargs=2, action="append", default=[], metavar=("GAME", "COMMAND"))
    parser.add_argument("--map", metavar="FILE")
    parser.add_argument("--runs", type=int, default=11)
    arguments = parser.parse_args()
    print(describe_machine(), f"load {os.getloadavg()[0]:.2f}")
    shows_help, bare_start = [TURNKIT, "--help"], [sys.executable, "-c", "pass"]
    label = "turnkit --help / a bare start"
    compare(label, lambda: wall_s(shows_help), lambda: wall_s(bare_start), arguments.runs, "10")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("coderunner", "samurai"):
            compare_transport(name, arguments.runs)
        for name, official in arguments.official:
            compare_game(name, official, arguments.map, Path(folder), arguments.runs)
        for game in games.load_all():
            bots = ["greedy"] * game.seat_counts[-1]
            peak = peak_mb(["play", game.name, *bots, "--seed", "1"])
            print(f"{game.name}, the harness's peak: {peak:.1f} MB (target 60)")
        measure_replay(Path(folder))


if __name__ == "__main__":
    main()
