"""Where each enemy may be, and how likely each place is: a Bayes filter that follows the turn order."""

from __future__ import annotations

from typing import Mapping

from turnbots.samurai.engine.board import Board
from turnbots.samurai.engine.evidence import Evidence
from turnbots.samurai.engine.habits import EnemyTurn, Landscape, Spread
from turnbots.samurai.engine.plans import NO_STRIKE, Plan
from turnbots.samurai.engine.territory import Territory
from turnbots.samurai.protocol import DISQUALIFIED, FOG, HIDDEN, UNSEEN, Opening, Snapshot

# A possible state keeps at least this weight, so that no run of surprises rounds it to nothing.
LEAST_WEIGHT = 1e-9
FOG_COVER = 0.3
NEVER = 1 << 30


class Belief:
    """One enemy. `spread` is for one that can act; `resting` is at home, by the turn when it can again.

    `support` is how likely the latest view was, given the belief before it.
    """

    def __init__(self, board: Board, enemy: int) -> None:
        self.enemy, self.home = enemy, board.homes[enemy]
        self.spread = Spread(board.size)
        self.resting = {0: 1.0}
        self.support = 1.0

    def chance(self, square: int, hidden: bool) -> float:
        if hidden:
            return self.spread.hidden[square]
        return self.spread.shown[square] + (sum(self.resting.values()) if square == self.home else 0.0)

    def squares(self) -> dict[int, float]:
        """The belief set, with each square's chance."""
        chances = [self.chance(at, False) + self.chance(at, True) for at in range(len(self.spread.shown))]
        return {square: chance for square, chance in enumerate(chances) if chance}

    def normalise(self) -> bool:
        """False if nothing is left."""
        self.support = total = self.spread.total() + sum(self.resting.values())
        if not total:
            return False
        for weights in (self.spread.shown, self.spread.hidden):
            for square, weight in enumerate(weights):
                if weight:
                    weights[square] = max(LEAST_WEIGHT, weight / total)
        self.resting = {
            ready: max(LEAST_WEIGHT, rest / total) for ready, rest in self.resting.items() if rest
        }
        return True


class Beliefs:
    """Call `observe` with each snapshot, and then `acted` with the plan that was carried out.

    `contradictions` counts the times that a view fitted no history, which under the rules is never.
    """

    def __init__(self, board: Board, opening: Opening, habits: Mapping[str, float]) -> None:
        self.board, self.habits, self._me = board, habits, opening.weapon
        self._recovery_turns = opening.recovery_turns
        self.territory = Territory(board)
        self.enemies = [Belief(board, enemy) for enemy in (3, 4, 5)]
        self.allies = [(ally, board.homes[ally], False) for ally in range(3)]
        self.contradictions = 0
        self._turn = -1

    def observe(self, snapshot: Snapshot) -> None:
        board = self.board
        evidence = Evidence(board, self._me, self.territory, snapshot)
        injured_at = snapshot.turn + snapshot.recovery - self._recovery_turns
        if snapshot.recovery and injured_at > self._turn:
            # Our counter dates the injury, which names the attacker.
            evidence.fresh[board.actor(injured_at)] |= 1 << self.allies[self._me][1]
        allies = [
            (at, board.square(snapshot.squares[at]), snapshot.statuses[at] == HIDDEN) for at in range(3)
        ]
        landscape = Landscape(board, self.habits, self.territory, evidence.enemy_cover(FOG_COVER))
        histories = [_Histories(board, belief, evidence) for belief in self.enemies]
        paint = [0.0] * board.size
        for turn in range(self._turn + 1, snapshot.turn):
            actor = board.actor(turn)
            if actor >= 3:
                acts_again = any(board.actor(later) == actor for later in range(turn + 1, snapshot.turn))
                likelihoods = evidence.strike_likelihoods(turn, self.habits["unveiled"])
                enemy_turn = EnemyTurn(landscape, actor, self.allies)
                histories[actor - 3].advance(turn, enemy_turn, likelihoods, acts_again, paint)
            else:
                hits = evidence.mate_hits(turn, self.allies[actor][1], allies[actor][1])
                for history in histories:
                    history.injure(hits, turn + self._recovery_turns)
                if allies[actor][1] != board.homes[actor]:
                    self.allies[actor] = allies[actor]
        for belief, history in zip(self.enemies, histories):
            history.conclude()
            self._match_view(belief, snapshot)
            if not belief.normalise():
                self.contradictions += 1
                belief.spread.shown, belief.spread.hidden = [1.0] * board.size, [1.0] * board.size
                self._match_view(belief, snapshot)
                belief.normalise()
        self.territory.observe(snapshot.field, paint)
        self.allies, self._turn = allies, snapshot.turn

    def acted(self, plan: Plan) -> None:
        self.allies[self._me] = (self._me, plan.square, plan.hidden)
        if plan.strike != NO_STRIKE:
            struck = self.board.struck[self._me][plan.strike]
            self.territory.paint(self._me, struck)
            for belief in self.enemies:
                injured = sum(belief.spread.take(square, 1.0) for square in struck)
                if injured:
                    belief.resting[self._turn + self._recovery_turns] = injured

    def _match_view(self, belief: Belief, snapshot: Snapshot) -> None:
        spread, point, field = belief.spread, snapshot.squares[belief.enemy], snapshot.field
        if snapshot.statuses[belief.enemy] == DISQUALIFIED:
            belief.spread, belief.resting = Spread(self.board.size), {NEVER: 1.0}
        elif point != UNSEEN:
            square = self.board.square(point)
            belief.spread = Spread(self.board.size)
            belief.spread.shown[square] = spread.shown[square]
            if square != belief.home:
                belief.resting = {}
        else:
            for square, owner in enumerate(field):
                if owner != FOG:
                    spread.shown[square] = 0.0
                    if not 3 <= owner < 6:
                        spread.hidden[square] = 0.0
            if field[belief.home] != FOG:
                belief.resting = {}


class _Histories:
    """One enemy's belief on its way between two views.

    An enemy may act twice, so its weight is kept apart by the bitboard of fresh paint still to be explained.
    """

    def __init__(self, board: Board, belief: Belief, evidence: Evidence) -> None:
        self._board, self._belief, self._evidence = board, belief, evidence
        self._weapon = belief.enemy - 3
        fresh = evidence.fresh[belief.enemy]
        self._active = {fresh: belief.spread}
        self._resting = {fresh: belief.resting}
        self._explanations: dict[int, list[int]] = {}

    def injure(self, hits: dict[int, float], ready_turn: int) -> None:
        injured = 0.0
        for owed, spread in self._active.items():
            for square, chance in hits.items():
                taken = spread.take(square, chance)
                # Once injured, it explains no more paint.
                injured += 0.0 if owed else taken
        if injured:
            self._resting.setdefault(0, {})[ready_turn] = injured

    def advance(
        self, turn: int, enemy_turn: EnemyTurn, likelihoods: list[float], acts_again: bool, paint: list[float]
    ) -> None:
        board = self._board
        for owed, resting in self._resting.items():
            for ready in [ready for ready in resting if ready <= turn]:
                self._spread(self._active, owed).shown[self._belief.home] += resting.pop(ready)
        after: dict[int, Spread] = {}
        painted = [0.0] * board.size
        for owed, spread in self._active.items():
            if owed and not acts_again:
                strikes = self._explaining(owed)
                origins = {strike >> 2 for strike in strikes}
                enemy_turn.set_out(spread, sorted(origins.union(*[board.neighbours[at] for at in origins])))
                enemy_turn.strike(strikes, likelihoods, self._spread(after, 0), painted)
                continue
            strikes = enemy_turn.set_out(spread, range(board.size))
            if not owed or self._explaining(owed):
                enemy_turn.walk(self._spread(after, owed))
            for left, group in self._by_paint_left(strikes, owed).items():
                if not left or self._explaining(left):
                    enemy_turn.strike(group, likelihoods, self._spread(after, left), painted)
        self._active = after
        total = sum(spread.total() for spread in after.values()) + sum(self._resting.get(0, {}).values())
        if total:
            for square, weight in enumerate(painted):
                paint[square] += weight / total

    def conclude(self) -> None:
        self._belief.spread = self._spread(self._active, 0)
        self._belief.resting = self._resting.get(0, {})

    def _spread(self, spreads: dict[int, Spread], owed: int) -> Spread:
        if owed not in spreads:
            spreads[owed] = Spread(self._board.size)
        return spreads[owed]

    def _explaining(self, owed: int) -> list[int]:
        if owed not in self._explanations:
            self._explanations[owed] = self._evidence.strikes_covering(self._weapon, owed)
        return self._explanations[owed]

    def _by_paint_left(self, strikes: list[int], owed: int) -> dict[int, list[int]]:
        if not owed:
            return {0: strikes}
        masks = self._board.strike_masks[self._weapon]
        groups: dict[int, list[int]] = {}
        for strike in strikes:
            groups.setdefault(owed ^ (owed & masks[strike]), []).append(strike)
        return groups
