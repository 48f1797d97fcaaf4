"""Alpha-beta against one opponent at a time. A leaf is worth the number of actions that survive."""

from __future__ import annotations

from turnbots.common.clock import Deadline, OutOfTime
from turnbots.spe_ed.engine.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnbots.spe_ed.engine.grid import Move

BEST = 5
WORST = -100
MOST_ROUNDS = 30


def best_actions(
    grid: Grid, free: int, me: int, opponents: list[int], round_number: int, deadline: Deadline
) -> list[int]:
    """The safe actions whose worst score, over the opponents, is highest at the deepest finished level."""
    moves = grid.safe_moves(me, free, round_number)
    minimax = _Minimax(grid, deadline)
    scores = [0] * len(moves)
    try:
        for depth in range(MOST_ROUNDS):
            minimax.met_horizon = False
            scores = [
                min(minimax.reply(free, move, head, round_number, depth, WORST, BEST) for head in opponents)
                for move in moves
            ]
            if not minimax.met_horizon:
                break
    except OutOfTime:
        pass
    return [moves[index][0] for index, score in enumerate(scores) if score == max(scores)]


class _Minimax:
    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._tables, self._check = grid.tables, deadline.check
        self.met_horizon = False

    def reply(self, free: int, move: Move, foe: int, number: int, depth: int, alpha: int, beta: int) -> int:
        """The score after the opponent's best reply to `move`. A crash is below 1; later is better."""
        if depth:
            self._check()
        _, me, mine = move
        replies = [reply for reply in self._tables[number % 6][foe] if reply[2] & free == reply[2]]
        for reply in replies:
            if reply[2] & mine:
                return -2 - depth
        following = self._tables[(number + 1) % 6][me]
        free ^= mine
        worst = beta
        for _, foe_after, theirs in replies:
            left = free ^ theirs
            safe = [later for later in following if later[2] & left == later[2]]
            if depth:
                score = -depth
                for later in safe:
                    found = self.reply(
                        left, later, foe_after, number + 1, depth - 1, max(alpha, score), worst
                    )
                    if found > score:
                        score = found
                        if score >= worst:
                            break
            else:
                score = len(safe)
                self.met_horizon = True
            if score < worst:
                worst = score
                if worst <= alpha:
                    break
        return worst
