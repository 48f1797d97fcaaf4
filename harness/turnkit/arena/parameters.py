"""The constants that are tuned, and the bot with any values for them."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from turnkit.arena.entrants import Entrant, prepare
from turnkit.errors import InputError
from turnkit.judge.interface import Judge
from turnkit.judge.programs import PYTHON_FILE, Bot

Values = Mapping[str, float]

_LARGEST_VALUE = 1e15
_FIRST_PLACEHOLDER = 731_942_865_017_000_000  # no bot has these numbers
_SIGNIFICANT_DIGITS = 4


class Parameter(NamedTuple):
    name: str
    low: float
    high: float
    whole: bool
    log: bool

    def rounded(self, value: float) -> float:
        """Short enough to paste. The games are played with exactly the value that is printed."""
        if self.whole:
            return int(value)
        scale = min(value, self.high - self.low) if self.log else self.high - self.low
        digits = _SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(scale))
        return min(max(round(value, digits), self.low), self.high)


def parse_parameter(typed: str) -> Parameter:
    """MODULE.NAME=LOW:HIGH, with :log for a logarithmic scale. Two whole numbers give whole values."""
    name, _, limits = (part.strip() for part in typed.partition("="))
    words = [word.strip().lower() for word in limits.split(":")]
    try:
        if "." not in name or words[2:] not in ([], ["log"]):
            raise ValueError
        low, high = map(float, words[:2])
    except ValueError:
        form = "MODULE.NAME=LOW:HIGH or MODULE.NAME=LOW:HIGH:log"
        raise InputError(f"--param takes {form}, not {typed!r}") from None
    if not -_LARGEST_VALUE <= low < high <= _LARGEST_VALUE:
        raise InputError(
            f"--param {name}: LOW must be below HIGH, and both within {_LARGEST_VALUE:g} of zero"
        )
    if words[2:] and low <= 0:
        raise InputError(f"--param {name}: a logarithmic range must be above zero")
    whole = all(re.fullmatch(r"[-+]?[\d_]+", word) for word in words[:2])
    return Parameter(name, low, high, whole, bool(words[2:]))


class Template:
    """The bot bundled once, with placeholders. Editing its source during the run then changes no trial."""

    def __init__(
        self, game: Judge, entrant: Entrant, names: Sequence[str], time_ms: float | None, python: str | None
    ) -> None:
        self._placeholders = {name: str(_FIRST_PLACEHOLDER + index) for index, name in enumerate(names)}
        marked = entrant._replace(defines={**entrant.defines, **self._placeholders})
        self._bot = prepare(game, marked, time_ms, python).bot
        if fault := self._bot.program.fault:
            raise InputError(f"cannot tune {entrant.label}: {fault.detail}")

    def bot(self, name: str, values: Values) -> Bot:
        source = self._bot.program.files[PYTHON_FILE]
        for constant, placeholder in self._placeholders.items():
            source = source.replace(placeholder.encode(), repr(values[constant]).encode())
        return self._bot._replace(name=name, program=self._bot.program._replace(files={PYTHON_FILE: source}))
