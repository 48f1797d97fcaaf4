"""Debug lines that the replay viewer draws on the turn that printed them.

They go to standard error, which no judge reads as a move. Cells are (column, row) from the top left.
"""

from __future__ import annotations

import sys
from typing import Iterable

# Off in uploads. Test it before computing anything that only an overlay needs.
ENABLED = False


def heat(label: str, values: Iterable[tuple[int, int, float]]) -> None:
    """Shade cells, given as (column, row, value)."""
    if ENABLED:
        _emit("heat", label, [f"{column},{row},{_exactly(value)}" for column, row, value in values])


def path(label: str, steps: Iterable[tuple[int, int]]) -> None:
    """Join cells with a line."""
    if ENABLED:
        _emit("path", label, [f"{column},{row}" for column, row in steps])


def cells(label: str, marked: Iterable[tuple[int, int]]) -> None:
    """Outline cells."""
    if ENABLED:
        _emit("cells", label, [f"{column},{row}" for column, row in marked])


def note(text: str) -> None:
    """Show one line of text beside the board."""
    if ENABLED:
        print("@overlay note", *text.split(), file=sys.stderr, flush=True)


def value(label: str, number: float) -> None:
    """Chart a number over the game, such as the bot's own evaluation. Higher should be better."""
    if ENABLED:
        _emit("value", label, [_exactly(number)])


def _exactly(number: float) -> str:
    return repr(float(number)) if number % 1 else str(int(number))


def _emit(kind: str, label: str, items: list[str]) -> None:
    print("@overlay", kind, "_".join(label.split()) or kind, " ".join(items), file=sys.stderr, flush=True)
