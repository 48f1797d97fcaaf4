"""Random terrain in the contest's style: storeys of platforms, joined by ladders, with open drops."""

from __future__ import annotations

from random import Random

from turnkit.games.coderunner.grid import MIDDLE_COLUMN, ROWS

Half = list[list[str]]
"""The rows from the left edge to the middle column."""

_WIDTH = MIDDLE_COLUMN + 1
_GROUND = ROWS - 1

_SIDE_LADDER_CHANCE = 0.3
_LONG_FLOOR_CHANCE = 0.2
_ISLAND_CHANCE = 0.2  # a platform with no ladder, reached only from above
_SECOND_LADDER_CHANCE = 0.5
_BRIDGE_CHANCE = 0.15  # a gap spanned by ladder cells, which cannot be dug
_WALL_CHANCE = 0.25


def random_terrain(rng: Random) -> list[str]:
    half = [["." if row < _GROUND else "="] * _WIDTH for row in range(ROWS)]
    if rng.random() < _SIDE_LADDER_CHANCE:
        _drop_ladder(half, rng.randint(1, 4), 0)
    for row in _floor_rows(rng):
        spans = _platform_spans(rng)
        for span in spans:
            _build_platform(rng, half, row, span)
        if rng.random() < _BRIDGE_CHANCE:
            _bridge_gap(half, row, spans[-1].stop)
    return ["".join(row + row[-2::-1]) for row in half]


def _floor_rows(rng: Random) -> list[int]:
    """From the bottom up, so that each ladder finds the floor that it stands on."""
    storey_heights = rng.choice(((2, 2, 3), (2, 3, 3), (2, 3, 4), (3, 3, 4)))
    rows = []
    row = _GROUND
    while (row := row - rng.choice(storey_heights)) >= 1:
        rows.append(row)
    return rows


def _platform_spans(rng: Random) -> list[range]:
    if rng.random() < _LONG_FLOOR_CHANCE:
        return [range(rng.randint(0, 5), _WIDTH)]
    spans = []
    start = rng.choice((0, 0, 0, 1, 2, 3, 5))
    while start < MIDDLE_COLUMN:
        stop = min(start + rng.randint(4, 8), _WIDTH)
        spans.append(range(start, stop))
        start = stop + rng.randint(2, 4)
    return spans


def _build_platform(rng: Random, half: Half, row: int, span: range) -> None:
    for column in span:
        if half[row][column] == ".":
            half[row][column] = "="
    if "H" not in half[row][span.start : span.stop] and rng.random() > _ISLAND_CHANCE:
        _add_ladder(rng, half, row, span)
    if len(span) > 6 and rng.random() < _SECOND_LADDER_CHANCE:
        _add_ladder(rng, half, row, span)
    if rng.random() < _WALL_CHANCE:
        _add_wall(half, row, span.start)


def _add_ladder(rng: Random, half: Half, row: int, span: range) -> None:
    """Ends of platforms are likeliest, as on the contest's maps. Ladders never stand side by side."""
    columns = [*span, *[span.start, span.stop - 1] * 3]
    rng.shuffle(columns)
    for column in columns:
        shaft = range(row, _floor_under(half, row, column))
        if len(shaft) <= 8 and not any("H" in half[at][max(column - 2, 0) : column + 3] for at in shaft):
            _drop_ladder(half, row, column)
            return


def _floor_under(half: Half, row: int, column: int) -> int:
    return next(below for below in range(row + 1, ROWS) if half[below][column] != ".")


def _drop_ladder(half: Half, row: int, column: int) -> None:
    for at in range(row, _floor_under(half, row, column)):
        half[at][column] = "H"


def _add_wall(half: Half, row: int, column: int) -> None:
    """Under a platform's end, down to a floor close below, which makes a room."""
    floor = _floor_under(half, row, column)
    if column and floor - row <= 3 and floor < _GROUND and half[row][column] == half[floor][column] == "=":
        for at in range(row, floor):
            half[at][column] = "="


def _bridge_gap(half: Half, row: int, start: int) -> None:
    half[row][start:] = "H" * (_WIDTH - start)
