"""What the manager sends to a program, byte for byte, fog of war included."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from turnkit.games.samurai.rules import (
    HOMES,
    NOBODY,
    RECOVERY_TURNS,
    SIZE,
    TURNS,
    VISION,
    Homes,
    Position,
    Square,
    actor_of,
    side_of,
)

FAREWELL = b"-1\n"

_RELATIVE_ORDER = ((0, 1, 2, 3, 4, 5), (3, 4, 5, 0, 1, 2))
"""By side: the absolute ids, in the order in which that side numbers them."""

_OWNER_DIGITS = [bytes.maketrans(bytes([*order, NOBODY]), b"0123458") for order in _RELATIVE_ORDER]
_ALL_FOG = int.from_bytes(b"9" * (SIZE * SIZE), "little")
_TURN_MESSAGE = (
    b"# Turn information for samurai of side %d with weapon %d\n# <turn>\n%d\n# <cure period>\n%d\n"
    b"# Samurai states: <position x> <position y> <hiding>\n" + b"%d %d %d\n" * 6 + b"# Battle field states\n"
)
_FIELD = (b" %c" * SIZE + b"\n") * SIZE


def game_message(
    samurai_id: int, ranks: Sequence[int], scores: Sequence[int], turns: int = TURNS, homes: Homes = HOMES
) -> bytes:
    side, weapon = divmod(samurai_id, 3)
    lines = [
        "# <# turns> <side> <weapon> <width> <height> <cure period>",
        f"{turns} {side} {weapon} {SIZE} {SIZE} {RECOVERY_TURNS}",
        "# Home positions",
        *(f"{homes[other][0]} {homes[other][1]}" for other in _RELATIVE_ORDER[side]),
        "# Ranks and scores of samurai",
        *(f"{rank} {score}" for rank, score in zip(ranks, scores, strict=True)),
    ]
    return "\n".join(lines).encode() + b"\n"


def turn_message(position: Position, turn: int) -> bytes:
    actor = actor_of(turn)
    side = side_of(actor)
    view = _view(position, side)
    numbers = [side, actor % 3, turn, position.samurai[actor].recovery(turn)]
    for relative_id, samurai_id in enumerate(_RELATIVE_ORDER[side]):
        samurai = position.samurai[samurai_id]
        x, y = samurai.square
        if relative_id < 3 or (not samurai.hidden and view >> 8 * (y * SIZE + x) & 1):
            numbers += x, y, samurai.status
        else:
            numbers += -1, -1, -1 if samurai.disqualified else 1
    # With one byte a square in one big integer, the fog covers the whole field in a single step.
    owners = int.from_bytes(position.owners.translate(_OWNER_DIGITS[side]), "little")
    digits = (owners & view | _ALL_FOG & ~view).to_bytes(SIZE * SIZE, "little")
    return _TURN_MESSAGE % tuple(numbers) + _FIELD % tuple(digits)


def squares_in_view(position: Position, side: int) -> list[bool]:
    """Whether `side` sees each square, indexed like `Position.owners`."""
    return [bool(byte) for byte in _view(position, side).to_bytes(SIZE * SIZE, "little")]


def _view(position: Position, side: int) -> int:
    spear, swords, axe = position.samurai[3 * side : 3 * side + 3]
    return _sight(spear.square) | _sight(swords.square) | _sight(axe.square)


@cache
def _sight(square: Square) -> int:
    """A byte for each square of the field: 0xFF where it can be seen from `square`."""
    x, y = square
    seen = bytearray(SIZE * SIZE)
    for row in range(max(0, y - VISION), min(SIZE, y + VISION + 1)):
        reach = VISION - abs(row - y)
        left, right = max(0, x - reach), min(SIZE, x + reach + 1)
        seen[row * SIZE + left : row * SIZE + right] = b"\xff" * (right - left)
    return int.from_bytes(seen, "little")
