"""How an enemy is expected to spend a turn.

The odds of a plan are a product: the appeal of each square struck, of the kind of plan, and of the place
where it ends. So a whole spread of positions moves on in a few sums per square, without listing the plans.
"""

from __future__ import annotations

from math import exp
from typing import Mapping, Sequence

from turnbots.samurai.engine.board import DISTANCE, ONE_STEP, RANGE, Board
from turnbots.samurai.engine.territory import Territory


class Spread:
    """Weights by square, for a samurai that is shown there and for one that is hidden."""

    def __init__(self, size: int) -> None:
        self.shown = [0.0] * size
        self.hidden = [0.0] * size

    def total(self) -> float:
        return sum(self.shown) + sum(self.hidden)

    def take(self, square: int, share: float) -> float:
        """Removes that share of the square's weight, and returns the amount."""
        amount = (self.shown[square] + self.hidden[square]) * share
        self.shown[square] *= 1 - share
        self.hidden[square] *= 1 - share
        return amount


class Landscape:
    """The field as the enemy values it. `cover` is each square's chance of being one that it can hide on."""

    def __init__(
        self, board: Board, habits: Mapping[str, float], territory: Territory, cover: list[float]
    ) -> None:
        self.board, self.habits, self.cover = board, habits, cover[:]
        for home in board.homes:
            self.cover[home] = 0.0
        gains = territory.gains(for_us=False)
        per_gain, per_richness = habits["gain"], habits["richness"] / 16
        per_remoteness, per_homeliness = habits["remoteness"], habits["homeliness"]
        self.square_appeal = [exp(per_gain * gain) for gain in gains]
        self.place_appeal = [
            exp(per_remoteness * remoteness + per_homeliness * homeliness + per_richness * richness)
            for remoteness, homeliness, richness in zip(
                board.remoteness, board.homeliness, board.blur(gains, 0.6)
            )
        ]


class EnemyTurn:
    """One enemy's turn, given where our samurai stand, each as (id, square, hidden).

    `set_out` shares a spread among the kinds of plan. `walk` and `strike` then add their outcomes to others.
    """

    def __init__(self, landscape: Landscape, enemy: int, targets: Sequence[tuple[int, int, bool]]) -> None:
        board, habits = landscape.board, landscape.habits
        self._board, self._struck = board, board.struck[enemy - 3]
        self._square_appeal = landscape.square_appeal[:]
        self._end_shown = landscape.place_appeal[:]
        hide = exp(habits["hide"])
        self._end_hidden = [hide * cover * self._end_shown[at] for at, cover in enumerate(landscape.cover)]
        for ally, square, hidden in targets:
            stance = "hidden" if hidden else "shown"
            self._square_appeal[square] *= exp(habits["hit_" + stance])
            brave, lurk = exp(habits["brave_" + stance]), exp(habits["lurk_" + stance])
            watched, stalk = exp(habits["watched_" + stance]), exp(habits["stalk_" + stance])
            for near in board.sights[square]:
                offset = board.keys[near] - board.keys[square]
                self._end_shown[near] *= watched
                if RANGE[ally][offset] >= ONE_STEP:
                    self._end_shown[near] *= brave
                    self._end_hidden[near] *= lurk
                if RANGE[enemy - 3][-offset] >= ONE_STEP:
                    self._end_hidden[near] *= stalk
        for other, home in enumerate(board.homes):
            if other != enemy:
                self._end_shown[home] = 0.0
        self._walk_hidden = exp(habits["walk_hidden"])
        self._step_first, self._step_after = exp(habits["step_first"]), exp(habits["step_after"])
        self._pop_up, self._creep = exp(habits["pop_up"]), exp(habits["creep"])
        walk = habits[f"walk_with_{enemy - 3}"]
        self._walk_appeal = [exp(walk + habits[f"walk_{length}"]) for length in range(4)]
        self._strike_appeal = [0.0] * (4 * board.size)
        self._origin_appeal = [0.0] * board.size
        self._clear()

    def _clear(self) -> None:
        size = self._board.size
        # By origin: the weight that strikes there and stays, and that steps away afterwards.
        self._staying, self._leaving = Spread(size), Spread(size)
        self._walking = [0.0] * size

    def _appeal(self, origin: int) -> float:
        total = self._origin_appeal[origin]
        if not total:
            square_appeal = self._square_appeal
            for strike in range(4 * origin, 4 * origin + 4):
                appeal = 1.0
                for square in self._struck[strike]:
                    appeal *= square_appeal[square]
                self._strike_appeal[strike] = appeal
                total += appeal
            self._origin_appeal[origin] = total
        return total

    def set_out(self, spread: Spread, squares: Sequence[int]) -> list[int]:
        """Takes the spread's weight on `squares`. Returns the strikes that it may make."""
        self._clear()
        board, keys = self._board, self._board.keys
        end_shown, end_hidden, walk_appeal = self._end_shown, self._end_hidden, self._walk_appeal
        staying, leaving, walking, walk_hidden = (
            self._staying,
            self._leaving,
            self._walking,
            self._walk_hidden,
        )
        step_first, step_after = self._step_first, self._step_after
        for square in squares:
            shown, hidden = spread.shown[square], spread.hidden[square]
            if not shown and not hidden:
                continue
            here, key = self._appeal(square), keys[square]
            step_shown = step_hidden = walk = 0.0
            for to in board.neighbours[square]:
                either_order = step_first * self._appeal(to) + step_after * here
                step_shown += either_order * end_shown[to]
                step_hidden += either_order * end_hidden[to]
            for to in board.walks[square]:
                walk += walk_appeal[DISTANCE[keys[to] - key]] * (end_shown[to] + walk_hidden * end_hidden[to])
            stand = here * (end_shown[square] + end_hidden[square])
            # One that starts hidden pays 1 to show, and so cannot both step and hide around its strike.
            shown /= stand + step_shown + step_hidden + walk
            hidden /= stand * self._pop_up + step_shown + walk * self._creep
            standing = shown + hidden * self._pop_up
            staying.shown[square] += standing
            staying.hidden[square] += standing
            for to in board.neighbours[square]:
                staying.shown[to] += step_first * (shown + hidden)
                staying.hidden[to] += step_first * shown
            leaving.shown[square] = step_after * (shown + hidden)
            leaving.hidden[square] = step_after * shown
            walking[square] = shown + hidden * self._creep
        origins = [origin for origin, weight in enumerate(staying.shown) if weight]
        return [4 * origin + direction for origin in origins for direction in range(4)]

    def walk(self, into: Spread) -> None:
        board, keys, walk_appeal = self._board, self._board.keys, self._walk_appeal
        arriving = [0.0] * board.size
        for square, weight in enumerate(self._walking):
            if weight:
                key = keys[square]
                for to in board.walks[square]:
                    arriving[to] += weight * walk_appeal[DISTANCE[keys[to] - key]]
        for square, weight in enumerate(arriving):
            if weight:
                into.shown[square] += weight * self._end_shown[square]
                into.hidden[square] += weight * self._end_hidden[square] * self._walk_hidden

    def strike(self, strikes: list[int], likelihoods: list[float], into: Spread, paint: list[float]) -> None:
        """Also adds to `paint`, for each square, the weight that strikes it."""
        board, end_shown, end_hidden = self._board, self._end_shown, self._end_hidden
        by_origin: dict[int, list[tuple[int, float]]] = {}
        for strike in strikes:
            weight = self._strike_appeal[strike]
            for square in self._struck[strike]:
                weight *= likelihoods[square]
            if weight:
                by_origin.setdefault(strike >> 2, []).append((strike, weight))
        for origin, weighted in by_origin.items():
            appeal = 0.0
            for _, weight in weighted:
                appeal += weight
            shown = self._staying.shown[origin] * end_shown[origin]
            hidden = self._staying.hidden[origin] * end_hidden[origin]
            into.shown[origin] += appeal * shown
            into.hidden[origin] += appeal * hidden
            flow = shown + hidden
            for to in board.neighbours[origin]:
                shown = self._leaving.shown[origin] * end_shown[to]
                hidden = self._leaving.hidden[origin] * end_hidden[to]
                into.shown[to] += appeal * shown
                into.hidden[to] += appeal * hidden
                flow += shown + hidden
            for strike, weight in weighted:
                for square in self._struck[strike]:
                    paint[square] += weight * flow
