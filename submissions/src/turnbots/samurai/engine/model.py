"""Turns a plan's features into a score, in squares of lead."""

from __future__ import annotations

from operator import mul
from typing import Any, Mapping, Sequence

from turnbots.samurai.engine.features import EXPOSURES, FEATURES
from turnbots.samurai.engine.outlook import THREATS

INPUTS = (*FEATURES, "risk")
_THREATS = slice(len(EXPOSURES), len(EXPOSURES) + len(THREATS))


class Model:
    """The fitted weights, as in weights.py.

    `habits` are the enemy's, and `hazards` the chance of an injury per threat, by exposure. `linear` gives a
    rough score. Each of `units` corrects it: (output weight, bias, weights of CONTEXT, weights of INPUTS).
    """

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.habits: dict[str, float] = weights["habits"]
        self._hazards = [weights["hazards"][exposure] for exposure in EXPOSURES]
        self._linear = [weights["linear"].get(name, 0.0) for name in INPUTS]
        self._units = weights["units"]

    def risk(self, features: list[float]) -> float:
        """The chance of being injured before our next turn, from the exposures and threats."""
        threats = features[_THREATS]
        risk = sum(
            [share * _dot(hazards, threats) for share, hazards in zip(features, self._hazards) if share]
        )
        return min(1.0, max(0.0, risk))

    def rough_score(self, inputs: list[float]) -> float:
        return _dot(self._linear, inputs)

    def biases(self, context: list[float]) -> list[float]:
        """Each unit's level before a plan's own inputs."""
        return [bias + _dot(weights, context) for _, bias, weights, _ in self._units]

    def correction(self, inputs: list[float], biases: list[float]) -> float:
        total = 0.0
        for (output, _, _, weights), bias in zip(self._units, biases):
            level = sum(map(mul, weights, inputs), bias)
            if level > 0:
                total += level * output
        return total


def _dot(weights: Sequence[float], values: Sequence[float]) -> float:
    total: float = sum(map(mul, weights, values))
    return total
