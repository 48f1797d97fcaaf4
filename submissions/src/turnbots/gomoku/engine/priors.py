"""How likely each cell is to be the best move, as a byte in eighths of a logit; 0 where it is no move."""

from __future__ import annotations

from functools import lru_cache

from turnbots.gomoku.engine import weights
from turnbots.gomoku.engine.grid import CELLS, SIZE, UNKNOWN
from turnbots.gomoku.engine.shapes import pair_index

# With the trainer's limits on the other four terms, this cap keeps every sum inside its byte.
_CAPPED = bytes(1 + min(total, 110) for total in range(256))
_CODE_PRIOR = bytes(map(int, weights.CODE_PRIOR.split()))
_OWN_CODE, _RIVAL_CODE = _CODE_PRIOR[:256], _CODE_PRIOR[256:]
_NEAR_PRIOR = list(map(int, weights.NEAR_PRIOR.split()))
_REACH = 4


def _near_rows(table: list[int]) -> list[bytes]:
    """[distance in rows]: the bonuses along a row, with room for any board column at the centre."""
    return [
        bytes(
            table[pair_index(dx, abs(dy))] if max(dx, abs(dy)) <= _REACH else 0
            for dy in range(1 - SIZE, SIZE)
        )
        for dx in range(SIZE)
    ]


_NEAR_ROWS = _near_rows(_NEAR_PRIOR[:15]), _near_rows(_NEAR_PRIOR[15:])


@lru_cache(maxsize=None)
def _near(is_rivals: int, move: int) -> int:
    if move == UNKNOWN:
        return 0
    x, y = divmod(move, SIZE)
    rows = (_NEAR_ROWS[is_rivals][abs(row - x)][SIZE - 1 - y : 2 * SIZE - 1 - y] for row in range(SIZE))
    return int.from_bytes(b"".join(rows), "little")


_from_bytes = int.from_bytes


def rate_moves(
    prior: int, side: int, own: bytes, rival: bytes, last: int, before: int, allowed: int
) -> bytearray:
    """Sums, for all cells at once: windows, both sides' codes, and nearness to the last two moves."""
    total = (
        _from_bytes(prior.to_bytes(2 * CELLS, "little")[side::2].translate(_CAPPED), "little")
        + _from_bytes(own.translate(_OWN_CODE), "little")
        + _from_bytes(rival.translate(_RIVAL_CODE), "little")
        + _near(0, before)
        + _near(1, last)
    )
    return bytearray((total & allowed).to_bytes(CELLS, "little"))
