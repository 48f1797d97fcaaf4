"""The search's estimate of the future: the best of a few routes over the coins that a line has left."""

from __future__ import annotations

from typing import Dict

from turnbots.coderunner.engine import settings
from turnbots.coderunner.engine.routes import Prospects
from turnbots.coderunner.engine.terrain import DIG_TURNS
from turnbots.coderunner.engine.travel import DELAY_MASK, SHIFT

_DETOURS = 3  # near coins that are tried ahead of the best route


class Leg(Dict[int, float]):
    """A route's value by the time of arrival at its first stop. Routes that end alike share their legs."""

    __slots__ = ("_legs", "_rest", "route")

    def __init__(self, legs: Legs, route: bytes) -> None:
        self._legs = legs
        self._rest: Leg | None = None
        self.route = route

    def __missing__(self, time: int) -> float:
        prospects, route = self._legs.prospects, self.route
        stop, step = route[0], time >> SHIFT
        ready = prospects.ready[stop]
        if step < ready:
            value = self[ready << SHIFT | max(0, (time & DELAY_MASK) - (ready - step))]
        elif step > prospects.last_step:
            value = 0.0
        else:
            value = prospects.worths[stop][step]
            if len(route) > 1:
                rest = self._rest
                if rest is None:
                    rest = self._rest = self._legs[route[1:]]
                value += rest[(step << SHIFT) + prospects.travel.between[stop][time & DELAY_MASK][route[1]]]
        self[time] = value
        return value


class Legs(Dict[bytes, Leg]):
    """The legs of one search. Clear it afterwards: they refer back to it, and the collector is off."""

    def __init__(self, prospects: Prospects) -> None:
        self.prospects = prospects

    def __missing__(self, route: bytes) -> Leg:
        leg = self[route] = Leg(self, route)
        return leg


class Agenda:
    """`taken` has a bit for each cell whose coin the line has taken. `routes` come best first."""

    __slots__ = ("_after", "_legs", "options", "routes", "taken")

    def __init__(self, legs: Legs, routes: list[bytes], taken: int, option_count: int) -> None:
        self._legs = legs
        self._after: dict[int, Agenda] = {}
        self.routes = routes
        self.taken = taken
        to_coin = legs.prospects.travel.to_coin
        self.options = [(legs[route], to_coin[route[0]]) for route in routes[:option_count] if route]

    def outlook(self, node: int, step: int) -> float:
        time, best = step << SHIFT, 0.0
        for leg, times in self.options:
            value = leg[time + times[node]]
            if value > best:
                best = value
        return best

    def best_route(self, node: int, step: int) -> bytes:
        values = [(leg[(step << SHIFT) + times[node]], leg.route) for leg, times in self.options]
        return max(values, default=(0.0, b""))[1]

    def after(self, cell: int, step: int) -> Agenda:
        """The agenda once the coin in `cell` is taken. The first line to ask sets its routes."""
        agenda = self._after.get(cell)
        if agenda is None:
            stop = self._legs.prospects.travel.stop_at.get(cell)
            routes = self.routes if stop is None else self._routes_from(stop, step)
            agenda = Agenda(self._legs, routes, self.taken | 1 << cell, settings.ROUTE_OPTIONS)
            self._after[cell] = agenda
        return agenda

    def _routes_from(self, stop: int, step: int) -> list[bytes]:
        legs, taken = self._legs, bytes([stop])
        travel, ready = legs.prospects.travel, legs.prospects.ready
        node, now = travel.cells[stop] * DIG_TURNS, step << SHIFT

        def value(route: bytes) -> float:
            return legs[route][now + travel.to_coin[route[0]][node]]

        if len(self.routes[0]) == 1:
            return [b""]
        routes = [route.replace(taken, b"") for route in self.routes]
        best, times = max(routes, key=value), travel.between[stop][0]
        for near in sorted(best, key=lambda other: max(now + times[other], ready[other] << SHIFT))[:_DETOURS]:
            first = bytes([near])
            routes.append(first + best.replace(first, b""))
        by_first_stop: dict[int, bytes] = {}
        for route in sorted(routes, key=value, reverse=True):
            by_first_stop.setdefault(route[0], route)
        return list(by_first_stop.values())[: settings.ROUTE_OPTIONS + 1]
