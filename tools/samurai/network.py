"""A network with one layer of rectified units, trained by Adam with weight decay."""

import numpy as np
from numpy.typing import NDArray

from tools.adam import Adam

Floats = NDArray[np.float32]


class Network:
    def __init__(self, inputs: int, units: int, outputs: int, rng: np.random.Generator) -> None:
        self.rows: Floats = rng.normal(0, inputs**-0.5, (inputs, units)).astype(np.float32)
        self.biases: Floats = np.zeros(units, np.float32)
        self.outputs: Floats = rng.normal(0, 0.01, (units, outputs)).astype(np.float32)
        self._weights = (self.rows, self.biases, self.outputs)
        self._adams = [Adam(weights) for weights in self._weights]

    def levels(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.rows + self.biases, 0)

    def __call__(self, inputs: Floats) -> Floats:
        return self.levels(inputs) @ self.outputs

    def learn(self, inputs: Floats, levels: Floats, slopes: Floats, rate: float, decay: float) -> None:
        """`slopes` is the loss's gradient by each output."""
        inner = (slopes @ self.outputs.T) * (levels > 0)
        gradients = (inputs.T @ inner, inner.sum(0), levels.T @ slopes)
        for weights, gradient, adam in zip(self._weights, gradients, self._adams, strict=True):
            weights -= rate * (adam.direction(gradient) + decay * weights)
