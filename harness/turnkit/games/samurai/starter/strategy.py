"""Chooses the actions, by scoring every plan for this turn. Start your changes here.

Ideas, easiest first:
- A plan nearly always leaves 1 of the budget over. Spend it on hiding, and show again before striking.
- Remember who owned a square before the fog covered it.
- Squares that change owner give away a hidden enemy. Work out where it can be.
- Your team-mates run this same code, so you can predict them and keep out of their way.
"""

from __future__ import annotations

import random

from protocol import ENEMIES, FOG, NOBODY, Opening, Square, View
from rules import Plan, plans
from turnbots.common import overlay
from turnbots.common.clock import Deadline

# Worths are in squares of lead.
FREE_WORTH = 1.0
ENEMY_SQUARE_WORTH = 2.0  # we gain one and they lose one
FOG_WORTH = 1.0  # a guess; 0 to 2
INJURY_WORTH = 20.0  # for hitting an enemy; 5 to 50
DANGER_COST = 8.0  # for ending where an enemy that we see can hit us; 0 to 30
DISTANCE_COST = 0.3  # for each step from the end to the nearest square worth taking; 0.05 to 1


def choose(opening: Opening, view: View, deadline: Deadline) -> list[int]:
    others = [samurai for samurai in range(6) if samurai != opening.me]
    closed = {opening.homes[other] for other in others}
    closed |= {view.squares[other] for other in others if not view.hidden[other]}
    walkable = view.owners.keys() - closed
    worths = square_worths(opening, view)
    danger = threatened(view)
    # Drawn on this turn by `turnkit play --html`, and switched off in an upload.
    overlay.cells("danger", danger & walkable)

    best = Plan([], view.squares[opening.me], [])
    options = list(plans(opening.me, best, walkable))
    random.shuffle(options)  # so that ties fall differently in each game
    distances = {end: distance_to_nearest(end, worths) for end in {plan.square for plan in options}}
    best_score = float("-inf")
    for plan in options:
        score = sum(worths.get(square, 0.0) for square in plan.struck)
        score -= DANGER_COST * (plan.square in danger) + DISTANCE_COST * distances[plan.square]
        if score > best_score:
            best, best_score = plan, score
        if deadline.passed():
            break
    return best.actions


def square_worths(opening: Opening, view: View) -> dict[Square, float]:
    """What striking each square would gain. Those that would gain nothing are left out."""
    by_owner = {NOBODY: FREE_WORTH, FOG: FOG_WORTH, **dict.fromkeys(ENEMIES, ENEMY_SQUARE_WORTH)}
    worths = {square: by_owner.get(owner, 0.0) for square, owner in view.owners.items()}
    for enemy in ENEMIES:
        if not view.hidden[enemy] and view.squares[enemy] in worths:
            worths[view.squares[enemy]] += INJURY_WORTH
    return {square: worth for square, worth in worths.items() if worth and square not in opening.homes}


def threatened(view: View) -> set[Square]:
    """The squares that the enemies in sight can strike on their next turn."""
    field, danger = set(view.owners), set()
    for weapon, enemy in enumerate(ENEMIES):
        if view.squares[enemy] in field:
            for plan in plans(weapon, Plan([], view.squares[enemy], []), field):
                danger.update(plan.struck)
    return danger


def distance_to_nearest(start: Square, targets: dict[Square, float]) -> int:
    return min((abs(start[0] - x) + abs(start[1] - y) for x, y in targets), default=0)
