"""Chooses the action: one that we can survive for some rounds, with room to spare. Start your changes here.

Ideas, easiest first:
- Once shut in, hug the walls, so that no cell is wasted.
- Count only the cells that you reach before any opponent. Then the bot starts to cut them off.
- `room` knows nothing of jumps. At speed 3, every sixth round leads over a wall.
"""

from __future__ import annotations

import random

from rules import Cell, Rider, is_free, moves, rider_of
from turnbots.common import overlay
from turnbots.common.clock import Deadline, OutOfTime
from turnbots.spe_ed.protocol import STEPS, State

MAX_ROUNDS = 6  # how far the search looks; 1 to 15
SIGHT_STEPS = 8  # how far `room` looks; 3 to 40
# Worths are in free cells.
ROUND_WORTH = 100  # for each round that we can survive; 10 to 500
CONTESTED_COST = 150  # for crossing a cell that an opponent can mark this round, which kills both; 0 to 500
SPEED_COST = 30  # for each step of speed, which uses up the board; 0 to 100


def choose(state: State, deadline: Deadline) -> str:
    options = dict(moves(state, rider_of(state, state.me)))
    if not options:
        return "change_nothing"
    contested = {
        cell
        for other in state.opponents
        for _, after in moves(state, rider_of(state, other))
        for cell in after.trail
    }
    # The cheap terms come first, so that there is an answer whenever time runs out.
    scores = {
        action: random.random() - SPEED_COST * rider.speed - CONTESTED_COST * bool(rider.trail & contested)
        for action, rider in options.items()
    }
    try:
        scores = {action: scores[action] + prospects(state, options[action], deadline) for action in options}
    except OutOfTime:
        overlay.note("out of time")
    # Drawn on this round by `turnkit play --html`, and switched off in an upload.
    overlay.heat("score", ((*rider.cell, scores[action]) for action, rider in options.items()))
    return max(scores, key=scores.__getitem__)


def prospects(state: State, rider: Rider, deadline: Deadline) -> float:
    return ROUND_WORTH * survival(state, rider, MAX_ROUNDS, deadline) + len(room(state, rider, deadline))


def survival(state: State, rider: Rider, rounds: int, deadline: Deadline) -> int:
    """How many of the next `rounds` the rider can survive if nobody else moves. A depth-first search."""
    deadline.check()
    if rounds == 0:
        return 0
    longest = 0
    for _, after in moves(state, rider):
        longest = max(longest, 1 + survival(state, after, rounds - 1, deadline))
        if longest == rounds:
            break
    return longest


def room(state: State, rider: Rider, deadline: Deadline) -> set[Cell]:
    """The free cells within SIGHT_STEPS of the rider. A flood fill."""
    reached: set[Cell] = set()
    edge = {rider.cell}
    for _ in range(SIGHT_STEPS):
        deadline.check()
        beyond = {(x + dx, y + dy) for x, y in edge for dx, dy in STEPS} - reached - rider.trail
        edge = {cell for cell in beyond if is_free(state, cell)}
        reached |= edge
    return reached
