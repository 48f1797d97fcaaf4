"""The spe_ed bot's benchmark: `python -m tools.spe_ed.bench PART --out DIR`.

Each part runs alone and keeps its games and figures in a folder of its own under DIR, named for its
settings and the build of the bot. Run it again to resume. docs/bots/spe_ed.md has the method.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from tools.spe_ed import contests, filling, speed
from turnkit.errors import InputError
from turnkit.judge.system import describe_machine

SUBMISSION = Path(__file__).parents[2] / "submissions" / "spe_ed.py"
_GAMES: dict[str, Callable[..., contests.Figures]] = {
    "duels": contests.duels,
    "crowd": contests.crowd,
    "peer": contests.peer_duels,
    "deadlines": contests.deadlines,
}


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(description=__doc__)
    parts = top.add_subparsers(dest="part", required=True)

    def part(name: str, about: str, **defaults: int | str) -> argparse.ArgumentParser:
        added = parts.add_parser(name, help=about, description=about)
        added.add_argument("--out", type=Path, required=True, help="where results are kept")
        for key, value in {"seed": 1000, **defaults}.items():
            added.add_argument(
                "--" + key.replace("_", "-"), type=type(value), default=value, help=f"default: {value}"
            )
        return added

    duels = part("duels", "paired games on CPU time", opponent="hybrid", games=100, size="20x20", cpu_ms=10)
    duels.add_argument("--opponent-ms", type=int, default=0, help="its CPU time, if that is to differ")
    part("crowd", "games against five of hybrid", games=30, size="41x41", cpu_ms=10)
    peer = part(
        "peer", "paired games on a clock", games=20, size="24x24", time_ms=1000, transport="websocket"
    )
    peer.add_argument("peer", metavar="BOT", help="such as cmd:COMMAND, a client that reads URL and KEY")
    rates = part("speed", "rollouts and territory evaluations a CPU second", positions=5)
    rates.add_argument("--brot", metavar="cmd:COMMAND", help="Brot, built with `info`; `-client rollouts`")
    fill = part("filling", "survival alone in closed regions", cpu_ms=20)
    fill.add_argument("logs", type=Path, nargs="+", metavar="LOG", help="games that `turnkit replay` reads")
    part("deadlines", "late answers", rounds=20_000, time_ms=120)
    return top


def run(arguments: Sequence[str] | None = None) -> contests.Figures:
    settings = vars(parser().parse_args(arguments))
    part, out = settings.pop("part"), settings.pop("out")
    fixed = {key: value for key, value in settings.items() if key not in ("games", "rounds")}
    digest = hashlib.sha256(repr(fixed).encode() + SUBMISSION.read_bytes()).hexdigest()
    folder = out / f"{part}-{digest[:8]}"
    folder.mkdir(parents=True, exist_ok=True)
    load_before, stolen_before_s = os.getloadavg()[0], _stolen_s()
    if part == "speed":
        figures = speed.rates(**settings)
    elif part == "filling":
        figures = filling.fill_figures(**settings)
    else:
        figures = _GAMES[part](**settings, out=folder)
    figures["stolen_s"] = round(_stolen_s() - stolen_before_s, 1)
    loads = [round(load_before, 1), round(os.getloadavg()[0], 1)]
    kept = {"settings": settings, "machine": describe_machine(), "load_before_and_after": loads, **figures}
    (folder / "figures.json").write_text(json.dumps(kept, default=str) + "\n", encoding="utf-8")
    return figures


def _stolen_s() -> float:
    """How long a virtual machine's host has kept its cores from running. The load average hides this."""
    return int(Path("/proc/stat").read_text(encoding="ascii").split()[8]) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    try:
        for name, figure in run().items():
            print(f"{name}: {json.dumps(figure)}")
    except InputError as error:
        raise SystemExit(str(error)) from None
