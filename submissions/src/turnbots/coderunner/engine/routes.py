"""Long plans: the order in which to take the coins. A route is a `bytes` of stops, each at most once."""

from __future__ import annotations

from functools import lru_cache
from random import Random

from turnbots.coderunner.engine import settings
from turnbots.coderunner.engine.rival import Forecast
from turnbots.coderunner.engine.terrain import DIG_TURNS, NOWHERE
from turnbots.coderunner.engine.travel import DELAY_MASK, HORIZON_TURNS, SHIFT, Travel
from turnbots.coderunner.engine.world import COIN_POINTS, COIN_TURNS, World
from turnbots.common.clock import Deadline

_KEPT_ROUTES = 8
_SLIP_TURNS = 30


@lru_cache(maxsize=2)
def _yields(turns: int, rate: float, share: float) -> list[float]:
    """A coin's points by the snapshot that shows it taken, with its later returns that fit in the game."""
    yields = [float(COIN_POINTS)] * (turns + 1)
    for turn in range(turns - COIN_TURNS, -1, -1):
        # It will be taken again some time within _SLIP_TURNS of its return.
        again = sum(yields[turn + COIN_TURNS : turn + COIN_TURNS + _SLIP_TURNS]) / _SLIP_TURNS
        yields[turn] += share * rate**COIN_TURNS * again
    return yields


class Prospects:
    """What each coin is worth at each step from now: less the later it is, and if the rival may be first."""

    def __init__(self, world: World, travel: Travel, forecast: Forecast) -> None:
        turns_left = world.terrain.turns - world.turn
        self.travel = travel
        self.last_step = min(turns_left, HORIZON_TURNS - 1)
        self.ready = [world.coin_returns[coin] - world.turn + 1 for coin in travel.coins]
        rate = settings.DISCOUNT if turns_left > COIN_TURNS else settings.LAST_DISCOUNT
        self.discounts = [rate**step for step in range(self.last_step + 1)]
        yields = _yields(world.terrain.turns, rate, settings.RETURN_SHARE)[world.turn :]
        safe = [points * discount for points, discount in zip(yields, self.discounts)]
        lasting = 1 - settings.RIVAL_HAZARD
        exposed = [worth * lasting**step for step, worth in enumerate(safe)]
        self.worths = []
        for until, chance in forecast.claims:
            scale = (1 - chance) / lasting ** min(until, self.last_step)
            self.worths.append(safe[: until + 1] + [scale * worth for worth in exposed[until + 1 :]])
        if world.cells[0] == NOWHERE:
            revival_step = world.revivals[0] - world.turn + 1
            self.first_times = travel.from_node(world.terrain.spawns[0] * DIG_TURNS, revival_step)
        else:
            self.first_times = travel.from_node(world.cells[0] * DIG_TURNS + world.delays[0])

    def value(self, route: bytes) -> float:
        between, ready, worths, last_step = self.travel.between, self.ready, self.worths, self.last_step
        times, step, total = self.first_times, 0, 0.0
        for stop in route:
            time = times[stop]
            step += time >> SHIFT
            if step < ready[stop]:
                step, time = ready[stop], 0
            if step > last_step:
                break
            total += worths[stop][step]
            times = between[stop][time & DELAY_MASK]
        return total

    def fresh_route(self, deadline: Deadline) -> bytes:
        """Grow routes in order of time, dropping any that reaches a stop later and poorer than another."""
        between, ready, worths, last_step = self.travel.between, self.ready, self.worths, self.last_step
        stops = bytes(range(len(ready)))
        richest = [0.0] * len(stops)
        by_step: list[dict[int, tuple[float, int, bytes, bytes]]] = [{} for _ in range(last_step + 1)]

        def extend(now: int, times: list[int], total: float, route: bytes, others: bytes) -> None:
            for stop in others:
                time = times[stop]
                step = now + (time >> SHIFT)
                if step < ready[stop]:
                    step, time = ready[stop], 0
                if now < step <= last_step:
                    value = total + worths[stop][step]
                    if value > richest[stop] and value > by_step[step].get(stop, (0.0,))[0]:
                        by_step[step][stop] = (value, time & DELAY_MASK, route, others)

        best = (0.0, stops)
        extend(0, self.first_times, 0.0, b"", stops)
        for now, arrivals in enumerate(by_step):
            if arrivals and deadline.passed():
                break
            for stop, (value, delay, route, others) in arrivals.items():
                if value > richest[stop]:
                    richest[stop] = value
                    taken = stops[stop : stop + 1]
                    route, others = route + taken, others.replace(taken, b"")
                    if value > best[0]:
                        best = (value, route + others)
                    extend(now, between[stop][delay], value, route, others)
        return best[1]


class Routes:
    """The best route known for each of several first stops, improved a little on every turn."""

    def __init__(self, stops: int) -> None:
        self.best_first = [bytes(range(stops))]
        self._random = Random(0)

    def send_to_back(self, stop: int) -> None:
        """For a coin that has just been taken."""
        taken = bytes([stop])
        self.best_first = [route.replace(taken, b"") + taken for route in self.best_first]

    def improve(self, prospects: Prospects, newcomers: list[bytes], trials: int, deadline: Deadline) -> None:
        value_of, random = prospects.value, self._random.random
        size = len(self.best_first[0])
        if size < 2:
            return
        kept: dict[int, tuple[float, bytes]] = {}

        def offer(route: bytes) -> None:
            value = value_of(route)
            if value >= kept.get(route[0], (0.0,))[0]:
                kept[route[0]] = (value, route)

        for route in self.best_first + newcomers:
            offer(route)
        ranked = sorted(kept.values(), reverse=True)
        for trial in range(trials):
            if trial % 32 == 31:
                ranked = sorted(kept.values(), reverse=True)
                if deadline.passed():
                    break
            route = kept[ranked[int(random() ** 3 * min(len(ranked), _KEPT_ROUTES))][1][0]][1]
            # Move a stretch, usually a short one, perhaps reversed, and more often towards the front.
            start = int(random() * size)
            end = start + 1 + int(random() ** 3 * size * 0.5)
            stretch, rest = route[start:end], route[:start] + route[end:]
            place = int(random() ** 1.5 * (len(rest) + 1))
            if random() < 0.4:
                stretch = stretch[::-1]
                if random() < 0.3:
                    place = start
            offer(rest[:place] + stretch + rest[place:])
        self.best_first = [route for _, route in sorted(kept.values(), reverse=True)[:_KEPT_ROUTES]]
