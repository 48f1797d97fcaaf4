"""Judges each turn with hindsight. A network that sees through the fog predicts the final points from every
position, and a turn's credit is how the predictions rose after it. That is far less noisy than who won."""

from collections.abc import Sequence

import numpy as np

from tools.samurai.network import Floats, Network
from tools.samurai.sparring import Game
from turnbots.samurai.engine.board import ONE_STEP, RANGE, TWO_TURNS, Board
from turnkit.games.samurai.rules import HOMES, NOBODY, ORDER, RECOVERY_TURNS, SIZE, TURNS

STYLES = 5
# Per turn: how long a turn keeps its share of the credit for what follows.
CREDIT_DECAY = 0.95
# Near an even game, a square of lead is worth about four points of the winners' bonus.
OWN_SQUARE_WORTH = 0.25
POINTS_UNIT = 20.0
BATCH = 512

_BOARD = Board(SIZE, SIZE, HOMES, 0)
_KEYS = np.array(_BOARD.keys)
_POINTS = np.array(_BOARD.points)
_DISTANCES = np.abs(_POINTS[:, None] - _POINTS[None]).sum(2).astype(np.float32)
_RANGES = np.array(RANGE)
_PLACES = np.array([_BOARD.remoteness, _BOARD.homeliness], np.float32).T
_RINGS, _BANDS = np.digitize(_PLACES[:, 0], (0.35, 0.6)), np.digitize(_PLACES[:, 1], (-0.25, 0.25))
_REGIONS = np.eye(9, dtype=np.float32)[3 * _RINGS + _BANDS]
_KERNELS = [decay**_DISTANCES * (1 - decay) ** 1.5 / 4 for decay in (0.55, 0.85)]
_TURNS = np.arange(TURNS + 1)
# The second half of a round is the first with the sides swapped and the field turned round.
_SWAPPED = _TURNS % len(ORDER) >= len(ORDER) // 2
_OTHER_SIDE = np.array([3, 4, 5, 0, 1, 2])
_SWAPPED_OWNER = np.array([*_OTHER_SIDE, NOBODY, NOBODY, NOBODY])
_WAIT = np.array([[(ORDER * 2).index(who, phase) - phase for who in range(6)] for phase in range(6)])[
    _TURNS % 6
]
_SIGNS = np.array([1, 1, 1, -1, -1, -1], np.float32)


def _swap(by_seat: Floats) -> Floats:
    """Turns an array [turn, seat, ...] to the network's point of view, or back."""
    swapped = by_seat.copy()
    swapped[_SWAPPED] = by_seat[_SWAPPED][:, _OTHER_SIDE]
    return swapped


def describe(game: Game) -> Floats:
    """A row for each position."""
    owners = np.where(
        _SWAPPED[:, None], _SWAPPED_OWNER[game.positions["owners"][:, ::-1]], game.positions["owners"]
    )
    samurai = _swap(game.positions["samurai"].astype(np.float32))
    squares = (samurai[..., 1] * SIZE + samurai[..., 0]).astype(int)
    squares[_SWAPPED] = SIZE * SIZE - 1 - squares[_SWAPPED]
    hidden, recovery = samurai[..., 2], samurai[..., 3]
    lead = (owners < 3).astype(np.float32) - ((owners >= 3) & (owners < 6))
    left = (TURNS - _TURNS)[:, None] / TURNS
    ready = (recovery <= _WAIT) & (_TURNS[:, None] + _WAIT < TURNS)
    at_home = squares == np.array(_BOARD.homes)

    # [turn, attacker, victim]
    needs = _RANGES[np.arange(6)[:, None] % 3, _KEYS[squares][:, None, :] - _KEYS[squares][:, :, None]]
    foes = _SIGNS[:, None] != _SIGNS
    needs = needs * foes * ready[:, :, None] * ~at_home[:, None, :]
    first = _WAIT[:, :, None] < _WAIT[:, None, :]
    struck = ((needs >= ONE_STEP) & first).any(1)
    stalked = ((needs >= ONE_STEP) & ~first).any(1)
    hunted = (needs >= TWO_TURNS)[:, _OTHER_SIDE, np.arange(6)]
    closeness = 0.75 ** _DISTANCES[squares[:, :, None], squares[:, None, :]]
    riches = [np.take_along_axis(lead @ kernel, squares, 1) * -_SIGNS for kernel in _KERNELS]
    # A hidden samurai that has just painted has given itself away.
    painted = np.zeros((TURNS + 1, 6), np.float32)
    changed = (game.positions["owners"][1:] != game.positions["owners"][:-1]).any(1)
    for turn in range(TURNS):
        painted[turn + 1] = painted[turn]
        painted[turn + 1, ORDER[turn % len(ORDER)]] = changed[turn]
    exposed = np.maximum(1 - hidden, 0.5 * _swap(painted))
    styles = _swap(np.tile(np.eye(STYLES, dtype=np.float32)[game.styles], (TURNS + 1, 1, 1)))
    by_seat = [
        *(hidden, at_home, recovery / RECOVERY_TURNS, struck, struck * exposed, stalked, stalked * exposed),
        *(hunted * exposed, (closeness * foes).sum(1), (closeness * ~foes).sum(1) - 1, *riches),
        *(_PLACES[squares], styles[..., 1:] * left[..., None] ** 0.5),
        np.stack([(owners == seat).sum(1) for seat in range(6)], 1) / 40,
    ]
    columns = [np.eye(6)[_TURNS % 6], left, *(np.exp(-left * TURNS / span) for span in (6, 20, 60))]
    columns += [lead @ _REGIONS / 15, np.abs(lead) @ _REGIONS / 25, *by_seat]
    return np.hstack([column.reshape(TURNS + 1, -1) for column in columns]).astype(np.float32)


def _points(game: Game) -> Floats:
    return np.stack([(game.positions["owners"] == seat).sum(1) for seat in range(6)], 1).astype(np.float32)


class Critic:
    """It keeps its network from one round to the next."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._network: Network | None = None

    def credits(self, games: Sequence[Game]) -> Floats:
        """[game, turn]: how much better than expected things went for the turn's actor."""
        rows = np.concatenate([describe(game) for game in games])
        points = np.stack([_points(game) for game in games], 1)
        passes = 1 if self._network else 6
        network = self._network = self._network or Network(rows.shape[1], 64, 6, self._rng)
        # The margin matters most, so an error in it counts besides each seat's own.
        emphasis = ((0.5 * np.eye(6) + np.outer(_SIGNS, _SIGNS)) / BATCH).astype(np.float32)
        for done in range(passes + 1):
            gains = network(rows).reshape(-1, TURNS + 1, 6).transpose(1, 0, 2) * POINTS_UNIT
            gains[-1] = 0
            values = points + _swap(gains.transpose(0, 2, 1)).transpose(0, 2, 1)
            returns = values.copy()
            decay = CREDIT_DECAY if done == passes else 0.98
            for turn in reversed(range(TURNS)):
                returns[turn] = (1 - decay) * values[turn + 1] + decay * returns[turn + 1]
            if done == passes:
                break
            targets = _swap((returns - points).transpose(0, 2, 1)).transpose(2, 0, 1).reshape(-1, 6)
            batches = np.array_split(self._rng.permutation(len(rows)), max(1, len(rows) // BATCH))
            for index, batch in enumerate(batches):
                inputs = rows[batch]
                levels = network.levels(inputs)
                errors: Floats = levels @ network.outputs - targets[batch] / POINTS_UNIT
                network.learn(inputs, levels, errors @ emphasis, 0.003 * (1 - index / len(batches)), 0.02)
        actors = np.resize(ORDER, TURNS)
        worth = np.outer(_SIGNS[actors], _SIGNS) + OWN_SQUARE_WORTH * np.eye(6)[actors]
        credits: Floats = np.einsum("tgs,ts->gt", (returns - values)[:TURNS], worth).astype(np.float32)
        return credits
