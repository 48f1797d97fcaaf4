"""Measures the replay page of a 2,000-round, six-player spe_ed game on 80x80: its size, and its scrubbing.

Needs playwright, and chromium on PATH.
"""

from __future__ import annotations

import random
import shutil
import statistics
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from turnkit.games.spe_ed import GAME
from turnkit.games.spe_ed.referee import SpeEdReferee
from turnkit.games.spe_ed.rules import Player
from turnkit.judge.record import Exchange, Record, SeatResult, Turn
from turnkit.judge.verdicts import Verdict
from turnkit.viewer import write_page

SIDE = 80
# Each player sweeps a band of rows. The board has room for only two to last 2,000 rounds.
BAND_ROWS = (25, 7, 7, 7, 7, 27)
OFFLINE_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
# Reading a pixel back makes the browser finish drawing the board, and asking for a size makes it lay out.
_SCRUB = """async (frames) => {
  const scrubber = document.getElementById("scrubber"), board = document.getElementById("board"), costs = [];
  const start = performance.now();
  for (const frame of frames) {
    await new Promise(requestAnimationFrame);
    const before = performance.now();
    scrubber.value = frame;
    scrubber.dispatchEvent(new Event("input"));
    board.getContext("2d").getImageData(0, 0, 1, 1), document.body.offsetHeight;
    costs.push(performance.now() - before);
  }
  return [costs, (1000 * frames.length) / (performance.now() - start)];
}"""


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE_FLAGS)


def long_game() -> Record:
    """Times and memory are random on every turn, which is the worst case for the page's size."""
    chance = random.Random(1)
    tops = accumulate(BAND_ROWS[:-1], initial=0)
    setup = {"width": SIDE, "height": SIDE, "players": [{"x": 0, "y": y, "direction": "right"} for y in tops]}
    referee, turns = SpeEdReferee(setup), []
    while not referee.over:
        number = referee.turn
        moves = {seat: _sweep(referee.board.players[seat]) for seat in referee.board.active_seats()}
        exchanges = {
            seat: Exchange(chance.uniform(0, 119), chance.uniform(0, 119), chance.randrange(99_999), 120)
            for seat in moves
        }
        referee.play(moves)
        turns.append(Turn(number, moves, {"heads": referee.fact("heads")}, exchanges))
    seats = [
        SeatResult("sweeper", score, place, Verdict.OK, "", None, 0, 0, 0, 0, 0, 0, 0, "")
        for score, place in zip(referee.scores(), referee.places(), strict=True)
    ]
    limits = [GAME.limits] * len(seats)
    return Record(GAME.name, 1, setup, {}, limits, {}, turns, len(turns), seats, referee.outcome())


def _sweep(player: Player) -> str:
    if player.x == SIDE - 1 and player.direction != "left":
        return "turn_right"
    return "turn_left" if player.x == 0 and player.direction != "right" else "change_nothing"


def main() -> None:
    record = long_game()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "game.html")
        start_s = time.perf_counter()
        write_page(record, path)
        written_s = time.perf_counter() - start_s
        print(f"{len(record.turns)} rounds: {path.stat().st_size:,} bytes, written in {written_s:.2f} s")
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        start_s = time.perf_counter()
        page.goto(path.as_uri())
        page.wait_for_selector("body.ready")
        print(f"opened in {time.perf_counter() - start_s:.2f} s")
        dragged = list(range(0, len(record.turns), 7))
        for name, frames in (("dragging", dragged), ("random jumps", random.Random(1).sample(dragged, 200))):
            costs_ms, rate = page.evaluate(_SCRUB, frames)
            median_ms, high_ms = statistics.median(costs_ms), statistics.quantiles(costs_ms, n=20)[-1]
            print(
                f"{name}: median {median_ms:.1f} ms, 95% under {high_ms:.1f} ms, {rate:.0f} frames a second"
            )


if __name__ == "__main__":
    main()
