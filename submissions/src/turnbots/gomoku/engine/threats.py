"""Exact reasoning about fours: which moves stop an open three, and whether a run of fours wins."""

from __future__ import annotations

from functools import lru_cache

from turnbots.common.clock import Deadline
from turnbots.gomoku.engine.grid import CELLS, LINES
from turnbots.gomoku.engine.position import (
    CODES_AT,
    ONE_FIVE,
    OPEN_FOURS_AT,
    STATE_BYTES,
    STEPS,
    TWO_FIVES,
    Position,
)
from turnbots.gomoku.engine.shapes import (
    DOUBLE_FOUR,
    DOUBLE_THREE,
    FOUR_PLUS,
    FOUR_THREE,
    KIND,
    LONE_FOUR,
)

# Tables for bytes.translate, which turn codes into 255 or 0.
MAKES_FOUR = bytes(255 * (kind >= LONE_FOUR) for kind in KIND)
_MAKES_FOUR_AND_MORE = bytes(255 * (kind >= FOUR_PLUS) for kind in KIND)

# [cell]: 255 in that cell's byte.
LANE = [255 << 8 * cell for cell in range(CELLS)]


@lru_cache(maxsize=None)
def _in_line_with(cell: int) -> frozenset[int]:
    near: list[int] = []
    for number in STEPS[0][cell][:4]:
        index = LINES[number].index(cell)
        near += LINES[number][max(0, index - 4) : index + 5]
    return frozenset(near)


class Threats:
    def __init__(self, position: Position, deadline: Deadline) -> None:
        self.position = position
        self.deadline = deadline
        self.nodes = 0

    def defences(self, side: int, own: bytes, rival: bytes) -> int:
        """The lanes of every move that does not lose at once to the rival's open four or double four.

        Such a threat is stopped only on its own cell or, if it would leave just two ways to five, on
        one of those. A four of one's own puts it off.
        """
        keys, states, steps = self.position.keys, self.position.line_states, STEPS[1 - side]
        shift = 16 - 16 * side
        field = 65535 << shift
        allowed = -1
        fours = rival.translate(MAKES_FOUR)
        cell = fours.find(255)
        while cell >= 0:
            a, b, c, d, bit_a, bit_b, bit_c, bit_d = steps[cell]
            after = keys[a] + bit_a, keys[b] + bit_b, keys[c] + bit_c, keys[d] + bit_d
            ends = []
            for key in after:
                fives = (states[key] & field) >> shift
                if fives >= TWO_FIVES:
                    ends += self.position.five_cells(key, 1 - side)
                elif fives:
                    ends.append(fives - ONE_FIVE)
            if len(ends) > 1:
                allowed &= LANE[cell] | LANE[ends[0]] | LANE[ends[1]] if len(ends) == 2 else LANE[cell]
            cell = fours.find(255, cell + 1)
        return allowed | int.from_bytes(own.translate(MAKES_FOUR), "little")

    def win_by_fours(self, state: int, side: int, own: bytes, previous: int, left: int) -> int:
        """About how many plies `side` needs to win with at most `left` fours, or 0 if it finds no win.

        Each four lies in line with the `previous` one, which spares trying unrelated fours in every order.
        """
        self.deadline.check()
        fours = own.translate(_MAKES_FOUR_AND_MORE)
        move = fours.find(255)
        while move >= 0:
            if previous < 0 or move in _in_line_with(previous):
                plies = self._try_four(state, side, move, move, left)
                if plies:
                    return plies
            move = fours.find(255, move + 1)
        return 0

    def _try_four(self, state: int, side: int, move: int, chosen: int, left: int) -> int:
        """Plays a four and its block. `move` is not the `chosen` one when it blocks a counter-four."""
        position, rival, plies = self.position, 1 - side, 0
        self.nodes += 2
        state = position.place(state, side, move)
        block = ((state & 0xFFFFFFFF) >> 16 * side & 65535) - ONE_FIVE
        if block >= ONE_FIVE:
            position.lift(side, move)
            return 5
        state = position.place(state, rival, block)
        lanes = state.to_bytes(STATE_BYTES, "little")
        own = lanes[CODES_AT + side :: 2]
        counter = ((state & 0xFFFFFFFF) >> 16 * rival & 65535) - ONE_FIVE
        if counter >= 0:
            if move == chosen and counter < ONE_FIVE and MAKES_FOUR[own[counter]]:
                plies = self._try_four(state, side, counter, chosen, left)
        else:
            kinds = own.translate(KIND)
            if lanes[OPEN_FOURS_AT + side] or DOUBLE_FOUR in kinds:
                plies = 5
            elif (FOUR_THREE in kinds or DOUBLE_THREE in kinds) and (
                255 not in lanes[CODES_AT + rival :: 2].translate(MAKES_FOUR)
            ):
                plies = 7
            elif left > 1 and (FOUR_PLUS in kinds or FOUR_THREE in kinds):
                plies = self.win_by_fours(state, side, own, chosen, left - 1)
                plies += 2 * (plies > 0)
        position.lift(rival, block)
        position.lift(side, move)
        return plies
