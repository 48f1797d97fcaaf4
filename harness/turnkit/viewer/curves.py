"""A number over a whole game, such as a bot's own evaluation, and where it fell most."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import nlargest
from itertools import pairwise
from typing import Any, NamedTuple

MOST_DROPS = 3
MOST_LABELS = 8

Point = tuple[int, float]
"""A frame and its value."""


class Curve(NamedTuple):
    seat: int
    label: str
    points: list[Point]
    drops: list[tuple[Point, Point]] = []
    """The largest first."""


def curves_of(printed: Iterable[dict[str, Any]]) -> list[Curve]:
    """From the `@overlay value` lines. A turn's last holds."""
    by_label: dict[str, dict[int, dict[int, float]]] = {}
    for each in printed:
        for kind, label, numbers in each["overlays"]:
            if kind == "value" and numbers and (label in by_label or len(by_label) < MOST_LABELS):
                by_label.setdefault(label, {}).setdefault(each["seat"], {})[each["frame"]] = numbers[0]
    return [
        Curve(seat, label, sorted(values.items()), _drops(sorted(values.items())))
        for label, by_seat in by_label.items()
        for seat, values in sorted(by_seat.items())
    ]


def _drops(points: list[Point]) -> list[tuple[Point, Point]]:
    falls = (pair for pair in pairwise(points) if pair[1][1] < pair[0][1])
    return nlargest(MOST_DROPS, falls, key=lambda pair: pair[0][1] - pair[1][1])
