"""Chooses a move: the opening stone, when to stop searching, and when the tie-break comes first."""

from __future__ import annotations

from time import perf_counter

from turnbots.common.clock import Deadline
from turnbots.gomoku.engine.grid import CELLS, FREE
from turnbots.gomoku.engine.position import Position
from turnbots.gomoku.engine.search import Search
from turnbots.gomoku.engine.table import HOPELESS
from turnbots.gomoku.engine.tiebreak import five_is_possible, tiebreak_move
from turnbots.gomoku.engine.tuning import TIEBREAK_FREE_CELLS

# Time only breaks ties in rank, so an open game gets all of it. With so few free cells little is left to
# find, and this share of the budget is enough.
LATE_FREE_CELLS, LATE_SHARE = 110, 0.25
# The search sees a four only when it is near. A move that builds towards one may cost this much score.
TIEBREAK_PRICE = 48
# The share of the budget kept for checking such a move.
TIEBREAK_SHARE = 0.3


class Decision:
    """`move` is legal at every moment, so whatever interrupts `improve`, there is an answer."""

    def __init__(self, board: bytes, side: int, last: int, before: int) -> None:
        self.board, self.side, self.last, self.before = board, side, last, before
        self.move = min(
            (cell for cell in range(CELLS) if board[cell] == FREE), key=lambda cell: abs(cell - 112)
        )
        self.search: Search | None = None

    def improve(self, deadline: Deadline) -> None:
        board, side = self.board, self.side
        free_cells = board.count(FREE)
        lengthening = tiebreak_move(board, side) if free_cells <= TIEBREAK_FREE_CELLS else None
        if free_cells <= TIEBREAK_FREE_CELLS and not five_is_possible(board):
            self.move = self.move if lengthening is None else lengthening
            return
        position = Position(board, eager=side)
        budget_ms = deadline.left_ms() * (LATE_SHARE if free_cells <= LATE_FREE_CELLS else 1)
        whole = Deadline(perf_counter(), budget_ms)
        if lengthening is not None:
            budget_ms *= 1 - TIEBREAK_SHARE
        search = self.search = Search(
            position, side, self.last, self.before, Deadline(perf_counter(), budget_ms)
        )
        self.move = search.move
        for _ in search.deepen():
            self.move = search.move
        self.move = search.move  # an unfinished depth may have found a better one
        if (
            lengthening is not None
            and lengthening != self.move
            and self._is_affordable(search, lengthening, whole)
        ):
            self.move = lengthening

    def _is_affordable(self, search: Search, move: int, deadline: Deadline) -> bool:
        if not search.is_open or abs(search.score) >= HOPELESS or not search.priors[move]:
            return False
        trial = Search(search.position, self.side, self.last, self.before, deadline)
        trial.restrict(move)
        for depth in trial.deepen():
            if depth >= search.depth:
                break
        deep_enough = trial.depth >= max(2, min(search.depth - 3, 10))
        return deep_enough and trial.score >= search.score - TIEBREAK_PRICE
