"""Makes the Gomoku engine's weights. Needs numpy and a C compiler; docs/bots/gomoku.md has the recipe."""

import argparse
import random
from collections import Counter
from pathlib import Path
from statistics import mean, stdev

from tools.gomoku.fit import fit
from tools.gomoku.model import embedded_weights, seed_weights, write_module
from tools.gomoku.selfplay import play, random_opening, read_games, write_games
from tools.gomoku.twin import SETTINGS, Twin
from turnbots.gomoku.engine import tuning

GAMES = Path(__file__).with_name("games")
WEIGHTS = Path(tuning.__file__).with_name("weights.py")
STRAY_SHARE = 0.06
# How far tuning moves each setting to feel its effect, and the least that makes sense.
NUDGES = {
    "STEP": (4, 4),
    "THREATENED_STEP": (4, 1),
    "RANK_COST": (5, 0),
    "GAP_COST": (6, 0),
    "DEPTH_SCALE": (6, 0),
    "ROOT_DISCOUNT": (50, 0),
    "SLACK": (8, -10),
    "THREAT_DEPTH": (14, 0),
    "FUTILITY_BASE": (60, -100),
    "FUTILITY": (10, 0),
    "RAZOR_BASE": (120, -100),
    "RAZOR": (20, 0),
    "PRESSED_DEPTH": (14, 0),
    "THREATENED_SCALE": (64, -128),
    "KILLER_BONUS": (5, 0),
    "LOST_WIDTH": (3, 1),
    "ASPIRATION": (50, 20),
}


def run_fit(options: argparse.Namespace) -> None:
    """Fit the weights to files of games (by default the committed ones) and write the engine's module."""
    paths = options.files or sorted(GAMES.glob("*.xz"))
    write_module(fit([game for path in paths for game in read_games(path)]), options.out)


def run_play(options: argparse.Namespace) -> None:
    """Play the engine against itself and keep the games."""
    twin = Twin(seed_weights() if options.untrained else embedded_weights())
    rng = random.Random(options.seed)
    games = [
        play([twin, twin], random_opening(rng, rng.randint(1, 6)), options.nodes, rng, STRAY_SHARE)
        for _ in range(options.games)
    ]
    write_games(games, options.out)
    results = Counter(game.result for game in games)
    print(f"A won {results[1]}, B won {results[-1]}, {results[0]} drawn")


def _pair_lead(first: Twin, second: Twin, nodes: int, rng: random.Random) -> int:
    opening = random_opening(rng, rng.randint(2, 6))
    return (
        play([first, second], opening, nodes, rng).result - play([second, first], opening, nodes, rng).result
    )


def run_compare(options: argparse.Namespace) -> None:
    """Play changed search settings against the current ones."""
    weights, rng = embedded_weights(), random.Random(options.seed)
    changed, current = Twin(weights, dict(options.changes)), Twin(weights)
    shares = [0.5 + _pair_lead(changed, current, options.nodes, rng) / 4 for _ in range(options.games // 2)]
    print(f"{mean(shares):.1%} of the points, +-{1.96 * stdev(shares) / len(shares) ** 0.5:.1%} at 95%")


def run_tune(options: argparse.Namespace) -> None:
    """Tune the search settings by simultaneous perturbation (SPSA) and print them."""
    weights, rng, pairs = embedded_weights(), random.Random(options.seed), options.games // 2
    values = {name: float(getattr(tuning, name)) for name in NUDGES}

    def nudged(nudges: dict[str, int], times: float) -> dict[str, float]:
        return {name: max(NUDGES[name][1], values[name] + times * nudges[name]) for name in values}

    for pair in range(pairs):
        nudges = {name: rng.choice((-size, size)) for name, (size, _) in NUDGES.items()}
        up, down = (
            Twin(weights, {name: int(value + rng.random()) for name, value in nudged(nudges, sign).items()})
            for sign in (1, -1)
        )
        values = nudged(nudges, 0.016 * (1.3 - pair / pairs) * _pair_lead(up, down, options.nodes, rng))
    for name, value in values.items():
        print(f"{name} = {round(value)}")


def _setting(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    if name not in SETTINGS:
        raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(SETTINGS)}")
    return name, int(value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    subparsers = parser.add_subparsers(required=True, dest="command")
    runs = {"fit": run_fit, "play": run_play, "compare": run_compare, "tune": run_tune}
    commands = {name: subparsers.add_parser(name, help=run.__doc__) for name, run in runs.items()}
    commands["fit"].add_argument("files", nargs="*", type=Path)
    commands["fit"].add_argument("--out", type=Path, default=WEIGHTS)
    commands["play"].add_argument("out", type=Path)
    commands["play"].add_argument("--untrained", action="store_true", help="start from guessed weights")
    commands["compare"].add_argument("changes", nargs="+", type=_setting, metavar="NAME=VALUE")
    for name in "play", "compare", "tune":
        commands[name].add_argument("--games", type=int, default=2000)
        commands[name].add_argument("--nodes", type=int, default=4000, help="for each move")
        commands[name].add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    runs[options.command](options)


if __name__ == "__main__":
    main()
