"""A race for cells in which both players speed up and jump, as a raider does."""

from __future__ import annotations

from turnbots.spe_ed.engine.grid import Grid

MOST_ROUNDS = 9  # at least 7, which holds a jump


def sprint(grid: Grid, free: int, me: int, foe: int, round_number: int) -> tuple[int, int]:
    """The cells that each reaches first, at speeds up to 4. A head of 0 stays out of the race.

    After the first move directions are forgotten, and so is when a cell was reached, since a player can
    dawdle. What is left is three growing sets for each: all its cells, and those reached at speeds 2 and 3.
    """
    down, columns = grid.stride, grid.from_column
    down2, down3, down4 = 2 * down, 3 * down, 4 * down
    # Where a move to the right or down can end, by its length. Shifted back, they serve left and up.
    right2, low2 = free & free << 1, free & free << down
    right3, low3 = right2 & free << 2, low2 & free << down2
    right4, low4 = right3 & free << 3, low3 & free << down3
    plain = right3, right3 >> 2, low3, low3 >> down2, right4, right4 >> 3, low4, low4 >> down3
    left2, high2 = right2 >> 1, low2 >> down
    right3, low3 = free & free << 2 & columns[2], free & free << down2
    right4, low4 = free & free << 3 & columns[3], free & free << down3
    jumping = right3, right3 >> 2, low3, low3 >> down2, right4, right4 >> 3, low4, low4 >> down3
    racers = []
    for head in me, foe:
        cells = brisk = fast = 0
        for _, after, mask in grid.tables[round_number % 6][head] if head else ():
            if mask & free == mask:
                cells |= mask
                if after & 60 > 4:
                    brisk |= 1 << (after >> 6)
                    if after & 60 > 8:
                        fast |= 1 << (after >> 6)
        racers.append([cells, brisk, fast])
    mine, theirs = racers
    unseen = free ^ (mine[0] | theirs[0])
    number, last = round_number, round_number + MOST_ROUNDS
    while unseen and number < last:
        number += 1
        right3, left3, low3, high3, right4, left4, low4, high4 = plain if number % 6 else jumping
        for racer in racers:
            cells, brisk, fast = racer
            two = cells << 2 & right2 | cells >> 2 & left2 | cells << down2 & low2 | cells >> down2 & high2
            more = (
                brisk << 3 & right3 | brisk >> 3 & left3 | brisk << down3 & low3 | brisk >> down3 & high3
                | fast << 4 & right4 | fast >> 4 & left4 | fast << down4 & low4 | fast >> down4 & high4
            )  # fmt: skip
            one = cells >> 1 | cells >> down
            two |= more
            cells |= (one | one << down + 1 | two) & unseen
            racer[:] = cells, brisk | two & cells, fast | more & cells
        left = free ^ (mine[0] | theirs[0])
        if left == unseen:
            if not number % 6:
                break
            number += 5 - number % 6  # nothing more happens before the next jump
        unseen = left
    return mine[0], theirs[0]
