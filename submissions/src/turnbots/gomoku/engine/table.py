"""What the search remembers of a position, packed into one integer to save memory.

From the top: the hash, score + WIN (16 bits), depth (10), bound (2) and move (8).
"""

from __future__ import annotations

from turnbots.gomoku.engine.grid import CELLS

# A win in n plies scores WIN - n. -HOPELESS is a position whose likeliest moves all lose: no proof yet.
WIN, PROVED, HOPELESS = 30000, 29000, 20000
NO_MOVE = CELLS

SLOTS = 1 << 14
LAST_SLOT = SLOTS - 1
HASH_AT = 36
UPPER, LOWER, EXACT = 1, 2, 3


def entry_for(key: int, score: int, depth: int, bound: int, move: int, ply: int) -> int:
    """A win is stored by its distance from this position, since another line may reach it at another ply."""
    score += ply if score > PROVED else -ply if score < -PROVED else 0
    return key << HASH_AT | (score + WIN << 20 | depth << 10 | bound << 8 | move)


def move_of(entry: int) -> int:
    return entry & 255


def settled_score(entry: int, depth: int, alpha: int, beta: int, ply: int) -> int | None:
    """The score, if what is stored makes another search needless."""
    entry &= 0xFFFFFFFFF
    score, bound = (entry >> 20) - WIN, entry >> 8 & 3
    if score > PROVED:
        return score - ply if bound & LOWER else None
    if score < -PROVED:
        return score + ply if bound & UPPER else None
    is_enough = bound == EXACT or (score >= beta if bound == LOWER else score <= alpha)
    return score if is_enough and entry >> 10 & 1023 >= depth else None
