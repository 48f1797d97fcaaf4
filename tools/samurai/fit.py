"""Fits the SamurAI bot's weights, and writes them to its weights.py.

    python -m tools.samurai.fit FOLDER --peer COMMAND --peer COMMAND --python pypy3

Each round plays games in pure and mixed teams, and then fits to the latest ones. A run resumes from FOLDER.
"""

import argparse
import json
import pickle
import random
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import mean

import numpy as np

from tools.samurai.critic import STYLES, Critic
from tools.samurai.regression import refit
from tools.samurai.sparring import KEPT, ROOT, Game, Learner, Player, Ring, Weights, bot_environment
from tools.samurai.start import START
from turnkit.games.samurai.messages import game_message, turn_message
from turnkit.games.samurai.rules import SIZE, TURNS, Position, Samurai, actor_of

WEIGHTS_FILE = ROOT / "submissions/src/turnbots/samurai/engine/weights.py"
EXPLORE_SHARE = 0.4
# The learner's style is 0, and 1 is its weights of an earlier round, playing their best. Peers follow.
LEARNER, EARLIER, FIRST_PEER = range(3)
HABIT_ROUNDS = (1, 5)
HABIT_VIEWS = 60
GAMES_KEPT = 5000


def draw_styles(lots: random.Random, peer_count: int) -> list[int]:
    rivals = [EARLIER, *range(FIRST_PEER, FIRST_PEER + peer_count)]
    kind = lots.random()
    if kind < 0.3:
        return [LEARNER] * 6
    if kind < 0.65:
        styles = [LEARNER] * 3 + [lots.choice(rivals)] * 3
        return styles if lots.random() < 0.5 else styles[::-1]
    return lots.sample([LEARNER] * 3 + lots.choices(rivals, k=3), 6)


def play_round(
    ring: Ring, history: Sequence[Weights], peers: Sequence[str], count: int, seed: str
) -> list[Game]:
    lots = random.Random(seed)
    games = []
    for _ in range(count):
        cast: list[Player] = [Learner(history[-1], EXPLORE_SHARE), Learner(lots.choice(history), 0), *peers]
        styles = draw_styles(lots, len(peers))
        games.append(ring.play([cast[style] for style in styles], styles, lots.getrandbits(32)))
    return games


def summary(games: Sequence[Game]) -> str:
    """The learner's mean margins against pure teams, exploration included."""
    margins: dict[int, list[int]] = {}
    for game in games:
        first, second = set(game.styles[:3]), set(game.styles[3:])
        if len(first) == len(second) == 1 and first != second:
            margins.setdefault(max(game.styles), []).append(game.margin() * (1 if LEARNER in first else -1))
    return ", ".join(f"style {style}: {mean(of):+.0f} in {len(of)}" for style, of in sorted(margins.items()))


def view(game: Game, seat: int) -> list[object]:
    """What habit_fit.py replays."""
    turns = []
    for turn in (turn for turn in range(TURNS) if actor_of(turn) == seat):
        states = game.samurai[turn].tolist()
        samurai = [Samurai((x, y), bool(hidden), turn + recovery) for x, y, hidden, recovery in states]
        message = turn_message(Position(bytearray(game.owners[turn].tobytes()), samurai), turn)
        plan = game.notes[turn][:3].astype(int).tolist() if turn in game.notes else None
        enemies = states[3:] if seat < 3 else states[:3]
        turns.append([message.decode(), plan, [(y * SIZE + x, hidden) for x, y, hidden, _ in enemies]])
    return [game_message(seat, [0] * 6, [0] * 6).decode(), turns]


def fit_habits(weights: Weights, games: Sequence[Game], python: str) -> Weights:
    lots = random.Random(0)
    views = [
        view(game, lots.choice([seat for seat, style in enumerate(game.styles) if style == LEARNER]))
        for game in games[-HABIT_VIEWS:]
    ]
    job = json.dumps({"habits": weights["habits"], "views": views})
    command = [python, "-m", "tools.samurai.habit_fit"]
    fitted = subprocess.check_output(command, input=job, text=True, env=bot_environment())
    return {**weights, "habits": json.loads(fitted)}


def write_weights(weights: Weights, path: Path) -> None:
    lines = ['"""Written by tools/samurai/fit.py. model.py says what the weights mean."""', ""]
    lines += ["# ruff: noqa: E501", "# fmt: off", "WEIGHTS = {"]
    for table in ("habits", "hazards", "linear"):
        entries = [f'        "{name}": {value},' for name, value in weights[table].items()]
        lines += [f'    "{table}": {{', *entries, "    },"]
    lines += ['    "units": [', *(f"        {unit}," for unit in weights["units"]), "    ],", "}", ""]
    path.write_text("\n".join(lines))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="keeps each round's games and weights")
    peer_help = f"a sparring bot; begin with {KEPT} if it plays game after game"
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND", help=peer_help)
    parser.add_argument("--python", default=sys.executable, help="runs the bot; PyPy is faster")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--games", type=int, default=250, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args(arguments)
    if len(options.peer) > STYLES - FIRST_PEER:
        parser.error(f"at most {STYLES - FIRST_PEER} peers")
    options.folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(options.seed)
    history, games, critic, passes = [START], list[Game](), Critic(rng), 8
    with closing(Ring(options.python)) as ring:
        for number in range(1, options.rounds + 1):
            games_file, weights_file = (options.folder / f"{number}.{kind}" for kind in ("pickle", "json"))
            if not games_file.exists():
                played = play_round(ring, history, options.peer, options.games, f"{options.seed} {number}")
                games_file.write_bytes(pickle.dumps(played))
            played = pickle.loads(games_file.read_bytes())
            print(f"round {number}: {summary(played)}", flush=True)
            games = [*games, *played][-GAMES_KEPT:]
            critic.add(played, GAMES_KEPT)
            if not weights_file.exists():
                weights = refit(history[-1], games, critic.credits(passes), rng)
                passes = 1
                if number in HABIT_ROUNDS:
                    weights = fit_habits(weights, games, options.python)
                weights_file.write_text(json.dumps(weights))
            history.append(json.loads(weights_file.read_text()))
    write_weights(history[-1], options.output)


if __name__ == "__main__":
    main()
