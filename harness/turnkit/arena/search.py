"""Optuna's sampler, arranged so that a resumed search goes on exactly as an unbroken one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from turnkit.arena.parameters import Parameter, Values
from turnkit.errors import InputError


class Search:
    def __init__(self, parameters: Sequence[Parameter]) -> None:
        try:
            import optuna
        except ImportError:
            raise InputError("tuning needs optuna: in turnkit's clone, run pip install '.[tune]'") from None
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        self._parameters = parameters
        self._study = optuna.create_study(direction="maximize")
        self._ranges: dict[str, Any] = {
            name: optuna.distributions.IntDistribution(int(low), int(high), log=log)
            if whole
            else optuna.distributions.FloatDistribution(low, high, log=log)
            for name, low, high, whole, log in parameters
        }

    def suggest(self, seed: int) -> Values:
        """A new sampler each time: it has no state but its seed and the trials that it was told of."""
        import optuna

        self._study.sampler = optuna.samplers.TPESampler(seed=seed)
        trial = self._study.ask(self._ranges)
        self._study.tell(trial, state=optuna.trial.TrialState.FAIL)  # samplers ignore it; `tell` adds its own
        return {
            parameter.name: parameter.rounded(trial.params[parameter.name]) for parameter in self._parameters
        }

    def tell(self, values: Values, merit: float) -> None:
        import optuna

        trial = optuna.trial.create_trial(params=dict(values), distributions=self._ranges, value=merit)
        self._study.add_trial(trial)
