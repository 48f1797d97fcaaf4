"""Turns a plan's features into a score, in squares of lead."""

from __future__ import annotations

from typing import Any, Mapping, Sequence

from turnbots.samurai.engine.features import EXPOSURES, FEATURES, THREATS

INPUTS = (*FEATURES, "risk")
_FIRST_THREAT = len(EXPOSURES)


class Model:
    """The fitted weights, as in weights.py.

    `habits` are the enemy's, and `hazards` the chance of an injury per threat, by exposure. `linear` gives a
    rough score. Each of `units` corrects it: (output weight, bias, weights of CONTEXT, weights of INPUTS).
    """

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.habits: dict[str, float] = weights["habits"]
        self._hazards = [_floats(weights["hazards"][exposure]) for exposure in EXPOSURES]
        self._linear = _floats([weights["linear"].get(name, 0) for name in INPUTS])
        self._outputs = _floats([unit[0] for unit in weights["units"]])
        self._context = [(float(unit[1]), _floats(unit[2])) for unit in weights["units"]]
        self._rows = [_floats(unit[3]) for unit in weights["units"]]

    def risk(self, features: list[float]) -> float:
        """The chance of being injured before our next turn, from the exposures and threats."""
        risk = 0.0
        for exposure, hazards in enumerate(self._hazards):
            if features[exposure]:
                for threat in range(len(THREATS)):
                    risk += features[exposure] * hazards[threat] * features[_FIRST_THREAT + threat]
        return min(1.0, max(0.0, risk))

    def rough_score(self, inputs: list[float]) -> float:
        return _dot(self._linear, inputs)

    def biases(self, context: list[float]) -> list[float]:
        return [bias + _dot(weights, context) for bias, weights in self._context]

    def correction(self, inputs: list[float], biases: list[float]) -> float:
        total = 0.0
        for unit, row in enumerate(self._rows):
            level = biases[unit] + _dot(row, inputs)
            if level > 0:
                total += level * self._outputs[unit]
        return total


def _floats(values: Sequence[float]) -> list[float]:
    return [float(value) for value in values]


def _dot(weights: list[float], values: list[float]) -> float:
    total = 0.0
    for index, value in enumerate(values):
        total += weights[index] * value
    return total
