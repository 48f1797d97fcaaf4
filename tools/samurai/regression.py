"""Fits the hazards and the scores to logged turns."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.samurai.learner import CHOICES
from tools.samurai.network import Floats, Network
from tools.samurai.sparring import CONTEXT, INPUTS, Game, Halves
from tools.samurai.start import START, THREATS, Weights
from turnbots.samurai.engine.features import EXPOSURES
from turnkit.games.samurai.rules import ORDER, TURNS, actor_of

Doubles = NDArray[np.float64]

# How far a linear weight is expected to lie from its starting guess, in squares.
LINEAR_DOUBT = 3.0
UNITS = 48
BATCH = 1024
RATE = 0.006
DECAY = 0.1

_EXPOSURES, _THREATS = ([INPUTS.index(name) for name in names] for names in (EXPOSURES, THREATS))
_RISK, _STAKE = INPUTS.index("risk"), CONTEXT.index("stake")
# The turns after which the actor has another, and that one.
_FOLLOWED = range(TURNS - len(ORDER) // 2)
_NEXT = np.array(
    [next(at for at in range(turn + 1, TURNS) if actor_of(at) == actor_of(turn)) for turn in _FOLLOWED]
)


class Lotteries(NamedTuple):
    """Turns whose plan was drawn by lot. A plan's share is minus its chance, plus 1 if it was drawn, so the
    shares weigh what was played against the average choice. The lot is independent of the position, and so a
    regression of the credit on that difference measures what a plan causes."""

    context: Halves
    plans: Halves
    shares: Floats
    credits: Floats


def lotteries(games: Sequence[Game], credits: Floats) -> Lotteries:
    return Lotteries(
        np.concatenate([game.context[game.drawn] for game in games]),
        np.concatenate([game.choices for game in games]),
        np.concatenate([game.shares for game in games]),
        np.concatenate([credit[game.drawn] for game, credit in zip(games, credits, strict=True)]),
    )


def _ridge(terms: Floats, targets: Floats, guess: Doubles, strength: float) -> Doubles:
    squares = (terms.T @ terms).astype(float) + strength * np.eye(len(guess))
    return guess + np.linalg.solve(squares, terms.T @ (targets - terms @ guess.astype(np.float32)))


def fit_hazards(games: Sequence[Game]) -> Doubles:
    """Least squares on whether the samurai was injured before its next turn."""
    inputs = np.concatenate([game.inputs[: len(_NEXT)] for game in games]).astype(np.float32)
    terms = (inputs[:, _EXPOSURES][:, :, None] * inputs[:, _THREATS][:, None]).reshape(len(inputs), -1)
    actors = np.resize(ORDER, len(_NEXT))
    injured = np.concatenate([game.positions["samurai"][_NEXT, actors, 3] > 0 for game in games])
    guess = np.array([[START["hazards"][exposure][threat] for threat in THREATS] for exposure in EXPOSURES])
    return _ridge(terms, injured.astype(np.float32), guess.ravel(), 3).reshape(guess.shape)


def _batch(drawn: Lotteries, turns: slice, hazards: Doubles) -> tuple[Floats, Floats]:
    """The context and the plans, with each risk brought up to date."""
    context, plans = drawn.context[turns].astype(np.float32), drawn.plans[turns].astype(np.float32)
    flat = plans.reshape(-1, len(INPUTS))
    risks = np.einsum("pe,pe->p", flat[:, _THREATS] @ hazards.T.astype(np.float32), flat[:, _EXPOSURES])
    plans[..., _RISK] = np.clip(risks, 0, 1).reshape(-1, CHOICES) * context[:, [_STAKE]]
    return context, plans


def _contrasts(shares: Floats, plans: Floats) -> Floats:
    contrasts: Floats = (shares[:, None] @ plans)[:, 0]
    return contrasts


def fit_linear(rounds: Sequence[Lotteries], hazards: Doubles) -> Doubles:
    contrasts = [_contrasts(drawn.shares, _batch(drawn, slice(None), hazards)[1]) for drawn in rounds]
    credits = np.concatenate([drawn.credits for drawn in rounds])
    guess = np.array([START["linear"].get(name, 0.0) for name in INPUTS])
    return _ridge(np.concatenate(contrasts), credits, guess, float(credits.var()) / LINEAR_DOUBT**2)


class Corrector:
    """The network for what the linear score leaves unexplained. It goes on learning from round to round."""

    def __init__(self, first: Lotteries, rng: np.random.Generator) -> None:
        sample = np.hstack([first.context, first.plans[:, 0]]).astype(np.float32)
        self._centre, self._scale = sample.mean(0), 2 * sample.std(0) + 0.1
        self._network, self._rng = Network(len(self._centre), UNITS, 1, rng), rng

    def learn(self, rounds: Sequence[Lotteries], hazards: Doubles, linear: Doubles, passes: int = 1) -> float:
        """Returns the share of the credits' variance that the scores explained."""
        # A stride takes a batch's turns from many games.
        strides = [(drawn, max(1, len(drawn.credits) // BATCH)) for drawn in rounds] * passes
        batches = [
            (drawn, slice(first, None, stride)) for drawn, stride in strides for first in range(stride)
        ]
        network, left, total = self._network, 0.0, 0.0
        for done, index in enumerate(self._rng.permutation(len(batches))):
            drawn, turns = batches[index]
            (context, plans), shares, credits = (
                _batch(drawn, turns, hazards),
                drawn.shares[turns],
                drawn.credits[turns],
            )
            inputs = np.concatenate([np.repeat(context[:, None], CHOICES, 1), plans], 2).reshape(
                -1, len(self._centre)
            )
            inputs -= self._centre
            inputs /= self._scale
            levels = network.levels(inputs)
            scores = (levels @ network.outputs).reshape(shares.shape) + plans @ linear.astype(np.float32)
            errors = (scores * shares).sum(1) - credits
            slopes = (errors[:, None] * shares).reshape(-1, 1) / len(errors)
            network.learn(inputs, levels, slopes, RATE * (1 - done / len(batches)), DECAY)
            left, total = left + float(errors @ errors), total + float(credits @ credits)
        return 1 - left / total

    def tables(self) -> Weights:
        """As Model reads them."""
        rows = self._network.rows / self._scale[:, None]
        biases = self._network.biases - self._centre @ rows
        return {
            "units": {"output": rounded(self._network.outputs[:, 0]), "bias": rounded(biases)},
            "by_context": named(CONTEXT, rows[: len(CONTEXT)]),
            "by_input": named(INPUTS, rows[len(CONTEXT) :]),
        }


def rounded(values: Floats | Doubles) -> object:
    return np.round(np.asarray(values, float), 3).tolist()


def named(names: Sequence[str], values: Floats | Doubles) -> dict[str, object]:
    return dict(zip(names, map(rounded, values), strict=True))
