"""Adam (Kingma and Ba, 2015), for both trainers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


class Adam:
    def __init__(self, like: NDArray[Any], floor: float = 1e-8) -> None:
        """Gradients well under `floor` move their weights less."""
        self._mean, self._square = np.zeros_like(like), np.zeros_like(like)
        self._floor, self._steps = floor, 0

    def direction(self, gradient: NDArray[Any]) -> NDArray[Any]:
        """Subtract this, times the rate, from the weights."""
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.999**self._steps))
        direction: NDArray[Any] = self._mean / (1 - 0.9**self._steps) / (spread + self._floor)
        return direction
