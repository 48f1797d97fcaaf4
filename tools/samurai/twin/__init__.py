"""Builds and calls twin.c. It holds one game at a time."""

import ctypes
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools.samurai.start import START, Weights
from turnbots.samurai.engine.board import DISTANCE, RANGE, Board
from turnbots.samurai.engine.bot import SHORTLIST, TIE_MARGIN
from turnbots.samurai.engine.features import CONTEXT, EXPOSURES
from turnbots.samurai.engine.model import INPUTS
from turnbots.samurai.engine.outlook import THREATS
from turnkit.games.samurai.rules import HOMES, SIZE

UNITS = 48
CHOICES = 10
# In the order of the fields of Habits in habits.h.
HABITS = tuple(START["habits"])

POSITION = np.dtype([("owners", "u1", SIZE * SIZE), ("samurai", "i1", (6, 4))])
"""Each samurai is x, y, hidden and its recovery counter."""
PLAN = np.dtype([(name, "i4") for name in ("square", "hidden", "strike", "codes", "code_count")])
NOTES = np.dtype(
    [
        ("plan", PLAN),
        ("context", "f4", len(CONTEXT)),
        ("inputs", "f4", len(INPUTS)),
        ("chances", "f4", CHOICES),
        ("choices", "f4", (CHOICES, len(INPUTS))),
    ]
)

Records = NDArray[Any]


def _lists(lists: Sequence[Sequence[int]], room: int) -> list[list[int]]:
    return [[*squares, *[-1] * (room - len(squares))] for squares in lists]


def _packed_board(side: int) -> bytes:
    board = Board(SIZE, SIZE, HOMES[3 * side :] + HOMES[: 3 * side], side)
    offsets = np.subtract.outer(board.keys, board.keys)
    tables: list[Any] = [
        *(board.homes, [board.actor(turn) for turn in range(12)], _lists(board.neighbours, 5)),
        _lists([[code for code, _ in steps] for steps in board.steps], 5),
        *(_lists(board.walks, 26), _lists(board.sights, 62), [_lists(each, 8) for each in board.struck]),
        *(np.array(DISTANCE)[offsets], np.array(RANGE)[:, offsets]),
    ]
    packed = _joined([board.remoteness, board.homeliness, board.bearings], "f8") + _joined(tables, "i2")
    return packed + bytes(-len(packed) % 8)


def _joined(tables: Sequence[Any], kind: str) -> bytes:
    return b"".join(np.array(table, kind).tobytes() for table in tables)


@cache
def _library() -> ctypes.CDLL:
    counts = {"INPUT": INPUTS, "CONTEXT": CONTEXT, "EXPOSURE": EXPOSURES, "THREAT": THREATS}
    names = {
        **{name.upper(): index for index, name in enumerate(INPUTS)},
        **{f"{name}_COUNT": len(members) for name, members in counts.items()},
        "UNITS": UNITS,
        "CHOICES": CHOICES,
        "SHORTLIST": SHORTLIST,
        "TIE_MARGIN": TIE_MARGIN,
    }
    with tempfile.TemporaryDirectory() as folder:
        compiled, built = Path(folder, "twin.o"), Path(folder, "twin.so")
        flags = [
            "-O3",
            "-march=native",
            "-ffast-math",
            "-fPIC",
            *(f"-D{name}={at}" for name, at in names.items()),
        ]
        subprocess.run(["cc", *flags, "-c", "-o", compiled, Path(__file__).with_name("twin.c")], check=True)
        # Linked apart, because linking with -ffast-math would change the whole process's rounding.
        subprocess.run(["cc", "-shared", "-o", built, compiled, "-lm"], check=True)
        library = ctypes.CDLL(str(built))
    library.set_boards(_packed_board(0) + _packed_board(1))
    return library


def _packed_habits(habits: Mapping[str, float]) -> bytes:
    return _joined([[habits[name] for name in HABITS]], "f8")


class Twin:
    """A player. It draws `explore_share` of its plans by lot, with odds of exp(score / temperature)."""

    def __init__(self, weights: Weights, explore_share: float = 0, temperature: float = 1) -> None:
        units = np.zeros((UNITS, 2 + len(CONTEXT) + len(INPUTS)))
        for row, (output, bias, by_context, by_input) in zip(units, weights["units"], strict=False):
            row[:] = [output, *by_context, bias, *by_input]
        hazards = [weights["hazards"][exposure] for exposure in EXPOSURES]
        linear = [weights["linear"].get(name, 0) for name in INPUTS]
        self._packed = (
            _packed_habits(weights["habits"]) + _joined([hazards, linear, units.T], "f4") + bytes(4)
        )
        self._lottery = ctypes.c_double(explore_share), ctypes.c_double(temperature)

    def sit(self, seat: int, seed: int) -> None:
        _library().seat_player(seat, self._packed, *self._lottery, ctypes.c_long(seed))


def codes_of(plan: Records) -> tuple[int, ...]:
    *_, codes, count = plan.tolist()
    return tuple(codes >> 4 * index & 15 for index in range(count))


def think(turn: int, positions: Records, notes: Records) -> tuple[int, ...]:
    """Fills in the turn's notes, and returns its codes."""
    _library().think(turn, positions[turn:].ctypes, notes[turn:].ctypes)
    return codes_of(notes["plan"][turn])


def play(positions: Records, notes: Records) -> None:
    """Fills in a game of six twins, from its first position."""
    _library().play(positions.ctypes, notes.ctypes)


def replay(habits: Mapping[str, float], views: Sequence[tuple[int, Records, Records]]) -> NDArray[np.float64]:
    """The mean log chance of an enemy's true state, and of a view. A view is (seat, positions, plans)."""
    sums, packed = np.zeros(2), _packed_habits(habits)
    for seat, positions, plans in views:
        _library().replay(seat, packed, positions.ctypes, plans.ctypes, sums.ctypes)
    return sums / sum(len(plans) / 2 for _, _, plans in views)
