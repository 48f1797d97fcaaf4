"""A guess at what the other runner does next: it heads for near coins, or it has stopped playing."""

from __future__ import annotations

from turnbots.coderunner.engine import settings
from turnbots.coderunner.engine.terrain import DIG_TURNS, NEVER, NONE, NOWHERE
from turnbots.coderunner.engine.travel import SHIFT, Travel
from turnbots.coderunner.engine.world import REVIVAL_TURNS, World
from turnbots.coderunner.protocol import COLUMNS

_IDLE_TURNS = 12  # alive and never off its spawn for this long, or a good deal longer still anywhere
_PARKED_TURNS = 60
_CLAIMS = 6
_WRONG_WAY_TURNS = 6  # a coin that it has just moved away from counts as this much further


class Forecast:
    """Times are steps from now, and step 1 is the state after this turn.

    `cells[step]` is the rival's cell, or NOWHERE once that is anyone's guess. `claims[stop]` is the step
    up to which a coin is safe from it, and the chance that it takes the coin then. `ambushes[step]` and
    `perils[step]` give the chance that digging a brick traps it, and that entering a cell lets it trap us.
    """

    def __init__(self, stops: int, steps: int) -> None:
        self.cells = [NOWHERE] * (steps + 1)
        self.claims = [(NEVER, 0.0)] * stops
        self.ambushes: list[dict[int, float]] = [{} for _ in self.cells]
        self.perils: list[dict[int, float]] = [{} for _ in self.cells]


class Rival:
    def __init__(self, travel: Travel) -> None:
        self._travel = travel
        self._previous = self._cell = NOWHERE
        self._still_turns = 0
        self._has_played = False

    @property
    def idle(self) -> bool:
        return self._still_turns >= (_PARKED_TURNS if self._has_played else _IDLE_TURNS)

    def observe(self, world: World) -> None:
        self._previous, self._cell = self._cell, world.cells[1]
        if NOWHERE in (self._previous, self._cell):
            self._still_turns += not self._has_played
        elif world.delays[1] or (self._cell != self._previous and not self._fell(world)):
            self._still_turns, self._has_played = 0, True
        else:
            self._still_turns += 1

    def _fell(self, world: World) -> bool:
        return self._cell == world.holes.ground[self._previous][0][1]

    def forecast(self, world: World, steps: int) -> Forecast:
        forecast = Forecast(len(self._travel.cells), steps)
        if self.idle:
            self._stand_still(world, forecast)
        else:
            self._walk(world, self._claim_coins(world, forecast), forecast)
            self._mark_perils(world, forecast)
        self._mark_ambushes(world, forecast)
        return forecast

    def _stand_still(self, world: World, forecast: Forecast) -> None:
        """Play on without us, since enemies chase, catch and leave an idle runner like any other."""
        world = world.copy()
        world.cells[0], world.revivals[0] = NOWHERE, -1
        for step in range(len(forecast.cells)):
            forecast.cells[step] = world.cells[1]
            world = world.step(NONE, NONE)

    def _claim_coins(self, world: World, forecast: Forecast) -> list[int]:
        """Send it from coin to nearest coin, and return those stops."""
        travel, cell, step = self._travel, self._cell, 0
        if cell == NOWHERE:
            cell, step = world.terrain.spawns[1], world.revivals[1] - world.turn + 1
        elif cell in world.holes.ground.holes and world.holes.ground.is_stuck(cell):
            cell, step = world.terrain.spawns[1], world.holes.at(cell)[0] - world.turn + REVIVAL_TURNS
        ready = [world.coin_returns[coin] - world.turn + 1 for coin in travel.coins]
        times = travel.from_node(cell * DIG_TURNS + world.delays[1], step)
        forecast.claims = [(max(time >> SHIFT, due), 0.0) for time, due in zip(times, ready)]
        detours = [0] * len(times)
        if not step and self._previous not in (NOWHERE, cell):
            now, before = travel.from_node(cell * DIG_TURNS), travel.from_node(self._previous * DIG_TURNS)
            detours = [_WRONG_WAY_TURNS * (new >> SHIFT >= old >> SHIFT) for new, old in zip(now, before)]
        stops: list[int] = []
        chance = settings.RIVAL_TAKES_NEXT
        for _ in range(min(_CLAIMS, len(times))):
            arrivals = [max(time >> SHIFT, due) for time, due in zip(times, ready)]
            stop = min(range(len(times)), key=lambda each: arrivals[each] + detours[each])
            step, ready[stop], detours = arrivals[stop], NEVER, [0] * len(times)
            forecast.claims[stop] = (step, chance)
            stops.append(stop)
            chance *= settings.RIVAL_TAKES_LATER
            times = [time + (step << SHIFT) for time in travel.between[stop][0]]
        return stops

    def _walk(self, world: World, stops: list[int], forecast: Forecast) -> None:
        travel, cell, ground = self._travel, self._cell, world.holes.ground
        forecast.cells[0] = cell
        heading = cell - self._previous
        coasting = abs(heading) == 1 and cell not in travel.stop_at
        for step in range(1, min(settings.RIVAL_PATH_TURNS + 1, len(forecast.cells))):
            if stops and cell == travel.cells[stops[0]]:
                del stops[0]
            if world.revivals[1] == world.turn + step - 1:
                cell = world.terrain.spawns[1]
            elif stops and step > self._still_turns:
                times = travel.to_coin[stops[0]]
                targets = [target for _, target, _ in ground[cell]]
                best = min([(times[target * DIG_TURNS], target) for target in targets])[1]
                # A runner seldom turns round: it is likelier that the guess at its coin is wrong.
                coasting = coasting and best == cell - heading and cell + heading in targets
                cell = cell + heading if coasting else best
            else:
                cell = ground[cell][0][1]
            forecast.cells[step] = cell

    def _mark_perils(self, world: World, forecast: Forecast) -> None:
        """Cells over a trap that it could dig just as we arrive, from wherever it might be by then."""
        ground, cells = world.holes.ground, {self._cell}
        for step, chance in enumerate((1.0, 0.3, 0.2, 0.1, 0.1)[: len(forecast.cells) - 1], 1):
            moves = [move for cell in cells for move in ground[cell]]
            if world.delays[1] < step:
                bricks = self._travel.traps.intersection(brick for _, _, brick in moves)
                forecast.perils[step] = {brick - COLUMNS: chance for brick in bricks}
            cells = {target for _, target, _ in moves}

    def _mark_ambushes(self, world: World, forecast: Forecast) -> None:
        """Traps that it should be over just as they open. While it falls, that is certain."""
        chance = 1.0
        for step in range(1, len(forecast.cells)):
            if not self.idle and len(world.holes.ground[forecast.cells[step - 1]]) > 1:
                chance *= 0.6
            brick = forecast.cells[step] + COLUMNS
            if brick in self._travel.traps:
                forecast.ambushes[step][brick] = chance
