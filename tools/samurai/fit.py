"""Fits the SamurAI bot's weights, and writes them to its weights.py.

    python -m tools.samurai.fit FOLDER --peer COMMAND --peer COMMAND

Each round plays games in pure and mixed teams, and then fits to the latest rounds. A run resumes from FOLDER.
"""

import argparse
import json
import pickle
import random
import subprocess
from collections import deque
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import mean

import numpy as np

from tools.samurai.critic import STYLES, Critic
from tools.samurai.habit_fit import fit_habits
from tools.samurai.regression import Corrector, Lotteries, fit_hazards, fit_linear, lotteries, rounded
from tools.samurai.sparring import AGAIN, EARLIER, FIRST_PEER, LEARNER, Game, Ring
from tools.samurai.start import START, Weights
from tools.samurai.twin import Twin
from turnbots.samurai.engine.features import EXPOSURES
from turnbots.samurai.engine.model import INPUTS

WEIGHTS_FILE = Path(__file__).resolve().parents[2] / "submissions/src/turnbots/samurai/engine/weights.py"
EXPLORE_SHARE = 0.35
# In squares of lead: a plan that scores this much less is drawn e times less often.
TEMPERATURE = 3.0
HABIT_ROUNDS = (1, 2, 5, 9)
ROUNDS_KEPT = 10


def draw_styles(lots: random.Random, peer_count: int) -> list[int]:
    """The learner against itself, against a pure team, or among strangers on both sides."""
    rivals = [EARLIER, *range(FIRST_PEER, FIRST_PEER + peer_count)]
    kind = lots.random()
    if kind < 0.45:
        return [LEARNER] * 6
    if kind < 0.75:
        styles = [LEARNER] * 3 + [lots.choice(rivals)] * 3
        return styles if lots.random() < 0.5 else styles[::-1]
    return lots.sample([LEARNER] * 3 + lots.choices(rivals, k=3), 6)


def play_round(
    ring: Ring, history: Sequence[Weights], peers: Sequence[str], count: int, seed: str
) -> list[Game]:
    lots, games = random.Random(seed), []
    learner, earlier = Twin(history[-1], EXPLORE_SHARE, TEMPERATURE), [Twin(weights) for weights in history]
    for _ in range(count):
        cast: list[Twin | str] = [learner, lots.choice(earlier), *peers]
        styles = draw_styles(lots, len(peers))
        games.append(ring.play([cast[style] for style in styles], styles, lots.getrandbits(31)))
    return games


def summary(games: Sequence[Game]) -> str:
    """The learner's mean margins against pure teams, exploration included."""
    margins: dict[int, list[int]] = {}
    for game in games:
        first, second = set(game.styles[:3]), set(game.styles[3:])
        if len(first) == len(second) == 1 and first != second:
            margins.setdefault(max(game.styles), []).append(game.margin() * (1 if LEARNER in first else -1))
    names = ["", "earlier rounds", *(f"peer {number}" for number in range(1, STYLES))]
    return ", ".join(f"{mean(of):+.0f} against {names[style]}" for style, of in sorted(margins.items()))


class Fit:
    """All that one round hands to the next, but for the logged turns."""

    def __init__(self, seed: int) -> None:
        self.history = [START]
        self._rng = np.random.default_rng(seed)
        self.critic = Critic(self._rng)
        self._corrector: Corrector | None = None

    def refit(self, games: Sequence[Game], rounds: Sequence[Lotteries]) -> None:
        habits, hazards = self.history[-1]["habits"], fit_hazards(games)
        linear = fit_linear(rounds, hazards)
        self._corrector = self._corrector or Corrector(rounds[0], self._rng)
        explained = self._corrector.learn(rounds, hazards, linear, passes=1 if len(rounds) > 4 else 2)
        print(f"the scores explain {explained:.1%} of the credits' variance")
        weights = {
            "habits": fit_habits(habits, games) if len(self.history) in HABIT_ROUNDS else habits,
            "hazards": dict(zip(EXPOSURES, map(rounded, hazards), strict=True)),
            "linear": dict(zip(INPUTS, map(rounded, linear), strict=True)),
            "units": self._corrector.units(),
        }
        self.history.append(weights)


def write_weights(weights: Weights, path: Path) -> None:
    lines = ['"""Written by tools/samurai/fit.py. model.py says what the weights mean."""', ""]
    lines += ["# ruff: noqa: E501", "# fmt: off", "WEIGHTS = {"]
    for table in ("habits", "hazards", "linear"):
        entries = [f'        "{name}": {value},' for name, value in weights[table].items()]
        lines += [f'    "{table}": {{', *entries, "    },"]
    lines += ['    "units": [', *(f"        {unit}," for unit in weights["units"]), "    ],", "}", ""]
    path.write_text("\n".join(lines))


def run(options: argparse.Namespace) -> None:
    options.folder.mkdir(parents=True, exist_ok=True)
    fit, rounds = Fit(options.seed), deque[Lotteries](maxlen=ROUNDS_KEPT)
    with closing(Ring()) as ring:
        for number in range(1, options.rounds + 1):
            saved = options.folder / f"{number}.pickle"
            if saved.exists():
                fit, drawn = pickle.loads(saved.read_bytes())
                rounds.append(drawn)
                continue
            games = play_round(ring, fit.history, options.peer, options.games, f"{options.seed} {number}")
            print(f"round {number}: {summary(games)}", flush=True)
            rounds.append(lotteries(games, fit.critic.credits(games)))
            fit.refit(games, rounds)
            saved.with_suffix(".json").write_text(json.dumps(fit.history[-1]))
            saved.with_suffix(".part").write_bytes(pickle.dumps((fit, rounds[-1])))
            saved.with_suffix(".part").replace(saved)
    write_weights(fit.history[-1], options.output)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="keeps each round's turns and weights")
    peer_help = f"a sparring bot; begin with {AGAIN} if it plays game after game"
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND", help=peer_help)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--games", type=int, default=800, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args(arguments)
    if len(options.peer) > STYLES - FIRST_PEER or min(options.rounds, options.games) < 1:
        parser.error(f"give at least one round and one game, and at most {STYLES - FIRST_PEER} peers")
    try:
        run(options)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
