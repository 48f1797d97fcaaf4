"""Describes each plan in named numbers: what it takes and risks now, and what it leaves for our next turns.

Our twin is the enemy with our weapon. Between two of our turns it acts twice or not at all.
"""

from __future__ import annotations

from typing import Dict

from turnbots.samurai.engine.beliefs import Beliefs
from turnbots.samurai.engine.board import DISTANCE, NO_STEP, ONE_STEP, RANGE
from turnbots.samurai.engine.outlook import TURNS_LOST, Outlook, Prospect
from turnbots.samurai.engine.plans import NO_STRIKE, Plan

Features = Dict[str, float]

# How much a plan gives away. The shares add up to 1.
EXPOSURES = (
    "shown",
    "popped_up",  # Showed, struck and hid: the paint tells exactly where.
    "hid_at_origin",
    "slipped_away",  # Struck, stepped and hid.
    "vanished_near",  # Hid within a step of where the enemy knew us to be.
    "vanished_far",
    "lurking",
)

# The chance that the enemy knows where we hide, after each of them.
KNOWN_AFTER = {
    "popped_up": 1.0,
    "hid_at_origin": 0.8,
    "slipped_away": 0.6,
    "vanished_near": 0.4,
    "vanished_far": 0.15,
}

NEAR_DECAY, FAR_DECAY = 0.6, 0.85
_NEAR = [NEAR_DECAY**distance for distance in range(64)]
# Each brings its feature to about 1.
GAIN_UNIT, NEAR_UNIT, FAR_UNIT, VIEW_UNIT = 8.0, 12.0, 30.0, 50.0


class Appraisal:
    """One turn's plans. `known` is the chance that the enemy knows where we stand."""

    def __init__(self, beliefs: Beliefs, outlook: Outlook, me: int, progress: float, known: float) -> None:
        self._board = board = beliefs.board
        self._outlook, self._me, self._known = outlook, me, known
        self._territory = territory = beliefs.territory
        _, self._start, self._was_hidden = beliefs.allies[me]
        self._struck, self._twin = board.struck[me], outlook.prospects[me]
        self._gains = gains = territory.gains(for_us=True)
        self._lateness = 0.85**outlook.turns_left
        mates = [square for ally, square, _ in beliefs.allies if ally != me]
        self._company = [
            0.75 ** board.distance(at, mates[0]) + 0.75 ** board.distance(at, mates[1])
            for at in range(board.size)
        ]
        self._watched = [False] * board.size
        for mate in mates:
            for square in board.sights[mate]:
                self._watched[square] = True
        enemies = [0.0] * board.size
        for prospect in outlook.prospects:
            for square, chance in prospect.now:
                enemies[square] += chance
        self._crowd = board.blur(enemies, 0.75)
        self._near_riches = board.blur(gains, NEAR_DECAY)
        unclaimed = [gain * max(0.0, 1 - 1.5 * self._company[square]) for square, gain in enumerate(gains)]
        self._far_riches = board.blur(unclaimed, FAR_DECAY)
        self._far_spoils = board.blur(territory.theirs, FAR_DECAY)
        self._strikes: dict[int, Features] = {}
        self._places: dict[int, Features] = {}
        self._meetings: dict[int, list[Features]] = {}
        self._best_gains: dict[int, float] = {}
        self._outcomes: dict[int, Features] = {}
        # The same for all the plans of a turn.
        self.context: Features = {
            "stake": min(1.0, outlook.turns_left / TURNS_LOST),
            "spear": float(me == 0),
            "swords": float(me == 1),
            "axe": float(me == 2),
            "progress": progress,
            "lateness": self._lateness,
            "twin_idle": float(not self._twin.turns),
            "was_hidden": float(self._was_hidden),
            "known": known,
            "lead": (sum(territory.ours) - sum(territory.theirs)) / 60,
            "enemies_resting": sum(prospect.resting for prospect in outlook.prospects),
        }

    def describe(self, plan: Plan) -> Features:
        key = plan.strike * self._board.size + plan.square
        if key not in self._outcomes:
            struck = self._squares_of(plan.strike)
            threats = self._outlook.threats(plan.square, struck)
            self._outcomes[key] = {**threats, **self._strike(plan.strike), **self._future(plan, struck)}
        return {**self._exposure(plan), **self._outcomes[key]}

    def known_after(self, plan: Plan) -> float:
        if not plan.hidden:
            return max(self._outlook.seen(plan.square), 0.5 * self._strike(plan.strike)["telltale"])
        exposure = self._exposure(plan)
        return sum([known * exposure[name] for name, known in KNOWN_AFTER.items()])

    def _squares_of(self, strike: int) -> list[int]:
        return [] if strike == NO_STRIKE else self._struck[strike]

    def _exposure(self, plan: Plan) -> Features:
        exposure = dict.fromkeys(EXPOSURES, 0.0)
        if not plan.hidden:
            exposure["shown"] = 1.0
            return exposure
        telltale = self._strike(plan.strike)["telltale"]
        if self._was_hidden:
            exposure["popped_up"] = telltale
        else:
            exposure["hid_at_origin" if plan.square == plan.strike >> 2 else "slipped_away"] = telltale
        is_near = self._board.distance(plan.square, self._start) <= 1
        exposure["vanished_near" if is_near else "vanished_far"] = (1 - telltale) * self._known
        exposure["lurking"] = (1 - telltale) * (1 - self._known)
        return exposure

    def _strike(self, strike: int) -> Features:
        if strike in self._strikes:
            return self._strikes[strike]
        board, outlook, owners = self._board, self._outlook, self._territory.owners
        gain = from_enemy = from_mates = remote = homely = doomed = contested = shared = 0.0
        injury = twin_injury = traces = telltale = 0.0
        for square in self._squares_of(strike):
            worth = self._gains[square] / GAIN_UNIT
            gain += worth
            remote += worth * board.remoteness[square]
            homely += worth * board.homeliness[square]
            doomed += worth * min(1.0, outlook.paint[square])
            contested += worth * self._crowd[square]
            shared += worth * self._company[square]
            from_enemy += self._territory.theirs[square] / 4
            if owners[square] != self._me:
                from_mates += self._territory.ours[square] / 4
                traces += outlook.seen(square) / 4
                telltale = max(telltale, outlook.seen(square))
            for prospect in outlook.prospects:
                injury += prospect.chances[square] * prospect.stake
            twin_injury += self._twin.chances[square] * self._twin.stake
        self._strikes[strike] = features = {
            "strikes": float(strike != NO_STRIKE),
            "gain": gain,
            "late_gain": gain * self._lateness,
            "from_enemy": from_enemy,
            "from_mates": from_mates,
            "remote_gain": remote,
            "homely_gain": homely,
            "doomed_gain": doomed,
            "contested_gain": contested,
            "shared_gain": shared,
            "injury": injury,
            "twin_injury": twin_injury,
            "traces": traces,
            "telltale": telltale,
        }
        return features

    def _future(self, plan: Plan, struck: list[int]) -> Features:
        """The best that our next turn can do after this plan, and the promise of the place after that."""
        board, square = self._board, plan.square
        here = best = quiet = 0.0
        for origin in [square, *board.neighbours[square]]:
            gain = self._best_gain(origin, plan.strike, struck)
            if origin == square:
                here = gain
            if gain > best:
                best = gain
            gain *= 1 - 1.5 * self._crowd[origin]
            if gain > quiet:
                quiet = gain
        near = self._near_riches[square]
        cover = 0.0
        for taken in struck:
            near -= self._gains[taken] * _NEAR[board.distance(taken, square)]
        for to in board.neighbours[square]:
            cover += 0.25 if to in struck else self._territory.ours[to] / 4
        lasting = self.context["stake"]
        features = {
            "next_gain": best,
            "next_gain_here": here,
            "next_quiet_gain": quiet,
            "next_injury": self._next_injury(square, struck),
            "near_riches": lasting * near / NEAR_UNIT,
            "far_riches": lasting * self._far_riches[square] / FAR_UNIT,
            **self._prey(square, struck),
            **self._place(square),
            "on_cover": 1.0 if square in struck else self._territory.ours[square],
            "cover": cover,
            "walked": board.distance(square, self._start) / 3,
        }
        return features if self._outlook.turns_left else dict.fromkeys(features, 0.0)

    def _best_gain(self, origin: int, earlier: int, taken: list[int]) -> float:
        key = earlier * self._board.size + origin
        if key not in self._best_gains:
            best, gains = 0.0, self._gains
            for strike in range(4 * origin, 4 * origin + 4):
                gain = 0.0
                for square in self._struck[strike]:
                    if square not in taken:
                        gain += gains[square]
                if gain > best:
                    best = gain
            self._best_gains[key] = best / GAIN_UNIT
        return self._best_gains[key]

    def _next_injury(self, square: int, taken: list[int]) -> float:
        """When the enemy with our weapon has no turn before our next, it cannot get away from that strike."""
        twin, best = self._twin, 0.0
        if twin.turns or not twin.later:
            return 0.0
        for origin in [square, *self._board.neighbours[square]]:
            for strike in range(4 * origin, 4 * origin + 4):
                chance = 0.0
                for target in self._struck[strike]:
                    if twin.chances[target] and target not in taken:
                        chance += twin.chances[target]
                best = max(best, chance)
        return best * twin.stake

    def _prey(self, square: int, struck: list[int]) -> Features:
        """Who is expected within our range at our next turn, and whose range we shall be in."""
        if square not in self._meetings:
            self._meetings[square] = [self._meeting(square, prospect) for prospect in self._outlook.prospects]
        spear, swords, axe = [
            prospect.stake * (1 - sum([prospect.chances[taken] for taken in struck]))
            for prospect in self._outlook.prospects
        ]
        one, two, three = self._meetings[square]
        return {name: spear * one[name] + swords * two[name] + axe * three[name] for name in one}

    def _meeting(self, square: int, prospect: Prospect) -> Features:
        keys, key = self._board.keys, self._board.keys[square]
        ours, theirs = RANGE[self._me], RANGE[prospect.weapon]
        shown_prey = hidden_prey = close = within_two_turns = threat = 0.0
        for stand, shown, hidden in prospect.later:
            offset = keys[stand] - key
            if theirs[offset] >= ONE_STEP:
                threat += shown + hidden
            need = ours[offset]
            if need and stand != prospect.home:
                within_two_turns += shown + hidden
                if need >= ONE_STEP:
                    shown_prey += shown
                    hidden_prey += hidden
                    close += shown + hidden if need == NO_STEP else 0.0
        twin = within_two_turns if prospect is self._twin else 0.0
        moves = float(bool(prospect.turns))  # one that cannot move first is counted in `next_injury`
        return {
            "prey_shown": moves * shown_prey,
            "prey_hidden": moves * hidden_prey,
            "prey_close": moves * close,
            "twin_prey": moves * twin,
            "next_threat": threat,
            "twin_threat": (1 - moves) * twin,
        }

    def _place(self, square: int) -> Features:
        if square not in self._places:
            board, outlook = self._board, self._outlook
            ambush = view = 0.0
            for prospect in outlook.prospects:
                ambush += prospect.resting * 0.8 ** DISTANCE[board.keys[square] - board.keys[prospect.home]]
            for visible in board.sights[square]:
                view += 0.0 if self._watched[visible] else 1 / VIEW_UNIT
            east, south = board.bearings[square]
            self._places[square] = {
                "crowd": self._crowd[square],
                "ambush": ambush,
                "company": self._company[square],
                "remoteness": board.remoteness[square],
                "homeliness": board.homeliness[square],
                "view": view,
                "seen": outlook.seen(square),
                "east": east,
                "south": south,
                "edge": max(abs(east), abs(south)),
                "far_spoils": self.context["stake"] * self._far_spoils[square] / FAR_UNIT,
                "hideouts": sum([self._territory.ours[near] for near in board.walks[square]]) / 25,
            }
        return self._places[square]
