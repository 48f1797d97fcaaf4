"""What the enemies may do before our next turn: whom they can hit, what they paint, where they end."""

from __future__ import annotations

from typing import List, Tuple

from turnbots.samurai.engine.beliefs import FOG_COVER, Belief, Beliefs
from turnbots.samurai.engine.board import DISTANCE, NO_STEP, ONE_STEP, RANGE, TWO_TURNS, VISION
from turnbots.samurai.engine.habits import EnemyTurn, Landscape, Spread
from turnbots.samurai.protocol import FOG

# Places less likely than this, or further from us, are left out of the outlook. They stay in the beliefs.
LEAST_CHANCE = 0.002
FURTHEST = 11
# An injury costs about this many turns: three at home, and one to walk back.
TURNS_LOST = 4

Ready = Tuple[int, float, float, float, float]
# Those that need one turn, as (need, whether it has two, Ready), and those that need two: (square, chance).
Attackers = Tuple[List[Tuple[int, bool, Ready]], List[Tuple[int, float]]]


class Prospect:
    """One enemy up to our next turn.

    `now` lists (square, chance). `ready` lists where it can act from, as (square, chance, hidden, guarded,
    avenged): the last three are the parts of the chance that it is hidden, that a team-mate injures it first,
    and that one is in range after it. `later` is the forecast for our next turn, as (square, shown, hidden).
    `stake` is the share of a full injury's cost that the rest of the game leaves room for.
    """

    def __init__(self, belief: Belief, turns: list[int], stake: float) -> None:
        self.weapon, self.home, self.turns, self.stake = belief.enemy - 3, belief.home, turns, stake
        self.chances = [shown + hidden for shown, hidden in zip(belief.spread.shown, belief.spread.hidden)]
        self.resting = sum(belief.resting.values())
        self.now = [(square, chance) for square, chance in enumerate(self.chances) if chance > LEAST_CHANCE]
        self.ready: list[Ready] = []
        self.later: list[tuple[int, float, float]] = []


class Outlook:
    def __init__(self, beliefs: Beliefs, me: int, turn: int, game_turns: int) -> None:
        self._beliefs, self._me, self._turn = beliefs, me, turn
        self._board = board = beliefs.board
        ahead: list[list[int]] = [[] for _ in range(6)]
        for later in range(turn + 1, game_turns):
            ahead[board.actor(later)].append(later)
        self.turns_left = len(ahead[me])
        next_turn = ahead[me][0] if ahead[me] else game_turns
        self._mate_turns = {mate: ahead[mate][0] for mate in range(3) if mate != me and ahead[mate]}
        territory = beliefs.territory
        cover = [
            max(theirs, FOG_COVER if territory.owners[square] == FOG else 0.1)
            for square, theirs in enumerate(territory.theirs)
        ]
        self._landscape = Landscape(board, beliefs.habits, territory, cover)
        self.paint = [0.0] * board.size
        self.prospects = []
        for belief in beliefs.enemies:
            turns = [later for later in ahead[belief.enemy] if later < next_turn]
            prospect = Prospect(belief, turns, min(1.0, len(ahead[belief.enemy]) / TURNS_LOST))
            self._forecast(belief, prospect)
            self.prospects.append(prospect)
        self._seen = [-1.0] * board.size
        self._attackers: dict[int, Attackers] = {}

    def seen(self, square: int) -> float:
        """The chance that the enemy has the square in view."""
        if self._seen[square] < 0:
            keys, key, unseen = self._board.keys, self._board.keys[square], 1.0
            for prospect in self.prospects:
                watching = prospect.resting if DISTANCE[keys[prospect.home] - key] <= VISION else 0.0
                for stand, chance in prospect.now:
                    if DISTANCE[keys[stand] - key] <= VISION:
                        watching += chance
                unseen *= max(0.0, 1 - watching)
            self._seen[square] = 1 - unseen
        return self._seen[square]

    def threats(self, square: int, struck: list[int]) -> dict[str, float]:
        """How many enemies, but for those `struck`, are expected to have `square` in range."""
        if square not in self._attackers:
            self._attackers[square] = self._in_range_of(square)
        attackers, far_attackers = self._attackers[square]
        direct = by_step = all_hidden = all_guarded = all_avenged = by_twin = 0.0
        double = sum([chance for stand, chance in far_attackers if stand not in struck])
        for need, twice, (stand, chance, hidden, guarded, avenged) in attackers:
            if stand in struck:
                continue
            if need == NO_STEP:
                direct += chance
            else:
                by_step += chance
            all_hidden += hidden
            all_guarded += guarded
            all_avenged += avenged
            by_twin += chance * twice
        double_seen = double * self.seen(square)
        return {
            "threat": direct,  # in range without a step
            "threat_by_step": by_step,
            "double_seen": double_seen,  # in range of two turns in a row, with us in view
            "double_unseen": double - double_seen,
            "stray_paint": min(1.0, self.paint[square]),  # the chance of a strike that is not aimed at us
            # Parts of the first two.
            "guarded": all_guarded,
            "avenged": all_avenged,
            "hidden_threat": all_hidden,
            "double_threat": by_twin,
        }

    def _in_range_of(self, square: int) -> Attackers:
        keys, key = self._board.keys, self._board.keys[square]
        attackers, far_attackers = [], []
        for prospect in self.prospects if square != self._board.homes[self._me] else ():
            needs, twice = RANGE[prospect.weapon], len(prospect.turns) > 1
            for ready in prospect.ready:
                need = needs[key - keys[ready[0]]]
                if need >= ONE_STEP:
                    attackers.append((need, twice, ready))
                elif twice and need == TWO_TURNS:
                    far_attackers.append(ready[:2])
        return attackers, far_attackers

    def _forecast(self, belief: Belief, prospect: Prospect) -> None:
        board, allies = self._board, self._beliefs.allies
        here = allies[self._me][1]
        spread = Spread(board.size)
        spread.shown, spread.hidden = belief.spread.shown[:], belief.spread.hidden[:]
        resting = dict(belief.resting)
        # Our own place is still to be chosen, so the forecast leaves us out.
        mates = [ally for ally in allies if ally[0] != self._me]
        enemy_turn = EnemyTurn(self._landscape, belief.enemy, mates) if prospect.turns else None
        anything = [1.0] * board.size
        for turn in prospect.turns:
            assert enemy_turn is not None
            for ready in [ready for ready in resting if ready <= turn]:
                spread.shown[belief.home] += resting.pop(ready)
            near = self._likely_near(spread, here)
            if turn == prospect.turns[0]:
                prospect.ready = [self._ready(spread, square, turn) for square in near]
            strikes = enemy_turn.set_out(spread, near)
            spread = Spread(board.size)
            enemy_turn.walk(spread)
            enemy_turn.strike(strikes, anything, spread, self.paint)
        prospect.later = [
            (square, spread.shown[square], spread.hidden[square])
            for square in self._likely_near(spread, here)
        ]

    def _likely_near(self, spread: Spread, here: int) -> list[int]:
        return [
            square
            for square, shown in enumerate(spread.shown)
            if shown + spread.hidden[square] > LEAST_CHANCE and self._board.distance(square, here) <= FURTHEST
        ]

    def _ready(self, spread: Spread, square: int, enemy_turn: int) -> Ready:
        board, chance = self._board, spread.shown[square] + spread.hidden[square]
        guarded = avenged = 0.0
        for mate, turn in self._mate_turns.items():
            stand = self._beliefs.allies[mate][1]
            in_range = RANGE[mate][board.keys[square] - board.keys[stand]] >= ONE_STEP
            if in_range and stand != board.homes[mate] and square not in board.homes:
                if turn < enemy_turn:
                    # The team-mate strikes there only if it, too, finds the square likely.
                    guarded = chance * min(1.0, 2 * chance)
                else:
                    avenged = chance
        return square, chance, spread.hidden[square], guarded, avenged
