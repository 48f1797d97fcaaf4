"""Everything that a samurai can do in one turn."""

from __future__ import annotations

from turnbots.samurai.actions import BUDGET, COSTS, HIDE, OCCUPATIONS, SHOW, STEPS
from turnbots.samurai.engine.board import Board, mask_of
from turnbots.samurai.protocol import HIDDEN, UNSEEN, Snapshot

NO_STRIKE = -1
_STRIKE_COST = COSTS[OCCUPATIONS[0]]
_STEP_COST = COSTS[min(STEPS)]


class Plan:
    """The codes of a turn, and their outcome: where the samurai ends, and what it struck on the way."""

    __slots__ = ("codes", "hidden", "square", "strike")

    def __init__(self, codes: tuple[int, ...], square: int, hidden: bool, strike: int) -> None:
        self.codes, self.square, self.hidden, self.strike = codes, square, hidden, strike


def legal_plans(board: Board, me: int, snapshot: Snapshot) -> list[Plan]:
    """A cheapest plan for each outcome, doing nothing first. All that a turn can touch is in view."""
    start = Plan((), board.square(snapshot.squares[me]), snapshot.statuses[me] == HIDDEN, NO_STRIKE)
    if snapshot.recovery:
        return [start]
    field, strike_masks = snapshot.field, board.strike_masks[me]
    friendly = mask_of(square for square in board.walks[start.square] if field[square] < 3)
    closed = mask_of(home for other, home in enumerate(board.homes) if other != me)
    shown = [
        other
        for other in range(6)
        if other != me and snapshot.statuses[other] != HIDDEN and snapshot.squares[other] != UNSEEN
    ]
    allies = mask_of(board.square(snapshot.squares[other]) for other in shown if other < 3)
    enemies = mask_of(board.square(snapshot.squares[other]) for other in shown if other >= 3)

    plans: dict[int, Plan] = {}
    by_cost: list[list[Plan]] = [[start], *([] for _ in range(BUDGET))]
    for cost, reached in enumerate(by_cost):
        for plan in reached:
            codes, square, hidden, strike = plan.codes, plan.square, plan.hidden, plan.strike
            if (
                plans.setdefault((strike * board.size + square) * 2 + hidden, plan) is not plan
                or cost == BUDGET
            ):
                continue
            cover, filled = friendly, allies | enemies
            if strike != NO_STRIKE:
                # A strike gives cover, and sends home whoever stood in it.
                cover, filled = friendly | strike_masks[strike], allies | enemies & ~strike_masks[strike]
            if (~filled if hidden else cover) >> square & 1:
                by_cost[cost + 1].append(Plan((*codes, SHOW if hidden else HIDE), square, not hidden, strike))
            if cost + _STEP_COST <= BUDGET:
                passable = (cover if hidden else ~filled) & ~closed
                for code, to in board.steps[square]:
                    if passable >> to & 1:
                        by_cost[cost + _STEP_COST].append(Plan((*codes, code), to, hidden, strike))
            if cost + _STRIKE_COST <= BUDGET and not hidden:
                for direction, code in enumerate(OCCUPATIONS):
                    struck = Plan((*codes, code), square, False, 4 * square + direction)
                    by_cost[cost + _STRIKE_COST].append(struck)
    return list(plans.values())
