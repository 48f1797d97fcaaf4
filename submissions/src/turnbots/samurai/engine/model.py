"""Turns a plan's features into a score, in squares of lead."""

from __future__ import annotations

from math import dist
from operator import itemgetter, mul
from typing import Any, Mapping, Sequence

from turnbots.samurai.engine.features import Features


class Model:
    """The fitted weights, as in weights.py. Each is under its feature's name; other features are ignored.

    `habits` are the enemy's, and `hazards` the chance of an injury, by exposure and threat. `linear` gives a
    rough score, which a network corrects. `units`, `by_context` and `by_input` hold a number for each unit.
    """

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.habits: dict[str, float] = weights["habits"]
        self._hazards = {exposure: _Sum(row) for exposure, row in weights["hazards"].items()}
        self.rough_score = _Sum(weights["linear"])
        self._outputs = weights["units"]["output"]
        self._context_of = itemgetter(*weights["by_context"])
        self._inputs_of = itemgetter(*weights["by_input"])
        self._by_context = list(zip(*weights["by_context"].values()))
        self._by_input = list(zip(*weights["by_input"].values()))
        self._biases = [
            bias + _dot(row, row) / 2 for bias, row in zip(weights["units"]["bias"], self._by_input)
        ]

    def risk(self, features: Features) -> float:
        """The chance of being injured before our next turn, from the exposures and threats."""
        risk = sum(
            [features[name] * hazard(features) for name, hazard in self._hazards.items() if features[name]]
        )
        return min(1.0, max(0.0, risk))

    def biases(self, context: Features) -> list[float]:
        """What `correction` needs that is the same for all the plans of a turn."""
        values = self._context_of(context)
        return [bias + _dot(weights, values) for bias, weights in zip(self._biases, self._by_context)]

    def correction(self, features: Features, biases: list[float]) -> float:
        # w.x is (w.w + x.x - dist(w, x) ** 2) / 2, and `dist` is one loop in C. The biases hold w.w / 2.
        point = self._inputs_of(features)
        half_square, total = _dot(point, point) / 2, 0.0
        for output, weights, bias in zip(self._outputs, self._by_input, biases):
            gap = dist(weights, point)
            level = bias + half_square - gap * gap / 2
            if level > 0:
                total += level * output
        return total


class _Sum:
    """Of features, each times the weight of its name."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights, self._values_of = list(weights.values()), itemgetter(*weights)

    def __call__(self, features: Features) -> float:
        return _dot(self._weights, self._values_of(features))


def _dot(weights: Sequence[float], values: Sequence[float]) -> float:
    total: float = sum(map(mul, weights, values))
    return total
