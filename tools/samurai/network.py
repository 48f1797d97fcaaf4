"""A network with one layer of rectified units, trained by Adam with weight decay."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Network:
    def __init__(self, inputs: int, units: int, outputs: int, rng: np.random.Generator) -> None:
        self.rows: Floats = rng.normal(0, inputs**-0.5, (inputs, units)).astype(np.float32)
        self.biases: Floats = np.zeros(units, np.float32)
        self.outputs: Floats = rng.normal(0, 0.01, (units, outputs)).astype(np.float32)
        self._weights = (self.rows, self.biases, self.outputs)
        self._means = [np.zeros_like(weights) for weights in self._weights]
        self._squares = [np.zeros_like(weights) for weights in self._weights]
        self._steps = 0

    def levels(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.rows + self.biases, 0)

    def __call__(self, inputs: Floats) -> Floats:
        return self.levels(inputs) @ self.outputs

    def learn(self, inputs: Floats, levels: Floats, slopes: Floats, rate: float, decay: float) -> None:
        """`slopes` is the loss's gradient by each output."""
        inner = (slopes @ self.outputs.T) * (levels > 0)
        gradients = (inputs.T @ inner, inner.sum(0), levels.T @ slopes)
        self._steps += 1
        unbiased = (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for weights, gradient, mean, square in zip(
            self._weights, gradients, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            weights -= rate * (unbiased * mean / (np.sqrt(square) + 1e-8) + decay * weights)
