"""Random games of one player alone, each played until no action is left."""

from __future__ import annotations

import random
from itertools import chain, permutations

from turnbots.common.clock import Deadline
from turnbots.spe_ed.engine.grid import EFFECTS
from turnbots.spe_ed.protocol import JUMP_EVERY_ROUNDS, MAX_SPEED, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LONG_SHARE = 0.69  # a path counts as long from this share of the longest
MOST_PATHS = 2000  # past this, the shorter half is dropped

_ORDERS = 120  # of five actions; also a multiple of the 24 orders of four
_TO_ORDER = bytes(value % _ORDERS for value in range(256))
_FILLED = [bytearray(b"\1" * length) for length in range(MAX_SPEED)]
_UNEVEN = bytes(range(2 * _ORDERS, 256))


def _random_orders() -> bytes:
    return random.getrandbits(8 * 1024).to_bytes(1024, "little").translate(_TO_ORDER, _UNEVEN)


class Rollouts:
    """The first safe action in a random order is an even choice among the safe ones, and few need testing.

    So each (round of six, direction, speed) has a list of its actions in every order. An action holds the
    offsets of the cells that it marks, and the list for the next round. The board has a rim of MAX_SPEED.
    Moves of up to four cells are written out, since a slice costs as much as several single cells.
    """

    def __init__(self, width: int, height: int) -> None:
        self.played = 0
        self._width, self._height = width, height
        self._stride = stride = width + MAX_SPEED
        self._noise = chain.from_iterable(iter(_random_orders, None))
        self._orders: dict[tuple[int, int, int], list[tuple[Any, ...]]] = {
            (phase, direction, speed): []
            for phase in range(JUMP_EVERY_ROUNDS)
            for direction in range(4)
            for speed in range(1, MAX_SPEED + 1)
        }
        for (phase, old_direction, old_speed), orders in self._orders.items():
            options = []
            for action, turn, change in EFFECTS:
                direction, speed = (old_direction + turn) % 4, old_speed + change
                if 1 <= speed <= MAX_SPEED:
                    step = (-stride, 1, stride, -1)[direction]
                    marks = min(speed, 2) if phase == 0 else speed
                    after = self._orders[(phase + 1) % JUMP_EVERY_ROUNDS, direction, speed]
                    options.append((step * speed, (marks, step, action, after)))
            orders.extend(permutations(options))
            orders *= _ORDERS // len(orders)

    def long_paths(self, state: State, known: list[list[int]], deadline: Deadline) -> list[list[int]]:
        """Lists of actions, longest first. `known` paths compete with the new ones."""
        width, stride, me = self._width, self._stride, state.me
        rim = b"\1" * (stride * (MAX_SPEED + 1))
        rows = [state.cells[start : start + width] for start in range(0, width * self._height, width)]
        board = bytearray(rim + (b"\1" * MAX_SPEED).join(rows).translate(b"\0" + b"\1" * 255) + rim)
        start = len(rim) + me.y * stride + me.x
        first_orders = self._orders[state.round % JUMP_EVERY_ROUNDS, me.direction, me.speed]
        paths, noise = known.copy(), self._noise
        least = max(1.0, LONG_SHARE * max(map(len, known), default=0))
        while True:
            for _ in range(4):
                cells, at, orders, path = board[:], start, first_orders, []
                for order in noise:
                    for reach, rest in orders[order]:
                        end = at + reach
                        if cells[end]:
                            continue
                        marks, step, action, orders_after = rest
                        if marks > 1:
                            first = at + step
                            if cells[first]:
                                continue
                            if marks == 2:
                                cells[first] = 1
                            elif marks == 3:
                                if cells[end - step]:
                                    continue
                                cells[first] = cells[end - step] = 1
                            elif marks == 4:
                                if cells[end - step] or cells[first + step]:
                                    continue
                                cells[first] = cells[first + step] = cells[end - step] = 1
                            elif 1 in cells[first:end:step]:
                                continue
                            else:
                                cells[first:end:step] = _FILLED[marks - 1]
                        break
                    else:
                        break
                    cells[end] = 1
                    at, orders = end, orders_after
                    path.append(action)
                if len(path) >= least:
                    paths.append(path)
                    least = max(least, LONG_SHARE * len(path))
            self.played += 4
            if len(paths) > MOST_PATHS:
                paths = sorted(paths, key=len, reverse=True)[: MOST_PATHS // 2]
                least = max(least, len(paths[-1]))
            if deadline.passed():
                return sorted((path for path in paths if len(path) >= least), key=len, reverse=True)
