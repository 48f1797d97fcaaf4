"""Fits the hazards and the scores to logged turns."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tools.samurai.explorer import CHOICES
from tools.samurai.network import Network
from tools.samurai.sparring import Floats, Game, Weights
from tools.samurai.start import START
from turnbots.samurai.engine.features import CONTEXT, EXPOSURES, THREATS
from turnbots.samurai.engine.model import INPUTS
from turnkit.games.samurai.rules import TURNS, actor_of

_CONTEXT = slice(3, 3 + len(CONTEXT))
_CHOSEN = slice(_CONTEXT.stop, _CONTEXT.stop + len(INPUTS))
_NEXT_TURN = [
    next(later for later in range(t + 1, t + 13) if actor_of(later) == actor_of(t)) for t in range(TURNS)
]

UNITS = 32
# How far a linear weight is expected to lie from its starting guess, in squares.
LINEAR_DOUBT = 2.0
BATCH = 512


class Lotteries(NamedTuple):
    """Turns whose plan was drawn by lot. The last of the `plans` is the one drawn, and `shares` is 1 for it
    and minus the chance for each choice, so that they weigh it against the average choice."""

    context: Floats
    plans: Floats
    shares: Floats
    credits: Floats


def _hazard_terms(inputs: Floats) -> Floats:
    exposures, threats = inputs[..., : len(EXPOSURES)], inputs[..., len(EXPOSURES) :][..., : len(THREATS)]
    return (exposures[..., None] * threats[..., None, :]).reshape(*inputs.shape[:-1], -1)


def fit_hazards(games: Sequence[Game]) -> Floats:
    """Least squares on whether the samurai was injured before its next turn."""
    turns = [(game, turn) for game in games for turn in game.notes if _NEXT_TURN[turn] < TURNS]
    terms = _hazard_terms(np.array([game.notes[turn][_CHOSEN] for game, turn in turns])).astype(float)
    injured = np.array([game.samurai[_NEXT_TURN[turn], actor_of(turn), 3] > 0 for game, turn in turns])
    guess = np.array([START["hazards"][exposure] for exposure in EXPOSURES]).ravel()
    ridge = terms.T @ terms + 2 * np.eye(len(guess))
    hazards: Floats = guess + np.linalg.solve(ridge, terms.T @ (injured - terms @ guess))
    return hazards.reshape(len(EXPOSURES), -1)


def lotteries(games: Sequence[Game], credits: Floats, hazards: Floats) -> Lotteries:
    drawn = [
        (index, turn)
        for index, game in enumerate(games)
        for turn, notes in game.notes.items()
        if len(notes) > _CHOSEN.stop
    ]
    notes = np.array([games[index].notes[turn] for index, turn in drawn])
    choices = notes[:, _CHOSEN.stop :].reshape(len(notes), CHOICES, -1)
    plans = np.concatenate([choices[..., 1:], notes[:, None, _CHOSEN]], 1)
    context = notes[:, _CONTEXT]
    by_exposure = plans[..., len(EXPOSURES) : len(EXPOSURES) + len(THREATS)] @ hazards.T.astype(np.float32)
    plans[..., -1] = np.clip((by_exposure * plans[..., : len(EXPOSURES)]).sum(2), 0, 1) * context[:, :1]
    shares = np.hstack([-choices[..., 0], np.ones((len(notes), 1), np.float32)])
    return Lotteries(context, plans, shares, credits[tuple(np.array(drawn).T)])


def fit_linear(drawn: Lotteries) -> Floats:
    """The lot makes the plan independent of the position, so this measures what a plan causes."""
    contrasts = np.einsum("tp,tpi->ti", drawn.shares, drawn.plans).astype(float)
    guess = np.array([START["linear"].get(name, 0.0) for name in INPUTS])
    ridge = contrasts.T @ contrasts + drawn.credits.var() / LINEAR_DOUBT**2 * np.eye(len(INPUTS))
    linear: Floats = guess + np.linalg.solve(ridge, contrasts.T @ (drawn.credits - contrasts @ guess))
    return linear


def fit_units(
    drawn: Lotteries, linear: Floats, rng: np.random.Generator, passes: int = 6, decay: float = 0.3
) -> list[list[object]]:
    """A network for what the linear score leaves unexplained, as Model reads it."""
    residuals = (drawn.credits - np.einsum("tp,tpi->ti", drawn.shares, drawn.plans) @ linear).astype(
        np.float32
    )
    sample = np.hstack([drawn.context, drawn.plans[:, -1]])
    centre, scale = sample.mean(0), 2 * sample.std(0) + 0.1
    network = Network(len(centre), UNITS, 1, rng)
    batches = [
        batch
        for _ in range(passes)
        for batch in np.array_split(rng.permutation(len(residuals)), max(1, len(residuals) // BATCH))
    ]
    for index, batch in enumerate(batches):
        context = np.repeat(drawn.context[batch, None], CHOICES + 1, 1)
        inputs = ((np.concatenate([context, drawn.plans[batch]], 2) - centre) / scale).reshape(
            -1, len(centre)
        )
        levels, shares = network.levels(inputs), drawn.shares[batch]
        errors = ((levels @ network.outputs).reshape(shares.shape) * shares).sum(1) - residuals[batch]
        slopes = (errors[:, None] * shares).reshape(-1, 1) / len(batch)
        network.learn(inputs, levels, slopes, 0.01 * (1 - index / len(batches)), decay)
    rows = network.rows / scale[:, None]
    biases = network.biases - centre @ rows
    return [
        [_rounded(output[0]), _rounded(bias), _rounded(row[: len(CONTEXT)]), _rounded(row[len(CONTEXT) :])]
        for output, bias, row in zip(network.outputs, biases, rows.T, strict=True)
    ]


def _rounded(values: Floats) -> object:
    return np.round(np.asarray(values, float), 3).tolist()


def refit(weights: Weights, games: Sequence[Game], credits: Floats, rng: np.random.Generator) -> Weights:
    hazards = fit_hazards(games)
    drawn = lotteries(games, credits, hazards)
    linear = fit_linear(drawn)
    return {
        "habits": weights["habits"],
        "hazards": dict(zip(EXPOSURES, map(_rounded, hazards), strict=True)),
        "linear": dict(zip(INPUTS, map(_rounded, linear), strict=True)),
        "units": fit_units(drawn, linear, rng),
    }
