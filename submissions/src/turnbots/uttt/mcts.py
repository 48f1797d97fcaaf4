"""Monte Carlo tree search in its plainest form: UCT, random play-outs, and a new tree each turn."""

from __future__ import annotations

import math
import random

from turnbots.common import overlay
from turnbots.common.clock import Deadline, turn_limit_ms
from turnbots.common.collector import stop_collecting
from turnbots.uttt.board import Board, row_and_column
from turnbots.uttt.protocol import play

JUDGE_LIMIT_MS = 100
THINKING_SHARE = 0.75  # of the limit; the rest covers freeing the tree, and a busy judge
EXPLORATION = 1.0  # how much a move that was seldom tried is favoured; 0.3 to 2
MOST_PLAYOUTS = 3000  # far more than 100 ms allows. It keeps games with a long clock short


class Node:
    """A position. Its `points` are those of the side whose move led to it."""

    def __init__(self, move: int, board: Board) -> None:
        self.move, self.mover = move, 1 - board.side
        self.untried = board.moves()
        random.shuffle(self.untried)
        self.children: list[Node] = []
        self.visits, self.points = 0, 0.0

    def most_promising_child(self) -> Node:
        doubt = EXPLORATION * math.sqrt(math.log(self.visits))
        return max(
            self.children, key=lambda child: child.points / child.visits + doubt / math.sqrt(child.visits)
        )


def explore(root: Node, board: Board) -> None:
    """Walk down the tree, add one position to it, play on at random, and credit the result on the way."""
    path = [root]
    while path[-1].children and not path[-1].untried:
        path.append(path[-1].most_promising_child())
        board.play(path[-1].move)
    if path[-1].untried:
        board.play(move := path[-1].untried.pop())
        path[-1].children.append(leaf := Node(move, board))
        path.append(leaf)
    while moves := board.moves():
        board.play(random.choice(moves))
    lead = board.lead(0)
    first_sides_points = 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0
    for node in path:
        node.visits += 1
        node.points += 1 - first_sides_points if node.mover else first_sides_points


def choose(board: Board, arrived_s: float) -> int:
    deadline, root = Deadline(arrived_s, THINKING_SHARE * turn_limit_ms(JUDGE_LIMIT_MS)), Node(-1, board)
    while not root.visits or (root.visits < MOST_PLAYOUTS and not deadline.passed()):
        explore(root, board.copy())
    visited = ((row_and_column(child.move), child.visits) for child in root.children)
    overlay.heat("visits", ((column, row, visits) for (row, column), visits in visited))
    return max(root.children, key=lambda child: (child.visits, child.points)).move


if __name__ == "__main__":
    stop_collecting()  # the tree has no cycles
    play(choose)
