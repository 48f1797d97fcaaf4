"""What a stone would make along one line, and what its four lines add up to.

A *run* is a stretch of a line free of traps and enemy stones: its stones as bits, under a closing 1.
An *arm* is the part of a run up to four cells to one side of a cell, nearest cell first, closed likewise.
A *window* is a cell's two arms in either order. There are 496, and the learned weights hang on them.
"""

from __future__ import annotations

from functools import lru_cache

WINDOWS = 496

# Shapes. An open four has two or more cells that complete five; each lower shape is a move short of
# the one two places above it.
NOTHING, OPEN_TWO, THREE, OPEN_THREE, FOUR, OPEN_FOUR, FIVE = range(7)

# A cell's *code* is the sum of these over its four lines. It fits a byte, and the spacing keeps the
# numbers of fours and of open threes readable from the sum.
SHAPE_CODE = (0, 1, 4, 15, 63, 63, 63)

# Kinds of cell. FOUR_PLUS is a four that also makes a three or an open two, so more fours may follow.
QUIET, DOUBLE_THREE, LONE_FOUR, FOUR_PLUS, FOUR_THREE, DOUBLE_FOUR = range(6)


def _kind(code: int) -> int:
    fours, rest = divmod(code, SHAPE_CODE[FOUR])
    open_threes = rest // SHAPE_CODE[OPEN_THREE]
    if fours > 1:
        return DOUBLE_FOUR
    if fours:
        return FOUR_THREE if open_threes else FOUR_PLUS if rest else LONE_FOUR
    return DOUBLE_THREE if open_threes > 1 else QUIET


KIND = bytes(map(_kind, range(256)))


def pair_index(first: int, second: int) -> int:
    """Numbers the unordered pairs of naturals from 0."""
    low, high = sorted((first, second))
    return high * (high + 1) // 2 + low


@lru_cache(maxsize=None)
def _shape(stones: int, length: int) -> int:
    """The shape of `stones` in a window, where every five of `length` cells passes through the centre."""
    spans = [31 << start for start in range(length - 4)]
    gaps = {span & ~stones for span in spans}
    if 0 in gaps:
        return FIVE
    completions = sum(gap & (gap - 1) == 0 for gap in gaps)
    if completions:
        return OPEN_FOUR if completions > 1 else FOUR
    if all(bin(gap).count("1") > 3 for gap in gaps):
        return NOTHING
    best = max(_shape(stones | 1 << index, length) for index in range(length) if not stones >> index & 1)
    return max(best - 2, NOTHING)


def _backwards(run: int) -> int:
    return int("1" + bin(run)[:2:-1], 2)


@lru_cache(maxsize=None)
def window(behind: int, ahead: int) -> tuple[int, int]:
    """The number of the window with these arms, and the shape that a stone at its centre makes."""
    # The closing bit of the arm behind lands on the centre, where it serves as the new stone.
    line = _backwards(behind) | ahead << behind.bit_length()
    length = line.bit_length() - 1
    return pair_index(behind - 1, ahead - 1), _shape(line ^ 1 << length, length)


def run_windows(run: int) -> list[tuple[int, int, int]]:
    """(index, window, shape) for each free cell of a run."""
    found = []
    behind = 1
    for index in range(run.bit_length() - 1):
        stone = run & 1
        run >>= 1
        if not stone:
            number, shape = window(behind, run if run < 32 else run & 15 | 16)
            found.append((index, number, shape))
        behind = behind << 1 | stone
        if behind > 31:
            behind = behind & 15 | 16
    return found
