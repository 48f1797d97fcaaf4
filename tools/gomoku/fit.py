"""Fits the evaluation (a small network) and the move priors (softmax regression) to self-play games."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tools.adam import Adam
from tools.gomoku.model import (
    CODES,
    HIDDEN,
    OFFSETS,
    UNITS,
    Ints,
    Weights,
    seed_weights,
    window_groups,
    window_shapes,
)
from tools.gomoku.selfplay import MAX_SCORE, SCORE_STEP, Game, positions
from tools.gomoku.twin import Twin
from turnbots.gomoku.engine.grid import CELLS, SIZE, UNKNOWN
from turnbots.gomoku.engine.shapes import SHAPE_CODE, WINDOWS, pair_index

Floats = NDArray[np.float32]

SCORE_UNIT, VALUE_UNIT, PRIOR_UNIT = 256, 1024, 8  # per logit
# The share of a value's target that is the game's result; the rest is the search's score.
RESULT_SHARE = 0.3
RIDGE, HIDDEN_DECAY, NETWORK_STEPS = 12.0, 2e-4, 30000
# The most that each table may add to a prior, so that the engine's byte never overflows.
PRIOR_LIMITS = [31] * (2 * WINDOWS) + ([56] * 256 + [40] * 256) * 2 + [24] * (4 * OFFSETS)
CODE_PRIORS, NEAR_PRIORS, NO_PRIOR = 2 * WINDOWS, 2 * WINDOWS + 1024, len(PRIOR_LIMITS)
# A best move is compared with the likeliest moves and with a sample of the rest.
LIKELIEST, SAMPLED = 20, 8


class Samples(NamedTuple):
    counts: NDArray[np.int16]  # a row a position: windows, codes and a constant
    targets: Floats
    features: NDArray[np.int16]  # position, move (the best is first), twelve prior weights
    log_multiplicity: Floats  # position, move: how many moves it stands for


def _offsets() -> Ints:
    """[move, cell]: the number of the near prior. The extra last row serves an UNKNOWN move."""
    offsets = np.zeros((CELLS + 1, CELLS), np.int32)
    for move, cell in np.ndindex(CELLS, CELLS):
        dx, dy = abs(move // SIZE - cell // SIZE), abs(move % SIZE - cell % SIZE)
        offsets[move, cell] = pair_index(dx, dy) if max(dx, dy) <= 4 else 0
    return offsets


def collect(games: Sequence[Game], guide: Weights) -> Samples:
    """`guide` only decides which moves count as the likeliest."""
    twin, offsets, rng = Twin(guide), _offsets(), np.random.default_rng(0)
    room = sum(len(game.turns) for game in games)
    counts, targets = np.zeros((room, 2 * (WINDOWS + CODES) + 1), np.int16), np.zeros(room, np.float32)
    features = np.zeros((room, 1 + LIKELIEST + SAMPLED, 12), np.int16)
    multiplicity = np.ones(features.shape[:2], np.float32)
    windows, codes = np.zeros((CELLS, 8), np.uint16), np.zeros((CELLS, 2), np.uint8)
    priors, row = np.zeros(CELLS, np.uint8), np.zeros((CELLS, 12), np.int16)
    window_base, code_base = np.repeat([0, WINDOWS], 4), np.array([CODE_PRIORS, CODE_PRIORS + 256])
    valued = chosen = 0
    for game in games:
        walk = positions(game.traps, (turn.played for turn in game.turns))
        for ply, (turn, (board, side, last, before)) in enumerate(zip(game.turns, walk, strict=False)):
            if turn.best == UNKNOWN:
                continue
            threatened = twin.describe(board, side, last, before, windows, codes, priors)
            if threatened < 0:
                continue
            row[:, :8] = np.where(windows == WINDOWS, NO_PRIOR, windows + window_base)
            row[:, 8:10] = np.minimum(codes, CODES - 1) + code_base
            near_base = NEAR_PRIORS + 2 * OFFSETS * threatened
            row[:, 10], row[:, 11] = offsets[before] + near_base, offsets[last] + near_base + OFFSETS
            moves = np.flatnonzero(priors)
            if len(moves) < 2:
                continue
            tally = np.bincount(row[:, :10].ravel(), minlength=NO_PRIOR)
            counts[valued, :CODE_PRIORS] = tally[:CODE_PRIORS]
            counts[valued, CODE_PRIORS:-1] = tally[CODE_PRIORS:NEAR_PRIORS].reshape(4, -1)[:2, :CODES].ravel()
            row[:, 8:10] += 512 * threatened
            # A later stray move, not this position, may have decided the game.
            strayed = any(later.played != later.best for later in game.turns[ply : ply + 6])
            share = 0 if strayed or abs(turn.score) == MAX_SCORE else RESULT_SHARE
            expected = 1 / (1 + np.exp(-turn.score * SCORE_STEP / SCORE_UNIT))
            targets[valued] = (1 - share) * expected + share * (1 + game.result * (1 - 2 * side)) / 2
            valued += 1
            if turn.score == -MAX_SCORE:
                continue
            moves = moves[moves != turn.best]
            moves = moves[np.argsort(~priors[moves], kind="stable")]
            rest = rng.permutation(moves[LIKELIEST:])
            compared = np.concatenate([[turn.best], moves[:LIKELIEST], rest[:SAMPLED]])
            features[chosen, : len(compared)] = row[compared]
            multiplicity[chosen, 1 + LIKELIEST :] = max(1, len(rest) / SAMPLED)
            multiplicity[chosen, len(compared) :] = 1e-30
            chosen += 1
    counts[:, -1] = 1
    # The windows already say all there is to say about a cell with a shape on one line only.
    for code in SHAPE_CODE:
        counts[:, [CODE_PRIORS + code, CODE_PRIORS + CODES + code]] = 0
    return Samples(counts[:valued], targets[:valued], features[:chosen], np.log(multiplicity[:chosen]))


def _penalty(size: int) -> NDArray[np.float64]:
    """Draws each window towards the mean of its shape, so that rare ones get a sensible weight."""
    shape = window_shapes()
    groups = np.concatenate([shape, shape + len(SHAPE_CODE)])
    same = groups[:, None] == groups
    penalty = np.eye(size)
    penalty[: len(groups), : len(groups)] -= 0.999 * same / same.sum(axis=1)
    penalty[: len(groups), : len(groups)] *= 8
    return RIDGE * penalty


def _fit_linear(counts: NDArray[np.int16], targets: Floats) -> Floats:
    """Newton's method, with one fixed bound on the curvature in place of the Hessian."""
    blocks = [slice(start, start + 1024) for start in range(0, len(targets), 1024)]
    penalty = _penalty(counts.shape[1])
    curvature = penalty.copy()
    for block in blocks:
        rows = counts[block].astype(np.float32)
        curvature += 0.2 * (rows.T @ rows)
    inverse, weights = np.linalg.inv(curvature), np.zeros(len(penalty))
    for _ in range(12):
        gradient, loss = penalty @ weights, 0.0
        for block in blocks:
            rows = counts[block].astype(np.float32)
            logits = rows @ weights.astype(np.float32)
            gradient += (1 / (1 + np.exp(-logits)) - targets[block]) @ rows
            loss += float((np.logaddexp(0, logits) - targets[block] * logits).sum())
        weights -= inverse @ gradient
    print(f"linear values: {len(targets)} positions, cross-entropy {loss / len(targets):.4f}")
    return weights.astype(np.float32)


def _apply(counts: NDArray[np.int16], matrix: Floats) -> Floats:
    return np.concatenate([rows.astype(np.float32) @ matrix for rows in np.array_split(counts, 256)])


def fit_values(counts: NDArray[np.int16], targets: Floats) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """First the linear unit alone. Then all units, on the windows by group, the codes and that first fit."""
    linear, groups = _fit_linear(counts, targets), window_groups()
    group_count = int(groups.max()) + 1
    input_of = np.concatenate([groups, group_count + groups, 2 * group_count + np.arange(2 * CODES)])
    pooling = np.zeros((len(linear), input_of.max() + 1), np.float32)
    pooling[np.arange(len(input_of)), input_of] = 1
    used = np.flatnonzero(np.count_nonzero(counts, axis=0) @ pooling >= 30)
    pooled = _apply(counts, np.column_stack([pooling[:, used], linear]))
    inputs, first_fit = pooled[:, :-1], pooled[:, -1]
    centre, spread = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 1)
    inputs = np.column_stack([(inputs - centre) / spread, np.ones_like(first_fit)])
    rng, steps, losses = np.random.default_rng(0), NETWORK_STEPS, []
    net = rng.normal(0, 0.02, (inputs.shape[1], UNITS)).astype(np.float32)
    signs, adam = np.resize(np.array([1, -1], np.float32), UNITS), Adam(net, 1e-4)
    for step in range(steps):
        batch = rng.integers(len(targets), size=512)
        rows = inputs[batch]
        sums = rows @ net
        slopes = signs * ((sums > 0) | (np.arange(UNITS) == HIDDEN))
        logits = (sums * slopes).sum(axis=1) + first_fit[batch]
        losses.append((np.logaddexp(0, logits) - targets[batch] * logits).mean())
        error = (1 / (1 + np.exp(-logits)) - targets[batch]) / len(batch)
        gradient = rows.T @ (error[:, None] * slopes) + HIDDEN_DECAY * net
        net -= 0.003 * (1 - step / steps) * adam.direction(gradient)
    print(f"values: cross-entropy {np.mean(losses[-2000:]):.4f}")
    by_input = np.zeros((pooling.shape[1], UNITS))
    by_input[used] = net[:-1] / spread[:, None]
    by_count = pooling @ by_input
    by_count[:, HIDDEN] += linear
    rounded = np.rint(by_count * VALUE_UNIT).astype(np.int32)
    # The bias is set last, so that it takes up the mean of the rounding errors.
    mean_sums = net[-1] + first_fit.mean() * (np.arange(UNITS) == HIDDEN)
    bias = np.rint(VALUE_UNIT * mean_sums - counts[:, :-1].mean(axis=0) @ rounded[:-1]).astype(np.int32)
    hidden = np.rint(by_input[: 2 * group_count, :HIDDEN] * VALUE_UNIT).astype(np.int32)
    windows, codes = rounded[:CODE_PRIORS, HIDDEN], rounded[CODE_PRIORS:-1]
    return windows.reshape(2, -1), groups, hidden.reshape(2, -1, HIDDEN), codes.reshape(2, -1, UNITS), bias


def fit_priors(features: NDArray[np.int16], log_multiplicity: Floats) -> tuple[Ints, Ints, Ints]:
    """Gradient descent, kept inside the engine's limits."""
    limits = np.array([*PRIOR_LIMITS, 0]) / PRIOR_UNIT
    limits[NEAR_PRIORS::OFFSETS] = 0  # far from the move
    weights = limits / 3
    weights[:CODE_PRIORS] = (seed_weights().window_prior.ravel() + 3) / PRIOR_UNIT
    rng, steps, losses = np.random.default_rng(0), max(2000, len(features) // 100), []
    adam = Adam(weights, 0.1)
    for step in range(steps):
        batch = rng.integers(len(features), size=512)
        active = features[batch].astype(np.intp)
        odds = np.exp(weights[active].sum(axis=2) + log_multiplicity[batch])
        error = odds / odds.sum(axis=1, keepdims=True)
        losses.append(-np.log(error[:, 0]).mean())
        error[:, 0] -= 1
        gradient = np.bincount(active.ravel(), np.repeat(error.ravel(), 12), len(weights))
        weights = (weights - 0.03 * (1 - step / steps) * adam.direction(gradient)).clip(0, limits)
    print(f"priors: {len(features)} positions, cross-entropy {np.mean(losses[-200:]):.4f}")
    rounded = np.rint(weights[:-1] * PRIOR_UNIT).astype(np.int32)
    windows, codes, near = np.split(rounded, [CODE_PRIORS, NEAR_PRIORS])
    codes = codes.reshape(2, 2, -1)[:, :, np.minimum(np.arange(256), CODES - 1)]
    return windows.reshape(2, -1), codes, near.reshape(2, 2, -1)


def fit(games: Sequence[Game]) -> Weights:
    samples = collect(games, seed_weights())
    values = fit_values(samples.counts, samples.targets)
    return Weights(*values, *fit_priors(samples.features, samples.log_multiplicity))
