"""Builds and calls twin.c, which plays the engine's moves some thirty times faster."""

import ctypes
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tools.gomoku.model import Weights, window_shapes
from turnbots.gomoku.engine import shapes, tuning
from turnbots.gomoku.engine.grid import CELL_HASH, RANK_LOG

# In the order of the fields of Player in twin.c.
SETTINGS = (
    *("STEP", "THREATENED_STEP", "RANK_COST", "GAP_COST", "DEPTH_SCALE", "SLACK", "FUTILITY_BASE"),
    *("FUTILITY", "RAZOR_BASE", "RAZOR", "THREAT_DEPTH", "KILLER_BONUS", "LOST_WIDTH", "PROOF_WIDTH"),
    *("ASPIRATION", "FOUR_CHAIN", "ROOT_DISCOUNT"),
)


@cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "twin.so"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-O3", "-march=native", "-shared", "-fPIC", "-o", built, source], check=True)
        library = ctypes.CDLL(str(built))
    library.prepare()
    return library


class Twin:
    """A player: weights, and the engine's tuning with any `changes`."""

    def __init__(self, weights: Weights, changes: Mapping[str, int] = {}) -> None:
        settings = [changes.get(name, getattr(tuning, name)) for name in SETTINGS]
        hashes = [divmod(key, 1 << 30) for side in CELL_HASH for key in side]
        parts = [*weights, settings, window_shapes(), shapes.SHAPE_CODE, list(shapes.KIND), RANK_LOG, hashes]
        self._packed = np.concatenate([np.array(part, np.int32).ravel() for part in parts]).tobytes()

    def think(self, board: bytes, side: int, last: int, before: int, nodes: int) -> tuple[int, int, int]:
        """The move, its score and the nodes visited."""
        out = (ctypes.c_int * 3)()
        _library().think(self._packed, board, side, last, before, nodes, out)
        return out[0], out[1], out[2]

    def describe(
        self,
        board: bytes,
        side: int,
        last: int,
        before: int,
        windows: NDArray[np.uint16],
        codes: NDArray[np.uint8],
        priors: NDArray[np.uint8],
    ) -> bool:
        """Fills the three arrays, unless the position is one that the search never evaluates."""
        arrays = windows.ctypes, codes.ctypes, priors.ctypes
        return bool(_library().describe(self._packed, board, side, last, before, *arrays))
