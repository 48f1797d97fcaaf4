"""Turns a plan's features into a score, in squares of lead."""

from __future__ import annotations

from math import dist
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
        self._outputs = [unit[0] for unit in weights["units"]]
        self._by_input = [tuple(unit[3]) for unit in weights["units"]]
        self._by_context = [
            (bias + _dot(row, row) / 2, by_context) for _, bias, by_context, row in weights["units"]
        ]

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
        """What `correction` needs that is the same for all the plans of a turn."""
        return [bias + _dot(weights, context) for bias, weights in self._by_context]

    def correction(self, inputs: list[float], biases: list[float]) -> float:
        # w.x is (w.w + x.x - dist(w, x) ** 2) / 2, and `dist` is one loop in C. The biases hold w.w / 2.
        point, half_square, total = tuple(inputs), _dot(inputs, inputs) / 2, 0.0
        for output, weights, bias in zip(self._outputs, self._by_input, biases):
            gap = dist(weights, point)
            level = bias + half_square - gap * gap / 2
            if level > 0:
                total += level * output
        return total


def _dot(weights: Sequence[float], values: Sequence[float]) -> float:
    total: float = sum(map(mul, weights, values))
    return total
