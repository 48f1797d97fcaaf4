"""Decides each turn: follow the plan while it holds, and spend the quiet turns on the routes."""

from __future__ import annotations

from turnbots.coderunner.engine import settings
from turnbots.coderunner.engine.caution import risk
from turnbots.coderunner.engine.enemies import ChaseGraph
from turnbots.coderunner.engine.rival import Rival
from turnbots.coderunner.engine.routes import Prospects, Routes
from turnbots.coderunner.engine.search import Plan, Search, bait_zones
from turnbots.coderunner.engine.terrain import NONE, NOWHERE, Terrain, steps_apart
from turnbots.coderunner.engine.tracker import Tracker
from turnbots.coderunner.engine.travel import Travel
from turnbots.coderunner.engine.world import World
from turnbots.coderunner.protocol import COLUMNS, COMMANDS, Opening, Snapshot
from turnbots.common import overlay
from turnbots.common.clock import Deadline

_DUEL_STEPS = 3  # with the rival this near, every turn gets a search
_FRESH_ROUTE_TURNS = 4
_FIRST_TURN_TRIALS = 5000


class Bot:
    """`effort` scales the work of a turn, and is 1 at the judge's time limit."""

    def __init__(self, opening: Opening, effort: float = 1.0) -> None:
        terrain = Terrain(opening)
        graph = ChaseGraph(terrain)
        self._tracker = Tracker(terrain, graph, opening)
        self._patrols = [enemy.patrol for enemy in self._tracker.world.enemies]
        self._travel = Travel(terrain, self._patrols)
        self._zones = bait_zones(graph)
        self._rival = Rival(self._travel)
        self._routes = Routes(len(self._travel.cells))
        self._width = max(8, round(settings.BEAM_WIDTH * effort))
        self._trials = round(settings.ROUTE_TRIALS * effort)
        self._command = NONE
        self._searched_turn = self._rerouted_turn = -_FRESH_ROUTE_TURNS
        self.plan = Plan(0.0, None, False)

    def choose(self, snapshot: Snapshot, deadline: Deadline) -> str:
        world = self._observe(snapshot)
        self._travel.build(deadline)
        forecast = self._rival.forecast(world, settings.BEAM_DEPTH)
        prospects = Prospects(world, self._travel, forecast)
        if world.turn == 0:
            self._improve_routes(world, prospects, _FIRST_TURN_TRIALS, deadline)
        if world.cells[0] == NOWHERE:
            self.plan = Plan(0.0, None, False)
            self._improve_routes(world, prospects, self._trials // 2, deadline)
        else:
            self._routes.improve(prospects, [], 0, deadline)
            search = Search(world, prospects, self._routes.best_first, forecast, self._zones)
            self._decide(world, prospects, search, deadline)
            search.close()
        if overlay.ENABLED:
            self._draw(world, forecast.cells)
        self._command = self.plan.commands[0] if self.plan.commands else NONE
        return COMMANDS[self._command]

    def _observe(self, snapshot: Snapshot) -> World:
        old = self._tracker.world
        world = self._tracker.observe(snapshot, self._command)
        self._rival.observe(world)
        for stop, coin in enumerate(self._travel.coins):
            if world.coin_returns[coin] > old.coin_returns[coin]:
                self._routes.send_to_back(stop)
        self.plan.drop_first()
        any(patrol.trim() for patrol in self._patrols)  # one a turn at most
        return world

    def _decide(self, world: World, prospects: Prospects, search: Search, deadline: Deadline) -> None:
        if self._plan_holds(world, search, deadline):
            self._improve_routes(world, prospects, self._trials, deadline)
        else:
            self._replan(world, search, {}, deadline)
        costs: dict[int, float] = {}
        while not self._rival.idle and not self.plan.dies and self.plan.commands[0] not in costs:
            chance = risk(world, self.plan.commands, deadline)
            if not chance or deadline.passed():
                break
            costs[self.plan.commands[0]] = settings.RISK_COST * chance
            self._replan(world, search, costs, deadline)
        if self.plan.route and self._searched_turn == world.turn:
            self._routes.improve(prospects, [self.plan.route], 0, deadline)

    def _plan_holds(self, world: World, search: Search, deadline: Deadline) -> bool:
        plan = self.plan
        if not plan.commands or steps_apart(*world.cells) <= _DUEL_STEPS:
            return False
        due = world.turn - self._searched_turn >= settings.REPLAN_TURNS
        if due and len(world.commands(0)) > 1:
            return False
        replay = search.run(0, len(plan.commands), plan.commands, {}, deadline)
        return (replay.cells, replay.coins, replay.dies) == (plan.cells, plan.coins, plan.dies)

    def _replan(self, world: World, search: Search, costs: dict[int, float], deadline: Deadline) -> None:
        old = self.plan
        self.plan = search.run(self._width, settings.BEAM_DEPTH, old.commands, costs, deadline)
        self.plan.by_choice |= self.plan.dies and old.by_choice  # by now it may have no choice left
        self._searched_turn = world.turn

    def _improve_routes(self, world: World, prospects: Prospects, trials: int, deadline: Deadline) -> None:
        newcomers = []
        if world.turn - self._rerouted_turn >= _FRESH_ROUTE_TURNS:
            newcomers.append(prospects.fresh_route(deadline))
            self._rerouted_turn = world.turn
        self._routes.improve(prospects, newcomers, trials, deadline)

    def _draw(self, world: World, rival_cells: list[int]) -> None:
        route = [self._travel.cells[stop] for stop in self._routes.best_first[0]]
        overlay.path("plan", _points([world.cells[0], *self.plan.cells]))
        overlay.path("rival forecast", _points(rival_cells))
        overlay.heat("coin order", [(*point, len(route) - rank) for rank, point in enumerate(_points(route))])
        if self.plan.dies:
            overlay.note("dying on purpose" if self.plan.by_choice else "no escape found")


def _points(cells: list[int]) -> list[tuple[int, int]]:
    return [(cell % COLUMNS, cell // COLUMNS) for cell in cells if cell != NOWHERE]
