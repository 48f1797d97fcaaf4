"""What the benchmarks of speed share: timing a command, and reporting a ratio."""

from __future__ import annotations

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from turnkit import games
from turnkit.judge.bots import prepare_bot
from turnkit.judge.programs import PYTHON_FILE

TURNKIT = str(Path(sys.executable).with_name("turnkit"))


def wall_s(argv: Sequence[str], folder: Path | None = None) -> float:
    started_s = time.perf_counter()
    subprocess.run(argv, check=True, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started_s


def report(line: str) -> None:
    print(f"{line} [load {os.getloadavg()[0]:.2f}]", flush=True)


def report_ratio(name: str, pairs_s: Sequence[tuple[float, float]]) -> None:
    top_ms, bottom_ms = (statistics.median(times_s) * 1000 for times_s in zip(*pairs_s, strict=True))
    ratios = sorted(top_s / bottom_s for top_s, bottom_s in pairs_s)
    report(
        f"{name}: {top_ms:.4g} ms / {bottom_ms:.4g} ms = {statistics.median(ratios):.2f} "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f} in {len(ratios)} runs)"
    )


def add_official(part: argparse.ArgumentParser) -> None:
    part.add_argument("game")
    part.add_argument(
        "official",
        metavar="COMMAND",
        help="plays one whole game under the official referee. In it, {bot} stands for the command of a bot, "
        "{entry} for that command as one shell word, and {map} for the map file",
    )
    part.add_argument("--map", type=os.path.abspath, metavar="FILE")


def official_argv(options: argparse.Namespace, folder: Path, bot: str | None = None) -> list[str]:
    """Between two of this bot, or else of the game's `random`."""
    bundle = folder / "random_bot.py"
    bundle.write_bytes(prepare_bot(games.load(options.game), "random").program.files[PYTHON_FILE])
    bot = bot or shlex.join([sys.executable, "-S", str(bundle)])
    command = options.official.format(bot=bot, entry=shlex.quote(bot), map=shlex.quote(options.map or ""))
    return ["sh", "-c", command]
