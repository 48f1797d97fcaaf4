"""One turn: update the beliefs, score every plan, and play the best."""

from __future__ import annotations

import random

from turnbots.common import overlay
from turnbots.common.clock import Deadline, turn_limit_ms
from turnbots.samurai.engine.beliefs import Beliefs
from turnbots.samurai.engine.board import Board
from turnbots.samurai.engine.features import EXPOSURES, Appraisal, Features
from turnbots.samurai.engine.model import Model
from turnbots.samurai.engine.outlook import Outlook
from turnbots.samurai.engine.plans import Plan, legal_plans
from turnbots.samurai.protocol import Opening, Snapshot

JUDGE_LIMIT_MS = 100
# A turn needs far less. On a machine that stalls, the best plan so far is played at this share of the limit.
THINKING_SHARE = 0.65
# The plans with the best rough scores get the network's correction.
SHORTLIST = 24
# Squares of lead. Plans closer than this are equal, and one is drawn by lot.
TIE_MARGIN = 0.05
WEAPONS = ("spear", "swords", "axe")


class Candidate:
    __slots__ = ("features", "plan", "score")

    def __init__(self, plan: Plan, features: Features, score: float) -> None:
        self.plan, self.features, self.score = plan, features, score


class Bot:
    def __init__(self, opening: Opening, model: Model, board: Board | None = None) -> None:
        self._opening, self._model, self._me = opening, model, opening.weapon
        self._board = board or Board(opening.width, opening.height, opening.homes, opening.side)
        self.beliefs = Beliefs(self._board, opening, model.habits)
        self.plans_scored = 0
        self._known = 1.0

    def __call__(self, snapshot: Snapshot) -> tuple[int, ...]:
        deadline = Deadline(snapshot.arrived_s, THINKING_SHARE * turn_limit_ms(JUDGE_LIMIT_MS))
        self.beliefs.observe(snapshot)
        if overlay.ENABLED:
            self._draw_beliefs()
        if snapshot.recovery:
            self._known = 1.0
            return ()
        if deadline.passed():
            return ()
        outlook = Outlook(self.beliefs, self._me, snapshot.turn, self._opening.turns)
        appraisal = Appraisal(
            self.beliefs, outlook, self._me, snapshot.turn / self._opening.turns, self._known
        )
        plans = legal_plans(self._board, self._me, snapshot)
        chosen = self.choose(self._shortlist(plans, appraisal, deadline), appraisal.context)
        if overlay.ENABLED:
            self._draw_choice(chosen, outlook)
        self._known = appraisal.known_after(chosen.plan)
        self.beliefs.acted(chosen.plan)
        return chosen.plan.codes

    def choose(self, shortlist: list[Candidate], context: Features) -> Candidate:
        """The trainer overrides this, to explore and to take notes."""
        return max(shortlist, key=lambda candidate: candidate.score + TIE_MARGIN * random.random())

    def _shortlist(self, plans: list[Plan], appraisal: Appraisal, deadline: Deadline) -> list[Candidate]:
        model, stake = self._model, appraisal.context["stake"]
        candidates = []
        for plan in plans:
            features = appraisal.describe(plan)
            features["risk"] = stake * model.risk(features)
            candidates.append(Candidate(plan, features, model.rough_score(features)))
            if deadline.passed():
                break
        self.plans_scored += len(candidates)
        shortlist = sorted(candidates, key=lambda candidate: -candidate.score)[:SHORTLIST]
        biases = model.biases(appraisal.context)
        for corrected, candidate in enumerate(shortlist, 1):
            candidate.score += model.correction(candidate.features, biases)
            if deadline.passed():
                return shortlist[:corrected]
        return shortlist

    def _draw_beliefs(self) -> None:
        points, expected = self._board.points, [0.0] * self._board.size
        for name, belief in zip(WEAPONS, self.beliefs.enemies):
            chances = belief.squares()
            for square, chance in chances.items():
                expected[square] += chance
            best = max(chances, key=chances.__getitem__)
            overlay.note(f"enemy {name}: {chances[best]:.0%} on {points[best]}, in a set of {len(chances)}")
        overlay.heat("enemies", [(*points[at], count) for at, count in enumerate(expected) if count > 1e-3])

    def _draw_choice(self, chosen: Candidate, outlook: Outlook) -> None:
        shown = {**dict.fromkeys(EXPOSURES, 0.0), "shown": 1.0}
        squares = self._board.sights[self.beliefs.allies[self._me][1]]
        danger = {square: self._model.risk({**shown, **outlook.threats(square, [])}) for square in squares}
        overlay.heat(
            "danger", [(*self._board.points[at], risk) for at, risk in danger.items() if risk > 0.01]
        )
        overlay.note(
            f"score {chosen.score:.1f}, chance of being injured {self._model.risk(chosen.features):.0%}"
        )
