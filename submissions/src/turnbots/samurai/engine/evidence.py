"""What two views, one after our last turn and one before this, say about the strikes made in between."""

from __future__ import annotations

from turnbots.samurai.engine.board import Board, squares_of
from turnbots.samurai.engine.territory import Territory
from turnbots.samurai.protocol import FOG, NOBODY, Snapshot

# The likelihood that a square changed hands and came back to the same owner, all between two looks.
REPAINTED = 0.03
# A team-mate whose strike would not show most likely made none.
NO_STRIKE_WEIGHT = 8.0


class Evidence:
    """A likelihood is 0 only for what the rules forbid, so the truth is never ruled out.

    `fresh[id]` is a bitboard of the squares that this samurai certainly struck.
    """

    def __init__(self, board: Board, me: int, before: Territory, snapshot: Snapshot) -> None:
        self._board, self._me, self._before, self._turn = board, me, before, snapshot.turn
        self._owners = list(snapshot.field)
        self.fresh = [0] * 6
        for square, owner in enumerate(self._owners):
            if owner < 6 and before.owners[square] != owner and before.owners[square] != FOG:
                self.fresh[owner] |= 1 << square

    def strike_likelihoods(self, turn: int, unveiled: float) -> list[float]:
        """By square: how well it looks now if the samurai of `turn` struck it.

        `unveiled` is the support given by that samurai's colour on a square that has come out of the fog.
        """
        board, before = self._board, self._before
        actor = board.actor(turn)
        could_repaint = [False] * FOG
        for later in range(turn + 1, self._turn):
            could_repaint[board.actor(later)] = True
        likelihoods = [1.0] * board.size
        for square, owner in enumerate(self._owners):
            if owner == actor:
                if before.owners[square] == FOG:
                    likelihoods[square] = 1 + unveiled * (1 - before.theirs[square])
            elif owner != FOG:
                if not could_repaint[owner]:
                    likelihoods[square] = 0.0
                elif before.owners[square] == owner:
                    likelihoods[square] = REPAINTED
                elif before.owners[square] == FOG:
                    likelihoods[square] = 0.3
        return likelihoods

    def enemy_cover(self, fog_cover: float) -> list[float]:
        """By square: the chance that an enemy could hide there at some time between the views."""
        cover = self._before.theirs[:]
        for square, owner in enumerate(self._owners):
            if owner == FOG:
                cover[square] += (1 - cover[square]) * fog_cover
            elif owner == NOBODY or owner == self._me:
                cover[square] = 0.0
            else:
                cover[square] = 1.0 if owner >= 3 else max(cover[square], REPAINTED)
        return cover

    def strikes_covering(self, weapon: int, wanted: int) -> list[int]:
        """The strikes that take in the whole of the bitboard `wanted`, which is not empty."""
        board, squares = self._board, squares_of(wanted)
        struck, masks = board.struck[weapon], board.strike_masks[weapon]
        return [
            strike
            for origin in board.sights[squares[0]]
            for strike in range(4 * origin, 4 * origin + 4)
            if squares[-1] in struck[strike] and masks[strike] & wanted == wanted
        ]

    def mate_hits(self, turn: int, start: int, end: int) -> dict[int, float]:
        """By square: the chance that the team-mate of `turn`, seen on `start` and then `end`, struck it."""
        board = self._board
        mate = board.actor(turn)
        if end == board.homes[mate]:
            # It may have been injured since, wherever it stepped.
            origins = [start, *board.neighbours[start]]
        elif board.distance(start, end) <= 1:
            origins = sorted({start, end})
        else:
            return {}
        fresh, likelihoods = self.fresh[mate], self.strike_likelihoods(turn, 0.0)
        total = 0.0 if fresh else NO_STRIKE_WEIGHT
        hits: dict[int, float] = {}
        for strike in (4 * origin + direction for origin in origins for direction in range(4)):
            weight = float(board.strike_masks[mate][strike] & fresh == fresh)
            for square in board.struck[mate][strike]:
                weight *= likelihoods[square]
            if weight:
                total += weight
                for square in board.struck[mate][strike]:
                    hits[square] = hits.get(square, 0.0) + weight
        return {square: weight / total for square, weight in hits.items()}
