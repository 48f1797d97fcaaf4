# Bundled by turnkit (format 1). Edit the original files, not this one.
# To trace a crash back: turnkit bundle THIS_FILE --locate TRACEBACK
# Contents:
#  line   103  turnbots/__init__.py
#  line   109  turnbots/coderunner/__init__.py
#  line   115  turnbots/coderunner/engine/__init__.py
#  line   121  turnbots/coderunner/engine/agenda.py
#  line   235  turnbots/coderunner/engine/bot.py
#  line   371  turnbots/coderunner/engine/caution.py
#  line   443  turnbots/coderunner/engine/enemies.py
#  line   627  turnbots/coderunner/engine/rival.py
#  line   774  turnbots/coderunner/engine/routes.py
#  line   931  turnbots/coderunner/engine/search.py
#  line  1218  turnbots/coderunner/engine/settings.py
#  line  1260  turnbots/coderunner/engine/terrain.py
#  line  1412  turnbots/coderunner/engine/tracker.py
#  line  1558  turnbots/coderunner/engine/travel.py
#  line  1656  turnbots/coderunner/engine/world.py
#  line  1790  turnbots/coderunner/protocol.py
#  line  1891  turnbots/common/__init__.py
#  line  1897  turnbots/common/clock.py
#  line  1935  turnbots/common/collector.py
#  line  1949  turnbots/common/overlay.py
#  line  2002  turnbots/coderunner/engine/main.py
# turnkit: "turnbots/coderunner/engine/main.py" lines 1
"""The CodeRunner bot: exact enemies, routes over the returning coins, and a beam search beneath them."""


def __turnkit__():
    """Stands in for the import system. It has globals of its own, clear of the bot's names."""
    import sys

    bodies, packages = {}, set()

    def module(name, package=False):
        """Register the next function as a module's body, to be run when it is first imported."""
        sys.modules.pop(name, None)
        if package:
            packages.add(name)
        return lambda body: bodies.update({name: body})

    def load(name):
        found = sys.modules.get(name)
        return start(name) if found is None else found

    def start(name):
        parent, _, child = name.rpartition(".")
        owner = parent and load(parent)
        if sys.modules.get(name) is not None:
            return sys.modules[name]
        if name in sys.modules or name not in bodies:
            raise ModuleNotFoundError("No module named %r" % name, name=name)
        body, package = bodies[name], name in packages
        new = sys.modules[name] = type(sys)(name, body.__doc__)
        new.__package__, new.__builtins__, new.__turnkit__ = name if package else parent, __builtins__, kit
        if package:
            new.__path__ = []
        try:
            type(body)(body.__code__, vars(new))()
        except BaseException:
            sys.modules.pop(name, None)
            raise
        if parent:
            setattr(owner, child, sys.modules[name])
        return sys.modules[name]

    def prepare(name, wanted):
        """Load a module, and those of the wanted names that are its submodules."""
        source = load(name)
        if name in packages:
            for each in getattr(source, "__all__", ()) if "*" in wanted else wanted:
                if not hasattr(source, each) and name + "." + each in bodies:
                    load(name + "." + each)
                    load(name.partition(".")[0])  # As Python does: it retries a package that failed.
        return source

    def unfinished(name, each):
        """In a circular import, a submodule is not yet an attribute of its package."""
        if name + "." + each in sys.modules:
            return sys.modules[name + "." + each]
        raise ImportError("cannot import name %r from %r" % (each, name), name=name) from None

    def take(name, *wanted):
        """from name import wanted"""
        source, found = prepare(name, wanted) if name in packages else load(name), []
        for each in wanted:
            try:
                found.append(getattr(source, each))
            except AttributeError:
                found.append(unfinished(name, each))
        return found if len(found) > 1 else found[0]

    kit = type("Kit", (), {"__module__": "turnkit"})()
    vars(kit).update(locals())
    return kit


__turnkit__ = type(__turnkit__)(__turnkit__.__code__, {"__builtins__": __builtins__})()


@__turnkit__.module("turnbots", package=True)
def __body__():
    # turnkit: "turnbots/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.coderunner", package=True)
def __body__():
    # turnkit: "turnbots/coderunner/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.coderunner.engine", package=True)
def __body__():
    # turnkit: "turnbots/coderunner/engine/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.coderunner.engine.agenda")
def __body__():
    # turnkit: "turnbots/coderunner/engine/agenda.py" lines 1,1,1-2,4-108
    """The search's estimate of the future: the best of a few routes over the coins that a line has left."""
    global Dict, settings, Prospects, DIG_TURNS, DELAY_MASK, SHIFT
    global _DETOURS, Leg, Legs, Agenda


    from typing import Dict

    settings = __turnkit__.take("turnbots.coderunner.engine", "settings")
    Prospects = __turnkit__.take("turnbots.coderunner.engine.routes", "Prospects")
    DIG_TURNS = __turnkit__.take("turnbots.coderunner.engine.terrain", "DIG_TURNS")
    DELAY_MASK, SHIFT = __turnkit__.take("turnbots.coderunner.engine.travel", "DELAY_MASK", "SHIFT")

    _DETOURS = 3  # near coins that are tried ahead of the best route


    class Leg(Dict[int, float]):
        """A route's value by the time of arrival at its first stop. Routes that end alike share their legs."""

        __slots__ = ("_legs", "_rest", "route")

        def __init__(self, legs, route):
            self._legs = legs
            self._rest = None
            self.route = route

        def __missing__(self, time):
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

        def __init__(self, prospects):
            self.prospects = prospects

        def __missing__(self, route):
            leg = self[route] = Leg(self, route)
            return leg


    class Agenda:
        """`taken` has a bit for each cell whose coin the line has taken. `routes` come best first."""

        __slots__ = ("_after", "_legs", "options", "routes", "taken")

        def __init__(self, legs, routes, taken, option_count):
            self._legs = legs
            self._after = {}
            self.routes = routes
            self.taken = taken
            to_coin = legs.prospects.travel.to_coin
            self.options = [(legs[route], to_coin[route[0]]) for route in routes[:option_count] if route]

        def outlook(self, node, step):
            time, best = step << SHIFT, 0.0
            for leg, times in self.options:
                value = leg[time + times[node]]
                if value > best:
                    best = value
            return best

        def best_route(self, node, step):
            values = [(leg[(step << SHIFT) + times[node]], leg.route) for leg, times in self.options]
            return max(values, default=(0.0, b""))[1]

        def after(self, cell, step):
            """The agenda once the coin in `cell` is taken. The first line to ask sets its routes."""
            agenda = self._after.get(cell)
            if agenda is None:
                stop = self._legs.prospects.travel.stop_at.get(cell)
                routes = self.routes if stop is None else self._routes_from(stop, step)
                agenda = Agenda(self._legs, routes, self.taken | 1 << cell, settings.ROUTE_OPTIONS)
                self._after[cell] = agenda
            return agenda

        def _routes_from(self, stop, step):
            legs, taken = self._legs, bytes([stop])
            travel, ready = legs.prospects.travel, legs.prospects.ready
            node, now = travel.cells[stop] * DIG_TURNS, step << SHIFT

            def value(route):
                return legs[route][now + travel.to_coin[route[0]][node]]

            if len(self.routes[0]) == 1:
                return [b""]
            routes = [route.replace(taken, b"") for route in self.routes]
            best, times = max(routes, key=value), travel.between[stop][0]
            for near in sorted(best, key=lambda other: max(now + times[other], ready[other] << SHIFT))[:_DETOURS]:
                first = bytes([near])
                routes.append(first + best.replace(first, b""))
            by_first_stop = {}
            for route in sorted(routes, key=value, reverse=True):
                by_first_stop.setdefault(route[0], route)
            return list(by_first_stop.values())[: settings.ROUTE_OPTIONS + 1]


@__turnkit__.module("turnbots.coderunner.engine.bot")
def __body__():
    # turnkit: "turnbots/coderunner/engine/bot.py" lines 1,1,1,1,1,1-2,4-10,10,10-11,11,11-15,15,15-121
    """Decides each turn: follow the plan while it holds, and spend the quiet turns on the routes."""
    global settings, risk, ChaseGraph, Rival, Prospects, Routes
    global Plan, Search, bait_zones, NONE, NOWHERE, Terrain
    global steps_apart, Tracker, Travel, World, COLUMNS, COMMANDS
    global Opening, Snapshot, overlay, Deadline, _DUEL_STEPS, _FRESH_ROUTE_TURNS
    global _FIRST_TURN_TRIALS, Bot, _points


    settings = __turnkit__.take("turnbots.coderunner.engine", "settings")
    risk = __turnkit__.take("turnbots.coderunner.engine.caution", "risk")
    ChaseGraph = __turnkit__.take("turnbots.coderunner.engine.enemies", "ChaseGraph")
    Rival = __turnkit__.take("turnbots.coderunner.engine.rival", "Rival")
    Prospects, Routes = __turnkit__.take("turnbots.coderunner.engine.routes", "Prospects", "Routes")
    Plan, Search, bait_zones = __turnkit__.take(
        "turnbots.coderunner.engine.search", "Plan", "Search", "bait_zones"
    )
    NONE, NOWHERE, Terrain, steps_apart = __turnkit__.take(
        "turnbots.coderunner.engine.terrain", "NONE", "NOWHERE", "Terrain", "steps_apart"
    )
    Tracker = __turnkit__.take("turnbots.coderunner.engine.tracker", "Tracker")
    Travel = __turnkit__.take("turnbots.coderunner.engine.travel", "Travel")
    World = __turnkit__.take("turnbots.coderunner.engine.world", "World")
    COLUMNS, COMMANDS, Opening, Snapshot = __turnkit__.take(
        "turnbots.coderunner.protocol", "COLUMNS", "COMMANDS", "Opening", "Snapshot"
    )
    overlay = __turnkit__.take("turnbots.common", "overlay")
    Deadline = __turnkit__.take("turnbots.common.clock", "Deadline")

    _DUEL_STEPS = 3  # with the rival this near, every turn gets a search
    _FRESH_ROUTE_TURNS = 4
    _FIRST_TURN_TRIALS = 5000


    class Bot:
        """`effort` scales the work of a turn, and is 1 at the judge's time limit."""

        def __init__(self, opening, effort=1.0):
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

        def choose(self, snapshot, deadline):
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

        def _observe(self, snapshot):
            old = self._tracker.world
            world = self._tracker.observe(snapshot, self._command)
            self._rival.observe(world)
            for stop, coin in enumerate(self._travel.coins):
                if world.coin_returns[coin] > old.coin_returns[coin]:
                    self._routes.send_to_back(stop)
            self.plan.drop_first()
            any(patrol.trim() for patrol in self._patrols)  # one a turn at most
            return world

        def _decide(self, world, prospects, search, deadline):
            if self._plan_holds(world, search, deadline):
                self._improve_routes(world, prospects, self._trials, deadline)
            else:
                self._replan(world, search, {}, deadline)
            costs = {}
            while not self._rival.idle and not self.plan.dies and self.plan.commands[0] not in costs:
                chance = risk(world, self.plan.commands, deadline)
                if not chance or deadline.passed():
                    break
                costs[self.plan.commands[0]] = settings.RISK_COST * chance
                self._replan(world, search, costs, deadline)
            if self.plan.route and self._searched_turn == world.turn:
                self._routes.improve(prospects, [self.plan.route], 0, deadline)

        def _plan_holds(self, world, search, deadline):
            plan = self.plan
            if not plan.commands or steps_apart(*world.cells) <= _DUEL_STEPS:
                return False
            due = world.turn - self._searched_turn >= settings.REPLAN_TURNS
            if due and len(world.commands(0)) > 1:
                return False
            replay = search.run(0, len(plan.commands), plan.commands, {}, deadline)
            return (replay.cells, replay.coins, replay.dies) == (plan.cells, plan.coins, plan.dies)

        def _replan(self, world, search, costs, deadline):
            old = self.plan
            self.plan = search.run(self._width, settings.BEAM_DEPTH, old.commands, costs, deadline)
            self.plan.by_choice |= self.plan.dies and old.by_choice  # by now it may have no choice left
            self._searched_turn = world.turn

        def _improve_routes(self, world, prospects, trials, deadline):
            newcomers = []
            if world.turn - self._rerouted_turn >= _FRESH_ROUTE_TURNS:
                newcomers.append(prospects.fresh_route(deadline))
                self._rerouted_turn = world.turn
            self._routes.improve(prospects, newcomers, trials, deadline)

        def _draw(self, world, rival_cells):
            route = [self._travel.cells[stop] for stop in self._routes.best_first[0]]
            overlay.path("plan", _points([world.cells[0], *self.plan.cells]))
            overlay.path("rival forecast", _points(rival_cells))
            overlay.heat("coin order", [(*point, len(route) - rank) for rank, point in enumerate(_points(route))])
            if self.plan.dies:
                overlay.note("dying on purpose" if self.plan.by_choice else "no escape found")


    def _points(cells):
        return [(cell % COLUMNS, cell // COLUMNS) for cell in cells if cell != NOWHERE]


@__turnkit__.module("turnbots.coderunner.engine.caution")
def __body__():
    # turnkit: "turnbots/coderunner/engine/caution.py" lines 1-4,4,4,4,4-5,7-8,10-12,12,12,12,23-72
    """Checks a first move against what the rival might do instead of what was forecast.

The rival cannot touch us, but it draws enemies off their expected paths and digs floors away.
"""
    global Random, settings, BOTTOM, DIG_LEFT, DIG_RIGHT, LEFT
    global NONE, NOWHERE, RIGHT, TOP, steps_apart, World
    global Deadline, _REACH_STEPS, _MAX_TRIES, _HABITS, _WANDERINGS, risk
    global _escapes


    from random import Random

    settings = __turnkit__.take("turnbots.coderunner.engine", "settings")
    BOTTOM, DIG_LEFT, DIG_RIGHT, LEFT, NONE, NOWHERE, RIGHT, TOP, steps_apart = __turnkit__.take(
        "turnbots.coderunner.engine.terrain", "BOTTOM", "DIG_LEFT", "DIG_RIGHT", "LEFT", "NONE", "NOWHERE",
        "RIGHT", "TOP", "steps_apart"
    )
    World = __turnkit__.take("turnbots.coderunner.engine.world", "World")
    Deadline = __turnkit__.take("turnbots.common.clock", "Deadline")

    _REACH_STEPS = 14  # a rival further away shares no enemy with us for a while
    _MAX_TRIES = 120  # for one escape; one that is harder to find than this does not count
    # What the rival tries on every turn: the first of these commands that does something.
    _HABITS = (
        (NONE,),
        (LEFT, TOP, BOTTOM),
        (RIGHT, BOTTOM, TOP),
        (TOP, RIGHT),
        (BOTTOM, LEFT),
        (DIG_LEFT, RIGHT),
        (DIG_RIGHT, LEFT),
    )
    _WANDERINGS = 7  # more rivals, which change habit at random


    def risk(world, commands, deadline):
        """The share of imagined rivals against which `commands[0]` leaves no escape."""
        if steps_apart(*world.cells) > _REACH_STEPS or len(world.commands(0)) == 1:
            return 0.0
        choices = Random(world.turn).choices
        rivals = [[habit] * settings.ESCAPE_TURNS for habit in _HABITS]
        rivals += [choices(_HABITS, k=settings.ESCAPE_TURNS) for _ in range(_WANDERINGS)]
        return sum(not deadline.passed() and not _escapes(world, commands, rival) for rival in rivals) / len(
            rivals
        )


    def _escapes(start, commands, rival):
        """Depth first, trying the planned commands before others."""
        pending = [(start, commands[0])]
        seen = set()
        for _ in range(_MAX_TRIES):
            if not pending:
                break
            world, command = pending.pop()
            possible, habit = world.commands(1), rival[world.turn - start.turn]
            world = world.step(command, next((each for each in habit if each in possible), NONE))
            cell, ground, step = world.cells[0], world.holes.ground, world.turn - start.turn
            key = (step, cell, world.delays[0], *world.enemies)
            if cell == NOWHERE or key in seen or (cell in ground.holes and ground.is_stuck(cell)):
                continue
            if step >= settings.ESCAPE_TURNS:
                return True
            seen.add(key)
            planned = commands[step : step + 1]
            pending += [(world, each) for each in sorted(world.commands(0), key=planned.count)]
        return False


@__turnkit__.module("turnbots.coderunner.engine.enemies")
def __body__():
    # turnkit: "turnbots/coderunner/engine/enemies.py" lines 1-5,5,5,5,5-6,8,11,11,11-176
    """Enemies as automata whose states and transitions are built on first use and then looked up.

All that an enemy takes from the runners is one number, its lure: for each runner that it would chase, the
bit `4 * distance + rank of the first step`. The lowest bit set is then the step that the rules choose.
"""
    global CELLS, ME, NOWHERE, RIVAL, Holes, Terrain
    global cell_at, COLUMNS, Opening, DEAD_TURNS, OFFSETS, _OPPOSITE
    global _RANGES_BY_MASTER, _BLIND, _MAX_STATES, ChaseGraph, Enemy, Patrol
    global _undone_by, first_states, advance, drop_into_holes, swaps


    CELLS, ME, NOWHERE, RIVAL, Holes, Terrain, cell_at = __turnkit__.take(
        "turnbots.coderunner.engine.terrain", "CELLS", "ME", "NOWHERE", "RIVAL", "Holes", "Terrain", "cell_at"
    )
    COLUMNS, Opening = __turnkit__.take("turnbots.coderunner.protocol", "COLUMNS", "Opening")

    DEAD_TURNS = 25
    OFFSETS = {"L": -1, "R": 1, "T": -COLUMNS, "B": COLUMNS}
    _OPPOSITE = {"L": "R", "R": "L", "T": "B", "B": "T"}
    _RANGES_BY_MASTER = {0: (5, 5), ME: (4, 8), RIVAL: (8, 4)}
    _BLIND = [0] * (CELLS + 1)
    _MAX_STATES = 3000  # of one enemy; freeing this many takes about a millisecond


    class ChaseGraph:
        """The cells and steps along which enemies chase, and the lure of a runner in each cell."""

        def __init__(self, terrain):
            nodes = {cell for cell in range(CELLS) if terrain.has_footing(cell)}
            self.steps = {cell: {} for cell in nodes}
            for cell in nodes:
                if cell + 1 in nodes and (cell + 1) % COLUMNS:
                    self.steps[cell]["R"], self.steps[cell + 1]["L"] = cell + 1, cell
                if cell - COLUMNS in nodes and terrain.tiles[cell] == "H":
                    self.steps[cell]["T"], self.steps[cell - COLUMNS]["B"] = cell - COLUMNS, cell
            self.lures = {(cell, order): self._lures(cell, order) for cell in nodes for order in ("TRBL", "TLBR")}

        def paths(self, start, order, limit):
            """A shortest path to each cell within `limit` steps, the first in `order` among equals."""
            paths = {start: ""}
            queue = [start]
            for cell in queue:
                if len(paths[cell]) == limit:
                    break
                for letter in order:
                    reached = self.steps.get(cell, {}).get(letter, start)
                    if reached not in paths:
                        paths[reached] = paths[cell] + letter
                        queue.append(reached)
            return paths

        def _lures(self, start, order):
            tables = {reach: _BLIND.copy() for reach in (4, 5, 8)}
            for cell, path in self.paths(start, order, 8).items():
                for reach, table in tables.items():
                    if 0 < len(path) <= reach:
                        table[cell] = 1 << 4 * len(path) + order.index(path[0])
            return tables


    class Enemy:
        """One state of one enemy. `doom` counts the turns until a trapped or dead one is back, else it is 0."""

        __slots__ = ("after", "cell", "doom", "index", "master", "mine", "patrol", "resting", "stack", "theirs")

        def __init__(
            self, patrol, cell, master, index, stack, resting, doom
        ):
            self.patrol = patrol
            self.cell = cell
            self.master = master
            self.index = index
            self.stack = stack
            self.resting = resting
            self.doom = doom
            self.after = {}
            self.mine = self.theirs = _BLIND
            tables = patrol.graph.lures.get((cell, patrol.order))
            if tables and not resting:
                my_range, their_range = _RANGES_BY_MASTER[master]
                self.mine, self.theirs = tables[my_range], tables[their_range]

        def learn(self, lure):
            """The state one turn later, holes aside."""
            following = self.after[lure] = self._following(lure)
            return following

        def _following(self, lure):
            patrol, cell, master, index, stack = self.patrol, self.cell, self.master, self.index, self.stack
            if self.doom:
                return patrol.doomed(cell, master, self.doom - 1)
            if self.resting and cell in patrol.graph.steps:
                return patrol.state(cell, master, index, stack, False)
            if lure:
                letter = patrol.order[((lure & -lure).bit_length() - 1) % 4]
                stack += letter
            elif stack:
                letter, stack = _OPPOSITE[stack[-1]], stack[:-1]
            elif patrol.program:
                letter, index = patrol.program[index], (index + 1) % len(patrol.program)
            else:
                return patrol.state(cell, master, index, stack, True)
            return patrol.state(cell + OFFSETS[letter], master, index, stack, True)


    class Patrol:
        """One enemy's fixed facts, and the states it has been seen or imagined in."""

        def __init__(self, graph, spawn, program):
            self.graph = graph
            self.spawn = spawn
            self.program = program
            self.order = "TRBL" if spawn % COLUMNS < COLUMNS // 2 else "TLBR"
            self.cells = [spawn]  # where it is before each letter
            for letter in program[:-1]:
                self.cells.append(self.cells[-1] + OFFSETS[letter])
            self._states = {}

        def state(self, cell, master, index, stack, resting, doom=0):
            key = (cell, master, index, stack, resting, doom)
            enemy = self._states.get(key)
            if enemy is None:
                enemy = self._states[key] = Enemy(self, *key)
            return enemy

        def doomed(self, hole, next_master, doom):
            if not doom:
                return self.state(self.spawn, next_master, 0, "", False)
            return self.state(hole if doom > DEAD_TURNS else NOWHERE, next_master, 0, "", True, doom)

        def guesses(self, cell, master):
            """States that would put a free enemy in `cell`, the simplest explanations first."""
            paths = self.graph.paths(cell, self.order, CELLS)
            ways_back = sorted((len(paths[at]), index) for index, at in enumerate(self.cells) if at in paths)
            return [
                self.state(cell, master, index, _undone_by(paths[self.cells[index]]), resting)
                for _, index in ways_back[:4]
                for resting in (False, True)
            ]

        def trim(self):
            """Drop the cached states if there are many. States still in use stay valid."""
            if len(self._states) < _MAX_STATES:
                return False
            for enemy in self._states.values():
                enemy.after.clear()  # they form cycles, and the collector is off
            self._states.clear()
            return True


    def _undone_by(path):
        return "".join(_OPPOSITE[letter] for letter in reversed(path))


    def first_states(graph, opening):
        patrols = [Patrol(graph, cell_at(spawn), program) for spawn, program in opening.enemies]
        return [patrol.state(patrol.spawn, 0, 0, "", True) for patrol in patrols]


    def advance(enemies, me, rival):
        """Everyone's next state when the runners begin the turn in these cells, holes aside."""
        return [e.after.get(lure := e.mine[me] | e.theirs[rival]) or e.learn(lure) for e in enemies]


    def drop_into_holes(enemies, moved, holes, turn):
        """Correct `moved` for those who began the turn above a hole, and return the holes with their plugs."""
        plugged = holes
        for number, enemy in enumerate(enemies):
            if enemy.cell in holes.ground.brinks and not enemy.doom:
                closing, cell, diggers, _ = holes.at(enemy.cell + COLUMNS)
                next_master = 0 if diggers == ME | RIVAL else diggers
                moved[number] = enemy.patrol.doomed(cell, next_master, closing - turn + DEAD_TURNS)
                plugged = plugged.plugged(cell)
        return plugged


    def swaps(enemies, moved, source, target):
        """Whether a runner going from `source` to `target` meets an enemy coming the other way."""
        return any(old.cell == target and new.cell == source for old, new in zip(enemies, moved))


@__turnkit__.module("turnbots.coderunner.engine.rival")
def __body__():
    # turnkit: "turnbots/coderunner/engine/rival.py" lines 1,1,1,1-2,4-6,6,6-138
    """A guess at what the other runner does next: it heads for near coins, or it has stopped playing."""
    global settings, DIG_TURNS, NEVER, NONE, NOWHERE, SHIFT
    global Travel, REVIVAL_TURNS, World, COLUMNS, _IDLE_TURNS, _PARKED_TURNS
    global _CLAIMS, _WRONG_WAY_TURNS, Forecast, Rival


    settings = __turnkit__.take("turnbots.coderunner.engine", "settings")
    DIG_TURNS, NEVER, NONE, NOWHERE = __turnkit__.take(
        "turnbots.coderunner.engine.terrain", "DIG_TURNS", "NEVER", "NONE", "NOWHERE"
    )
    SHIFT, Travel = __turnkit__.take("turnbots.coderunner.engine.travel", "SHIFT", "Travel")
    REVIVAL_TURNS, World = __turnkit__.take("turnbots.coderunner.engine.world", "REVIVAL_TURNS", "World")
    COLUMNS = __turnkit__.take("turnbots.coderunner.protocol", "COLUMNS")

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

        def __init__(self, stops, steps):
            self.cells = [NOWHERE] * (steps + 1)
            self.claims = [(NEVER, 0.0)] * stops
            self.ambushes = [{} for _ in self.cells]
            self.perils = [{} for _ in self.cells]


    class Rival:
        def __init__(self, travel):
            self._travel = travel
            self._previous = self._cell = NOWHERE
            self._still_turns = 0
            self._has_played = False

        @property
        def idle(self):
            return self._still_turns >= (_PARKED_TURNS if self._has_played else _IDLE_TURNS)

        def observe(self, world):
            self._previous, self._cell = self._cell, world.cells[1]
            if NOWHERE in (self._previous, self._cell):
                self._still_turns += not self._has_played
            elif world.delays[1] or (self._cell != self._previous and not self._fell(world)):
                self._still_turns, self._has_played = 0, True
            else:
                self._still_turns += 1

        def _fell(self, world):
            return self._cell == world.holes.ground[self._previous][0][1]

        def forecast(self, world, steps):
            forecast = Forecast(len(self._travel.cells), steps)
            if self.idle:
                self._stand_still(world, forecast)
            else:
                self._walk(world, self._claim_coins(world, forecast), forecast)
                self._mark_perils(world, forecast)
            self._mark_ambushes(world, forecast)
            return forecast

        def _stand_still(self, world, forecast):
            """Play on without us, since enemies chase, catch and leave an idle runner like any other."""
            world = world.copy()
            world.cells[0], world.revivals[0] = NOWHERE, -1
            for step in range(len(forecast.cells)):
                forecast.cells[step] = world.cells[1]
                world = world.step(NONE, NONE)

        def _claim_coins(self, world, forecast):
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
            stops = []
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

        def _walk(self, world, stops, forecast):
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

        def _mark_perils(self, world, forecast):
            """Cells over a trap that it could dig just as we arrive, from wherever it might be by then."""
            ground, cells = world.holes.ground, {self._cell}
            for step, chance in enumerate((1.0, 0.3, 0.2, 0.1, 0.1)[: len(forecast.cells) - 1], 1):
                moves = [move for cell in cells for move in ground[cell]]
                if world.delays[1] < step:
                    bricks = self._travel.traps.intersection(brick for _, _, brick in moves)
                    forecast.perils[step] = {brick - COLUMNS: chance for brick in bricks}
                cells = {target for _, target, _ in moves}

        def _mark_ambushes(self, world, forecast):
            """Traps that it should be over just as they open. While it falls, that is certain."""
            chance = 1.0
            for step in range(1, len(forecast.cells)):
                if not self.idle and len(world.holes.ground[forecast.cells[step - 1]]) > 1:
                    chance *= 0.6
                brick = forecast.cells[step] + COLUMNS
                if brick in self._travel.traps:
                    forecast.ambushes[step][brick] = chance


@__turnkit__.module("turnbots.coderunner.engine.routes")
def __body__():
    # turnkit: "turnbots/coderunner/engine/routes.py" lines 1,1,1,1,1-2,4-11,11,11-12,12,12-145
    """Long plans: the order in which to take the coins. A route is a `bytes` of stops, each at most once."""
    global lru_cache, Random, settings, Forecast, DIG_TURNS, NOWHERE
    global DELAY_MASK, HORIZON_TURNS, SHIFT, Travel, COIN_POINTS, COIN_TURNS
    global World, Deadline, _KEPT_ROUTES, _SLIP_TURNS, _yields, Prospects
    global Routes


    from functools import lru_cache
    from random import Random

    settings = __turnkit__.take("turnbots.coderunner.engine", "settings")
    Forecast = __turnkit__.take("turnbots.coderunner.engine.rival", "Forecast")
    DIG_TURNS, NOWHERE = __turnkit__.take("turnbots.coderunner.engine.terrain", "DIG_TURNS", "NOWHERE")
    DELAY_MASK, HORIZON_TURNS, SHIFT, Travel = __turnkit__.take(
        "turnbots.coderunner.engine.travel", "DELAY_MASK", "HORIZON_TURNS", "SHIFT", "Travel"
    )
    COIN_POINTS, COIN_TURNS, World = __turnkit__.take(
        "turnbots.coderunner.engine.world", "COIN_POINTS", "COIN_TURNS", "World"
    )
    Deadline = __turnkit__.take("turnbots.common.clock", "Deadline")

    _KEPT_ROUTES = 8
    _SLIP_TURNS = 30


    @lru_cache(maxsize=2)
    def _yields(turns, rate, share):
        """A coin's points by the snapshot that shows it taken, with its later returns that fit in the game."""
        yields = [float(COIN_POINTS)] * (turns + 1)
        for turn in range(turns - COIN_TURNS, -1, -1):
            # It will be taken again some time within _SLIP_TURNS of its return.
            again = sum(yields[turn + COIN_TURNS : turn + COIN_TURNS + _SLIP_TURNS]) / _SLIP_TURNS
            yields[turn] += share * rate**COIN_TURNS * again
        return yields


    class Prospects:
        """What each coin is worth at each step from now: less the later it is, and if the rival may be first."""

        def __init__(self, world, travel, forecast):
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

        def value(self, route):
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

        def fresh_route(self, deadline):
            """Grow routes in order of time, dropping any that reaches a stop later and poorer than another."""
            between, ready, worths, last_step = self.travel.between, self.ready, self.worths, self.last_step
            stops = bytes(range(len(ready)))
            richest = [0.0] * len(stops)
            by_step = [{} for _ in range(last_step + 1)]

            def extend(now, times, total, route, others):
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

        def __init__(self, stops):
            self.best_first = [bytes(range(stops))]
            self._random = Random(0)

        def send_to_back(self, stop):
            """For a coin that has just been taken."""
            taken = bytes([stop])
            self.best_first = [route.replace(taken, b"") + taken for route in self.best_first]

        def improve(self, prospects, newcomers, trials, deadline):
            value_of, random = prospects.value, self._random.random
            size = len(self.best_first[0])
            if size < 2:
                return
            kept = {}

            def offer(route):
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


@__turnkit__.module("turnbots.coderunner.engine.search")
def __body__():
    # turnkit: "turnbots/coderunner/engine/search.py" lines 1,1,1,1,1,1,1-2,4-5,7-10,10,10-13,13,13,13-15,15,15-19,21,23,25-274
    """A beam search over exact turns, ranked by the points gained plus the agenda's outlook."""
    global itemgetter, settings, Agenda, Legs, ChaseGraph, Enemy
    global advance, drop_into_holes, swaps, Forecast, Prospects, CELLS
    global DIG_TURNS, HOLE_TURNS, ME, NOWHERE, RIVAL, Holes
    global SHIFT, COIN_POINTS, REVIVAL_TURNS, RIVAL_POINTS, World, COLUMNS
    global Deadline, _BAIT_STEPS, _LEAST_WIDTH, _LEAST_DEPTH, _CHECKED_DEATHS, _rank
    global bait_zones, Plan, Search, _spread


    from operator import itemgetter

    settings = __turnkit__.take("turnbots.coderunner.engine", "settings")
    Agenda, Legs = __turnkit__.take("turnbots.coderunner.engine.agenda", "Agenda", "Legs")
    ChaseGraph, Enemy, advance, drop_into_holes, swaps = __turnkit__.take(
        "turnbots.coderunner.engine.enemies", "ChaseGraph", "Enemy", "advance", "drop_into_holes", "swaps"
    )
    Forecast = __turnkit__.take("turnbots.coderunner.engine.rival", "Forecast")
    Prospects = __turnkit__.take("turnbots.coderunner.engine.routes", "Prospects")
    CELLS, DIG_TURNS, HOLE_TURNS, ME, NOWHERE, RIVAL, Holes = __turnkit__.take(
        "turnbots.coderunner.engine.terrain", "CELLS", "DIG_TURNS", "HOLE_TURNS", "ME", "NOWHERE", "RIVAL",
        "Holes"
    )
    SHIFT = __turnkit__.take("turnbots.coderunner.engine.travel", "SHIFT")
    COIN_POINTS, REVIVAL_TURNS, RIVAL_POINTS, World = __turnkit__.take(
        "turnbots.coderunner.engine.world", "COIN_POINTS", "REVIVAL_TURNS", "RIVAL_POINTS", "World"
    )
    COLUMNS = __turnkit__.take("turnbots.coderunner.protocol", "COLUMNS")
    Deadline = __turnkit__.take("turnbots.common.clock", "Deadline")

    # The last command, the cell it led to, the agenda there, and the trail before it.
    # Rank, gain, cell, dig delay, enemies, their cells, holes, agenda, visited cells, trail.
    # Value, the step of dying, the step that the enemies are at, the enemies, trail.

    _BAIT_STEPS = 4  # a hole is only worth digging for an enemy this near
    _LEAST_WIDTH = 6
    _LEAST_DEPTH = 10  # with the least width, about a millisecond
    _CHECKED_DEATHS = 12
    _rank = itemgetter(0)


    def bait_zones(graph):
        """For each floor brick, the cells from which an enemy could soon walk into a hole there."""
        return {cell + COLUMNS: frozenset(graph.paths(cell, "LRTB", _BAIT_STEPS)) for cell in graph.steps}


    class Plan:
        """`cells[i]` is where `commands[i]` leads, and `coins[i]` whether it takes a coin."""

        def __init__(self, value, trail, dies):
            self.value = value
            self.dies = dies
            self.by_choice = False  # it dies although another line lives
            self.route = b""
            steps = []
            while trail:
                steps.append(trail)
                trail = trail[3]
            steps.reverse()
            self.commands = [step[0] for step in steps]
            self.cells = [step[1] for step in steps]
            taken = [0] + [step[2].taken for step in steps]
            self.coins = [new != old for old, new in zip(taken, taken[1:])]

        def drop_first(self):
            del self.commands[:1], self.cells[:1], self.coins[:1]


    class Search:
        """One turn's view of the future. Call `close` when done with it."""

        def __init__(
            self,
            world,
            prospects,
            routes,
            forecast,
            zones,
        ):
            self._world = world
            self._prospects = prospects
            self._forecast = forecast
            self._zones = zones
            self._legs = Legs(prospects)
            self._agenda = Agenda(self._legs, routes, 0, len(routes))
            self._coin_steps = [0] * (CELLS + 1)  # the step from which a cell has its coin; 0 for no coin
            for cell, returns in zip(world.terrain.coins, world.coin_returns):
                self._coin_steps[cell] = max(1, returns - world.turn + 1)
            self._unvisited = [not world.visited >> cell & 1 for cell in range(CELLS)]
            self._deaths = []
            self._first_costs = {}

        def close(self):
            self._legs.clear()

        def run(
            self, width, depth, guide, first_costs, deadline
        ):
            """The best line found. The one that follows `guide` is never pruned; at width 0 it is the only one.

        `first_costs` charges for some first commands. Short of time, the beam narrows rather than ends early.
        """
            world = self._world
            self._deaths, self._first_costs = [], first_costs
            occupied = [enemy.cell for enemy in world.enemies]
            cell, delay = world.cells[0], world.delays[0]
            root = (0.0, 0.0, cell, delay, world.enemies, occupied, world.holes, self._agenda, 0, None)
            beam = [root]
            guided = root
            step = 0
            depth = min(depth, self._prospects.last_step)
            started_ms, expanded = deadline.left_ms(), 0
            while beam and step < depth:
                left_ms, affordable = deadline.left_ms(), width
                if width and left_ms <= 0 and step >= _LEAST_DEPTH:
                    break
                if expanded > width:
                    state_ms = max(started_ms - left_ms, 0.001) / expanded
                    affordable = min(width, max(_LEAST_WIDTH, int(left_ms / state_ms / (depth - step))))
                expanded += len(beam)
                step += 1
                followers = self._expand([guided], step, guide[step - 1]) if guided and step <= len(guide) else []
                guided = followers[0] if followers else None
                beam = _spread(self._expand(beam, step, -1), affordable) if width else []
                if guided and not any(state[0] == guided[0] and state[2:5] == guided[2:5] for state in beam):
                    beam.append(guided)
            return self._best_plan(beam, step)

        def _best_plan(self, beam, step):
            best = max(beam, key=_rank, default=None)
            value, trail = self._best_death(best[0] if best else float("-inf"))
            if best is None or value > best[0]:
                plan = Plan(value, trail, True)
                plan.by_choice = best is not None
                return plan
            plan = Plan(best[0], best[9], False)
            stop_at = self._prospects.travel.stop_at
            taken = [stop_at[cell] for cell, coin in zip(plan.cells, plan.coins) if coin and cell in stop_at]
            plan.route = bytes(taken) + best[7].best_route(best[2] * DIG_TURNS + best[3], step)
            return plan

        def _best_death(self, to_beat):
            """The best way to die, allowing for an enemy that would be on the spawn cell at the revival."""
            spawn, best = self._world.terrain.spawns[0], None
            for value, dying_step, step, enemies, trail in sorted(self._deaths, key=_rank)[
                : -_CHECKED_DEATHS - 1 : -1
            ]:
                if value <= to_beat:
                    break
                for _ in range(dying_step + REVIVAL_TURNS - step):
                    enemies = advance(enemies, NOWHERE, NOWHERE)
                if any(enemy.cell == spawn for enemy in enemies):
                    value -= settings.SECOND_DEATH_COST
                if value > to_beat:
                    to_beat, best = value, trail
            return to_beat, best

        def _expand(self, beam, step, only):
            """Every living successor (by command `only`, unless it is -1), keeping the best of those alike."""
            turn, time = self._world.turn + step - 1, step << SHIFT
            forecast, coin_steps, unvisited = self._forecast, self._coin_steps, self._unvisited
            rival, perils, ambushes = forecast.cells[step - 1], forecast.perils[step], forecast.ambushes[step]
            discount = self._prospects.discounts[step]
            visit_worth = settings.VISIT_WORTH * discount
            costs = self._first_costs if step == 1 else None
            found = {}
            for _, gained, cell, old_delay, enemies, before, old_holes, old_agenda, old_visits, trail in beam:
                # Enemies do not see this turn's command, so all the successors share their move.
                moved = advance(enemies, cell, rival)
                ground, aged = old_holes.ground, old_holes
                if ground.brinks and not ground.brinks.isdisjoint(before):
                    aged = drop_into_holes(enemies, moved, old_holes, turn)
                    gained += self._catch_worth(enemies, old_holes) * discount
                if aged.next_closing == turn:
                    aged = aged.after(turn)
                after = [enemy.cell for enemy in moved]
                layout = sum(after)
                for command, target, brick in ground[cell]:
                    if only >= 0 and command != only:
                        continue
                    gain, holes, agenda, visits = gained, aged, old_agenda, old_visits
                    delay = old_delay and old_delay - 1
                    if costs:
                        gain -= costs.get(command, 0.0)
                    if target in before and cell in after and swaps(enemies, moved, cell, target):
                        self._die(gain, step, step, moved, (command, target, agenda, trail))
                        continue
                    if 0 < coin_steps[target] <= step and not agenda.taken >> target & 1:
                        gain += self._coin_worth(target, step)
                        agenda = agenda.after(target, step)
                    if target in ground.holes and self._is_buried(target, old_holes, aged, turn):
                        self._bury(gain, old_holes.at(target), step, moved, (command, target, agenda, trail))
                        continue
                    if target in after:
                        self._die(gain, step, step, moved, (command, target, agenda, trail))
                        continue
                    if unvisited[target] and not visits >> target & 1:
                        gain += visit_worth
                        visits |= 1 << target
                    if target in perils:
                        gain -= perils[target] * settings.TRAP_WORTH
                    if brick != NOWHERE:
                        if old_delay:
                            continue
                        delay = DIG_TURNS - 1
                        outlook = agenda.outlook(target * DIG_TURNS + delay, step)
                        through = agenda.outlook(brick * DIG_TURNS + delay - 2, step + 2)
                        if brick in ambushes and turn + HOLE_TURNS < self._world.terrain.turns:
                            gain += self._ambush_worth(brick, step, old_holes)
                        elif through <= outlook and self._zones.get(brick, frozenset()).isdisjoint(after):
                            continue
                        outlook = max(outlook, through)
                        holes = aged.dug(brick, turn, ME)
                    elif target in holes.ground.brinks:
                        outlook = agenda.outlook((target + COLUMNS) * DIG_TURNS + (delay and delay - 1), step + 1)
                    else:
                        node, outlook = target * DIG_TURNS + delay, 0.0
                        for leg, times in agenda.options:  # Agenda.outlook, without the call
                            value = leg[time + times[node]]
                            if value > outlook:
                                outlook = value
                    rank, key = gain + outlook, (target, layout, id(holes.ground), agenda.taken)
                    other = found.get(key)
                    if other is None or rank > other[0]:
                        found[key] = (
                            rank, gain, target, delay, moved, after, holes, agenda, visits,
                            (command, target, agenda, trail),
                        )  # fmt: skip
            return list(found.values())

        def _coin_worth(self, cell, step):
            stop = self._prospects.travel.stop_at.get(cell)
            if stop is None:
                return COIN_POINTS * self._prospects.discounts[step]
            return self._prospects.worths[stop][step]

        def _catch_worth(self, enemies, holes):
            """For the enemies that drop into holes on this turn."""
            worth = 0.0
            for enemy in enemies:
                if enemy.cell in holes.ground.brinks and not enemy.doom:
                    closing, _, diggers, _ = holes.at(enemy.cell + COLUMNS)
                    if diggers == ME and closing < self._world.terrain.turns:
                        worth += settings.ENEMY_WORTH + settings.MASTER_WORTH * (enemy.master != ME)
            return worth

        def _ambush_worth(self, brick, step, holes):
            ambushes = self._forecast.ambushes
            if any(cell in ambushes[step - 1] for cell in holes.ground.holes):
                return 0.0  # an earlier dig has it already
            return ambushes[step][brick] * settings.TRAP_WORTH * self._prospects.discounts[step]

        @staticmethod
        def _is_buried(cell, holes, aged, turn):
            return holes.at(cell)[0] == turn or aged.ground.is_stuck(cell)

        def _bury(self, gain, hole, step, enemies, trail):
            closing, _, diggers, _ = hole
            if diggers & RIVAL and closing < self._world.terrain.turns:
                gain -= RIVAL_POINTS
            self._die(gain, closing - self._world.turn + 1, step, enemies, trail)

        def _die(self, gain, dying_step, step, enemies, trail):
            assert trail
            spawn = self._world.terrain.spawns[0] * DIG_TURNS
            value = gain + trail[2].outlook(spawn, dying_step + REVIVAL_TURNS) - settings.DEATH_COST
            self._deaths.append((value, dying_step, step, enemies, trail))


    def _spread(states, width):
        """The best states, preferring only a few in any one cell so that slow and safe lines survive."""
        states.sort(key=_rank, reverse=True)
        room = [settings.STATES_PER_CELL] * CELLS
        beam, crowded_out = [], []
        for state in states:
            if room[state[2]]:
                room[state[2]] -= 1
                beam.append(state)
                if len(beam) == width:
                    return beam
            else:
                crowded_out.append(state)
        return beam + crowded_out[: width - len(beam)]


@__turnkit__.module("turnbots.coderunner.engine.settings")
def __body__():
    # turnkit: "turnbots/coderunner/engine/settings.py" lines 1,1,1,1,1-33
    """The numbers that can be tuned. Worths are in points, and the ranges are those that make sense."""
    global BEAM_WIDTH, BEAM_DEPTH, STATES_PER_CELL, REPLAN_TURNS, ROUTE_TRIALS, ROUTE_OPTIONS
    global THINK_SHARE, DISCOUNT, RETURN_SHARE, LAST_DISCOUNT, LEG_PADDING_TURNS, SUICIDE_TURNS
    global ENEMY_WORTH, MASTER_WORTH, VISIT_WORTH, SECOND_DEATH_COST, DEATH_COST, TRAP_WORTH
    global RIVAL_TAKES_NEXT, RIVAL_TAKES_LATER, RIVAL_HAZARD, RIVAL_PATH_TURNS, ESCAPE_TURNS, RISK_COST

    # Work at the judge's 120 ms. It scales with the limit; the clock only cuts it short on a slow machine.
    BEAM_WIDTH = 50  # states kept a step (20 to 200)
    BEAM_DEPTH = 30  # turns (15 to 50)
    STATES_PER_CELL = 4  # keeps the beam spread out (2 to 10)
    REPLAN_TURNS = 4  # a plan that still holds is followed this long (1 to 10)
    ROUTE_TRIALS = 400  # changes tried on the coin routes in a turn without a search (100 to 2000)
    ROUTE_OPTIONS = 4  # next coins that a state is steered towards (1 to 8)
    THINK_SHARE = 0.6  # of the limit; the rest is the margin for a busy machine

    # Routes.
    DISCOUNT = 0.99  # a turn (0.97 to 0.997)
    RETURN_SHARE = 1.0  # how much a coin's later returns add to its worth (0 to 1)
    LAST_DISCOUNT = 0.997  # once no coin taken can return
    LEG_PADDING_TURNS = 1  # added between coins, for the enemies that routes ignore (0 to 2)
    SUICIDE_TURNS = 14  # to find an enemy and be caught, once on its patrol (5 to 25)

    # Events in the search.
    ENEMY_WORTH = 20.0  # (10 to 40)
    MASTER_WORTH = 5.0  # an enemy that will chase the rival from further away, and us from nearer (0 to 30)
    VISIT_WORTH = 1.0
    SECOND_DEATH_COST = 500.0  # of reviving under an enemy (300 to 800)
    DEATH_COST = 60.0  # on top of the time lost (0 to 200)
    TRAP_WORTH = 600.0  # 300 points, and 75 turns of the victim's time (300 to 900)

    # The rival.
    RIVAL_TAKES_NEXT = 0.8  # chance that it takes the coin it seems to be heading for (0.5 to 0.95)
    RIVAL_TAKES_LATER = 0.8  # the factor on that for each coin after it (0.5 to 0.95)
    RIVAL_HAZARD = 0.01  # chance a turn that it takes any other coin in its reach (0 to 0.03)
    RIVAL_PATH_TURNS = 10  # how far its path is trusted (4 to 20)
    ESCAPE_TURNS = 13  # how long we must be able to survive whatever it does; above the dig delay (8 to 16)
    RISK_COST = 1200.0  # of a move that is fatal whatever else the rival does (200 to 3000)


@__turnkit__.module("turnbots.coderunner.engine.terrain")
def __body__():
    # turnkit: "turnbots/coderunner/engine/terrain.py" lines 1,1,1,1,1,1-2,4-7,7,7-20,22-142
    """The map, the holes dug in it, and where a runner can go. A cell is `row * COLUMNS + column`."""
    global Dict, Tuple, COLUMNS, DEAD, ROWS, Opening
    global CELLS, NOWHERE, NONE, LEFT, RIGHT, TOP
    global BOTTOM, DIG_LEFT, DIG_RIGHT, ME, RIVAL, HOLE_TURNS
    global DIG_TURNS, NEVER, Move, _MAX_CACHED_GROUNDS, cell_at, steps_apart
    global Terrain, Ground, Holes


    from typing import Dict, Tuple

    COLUMNS, DEAD, ROWS, Opening = __turnkit__.take(
        "turnbots.coderunner.protocol", "COLUMNS", "DEAD", "ROWS", "Opening"
    )

    CELLS = ROWS * COLUMNS
    NOWHERE = CELLS  # the cell of the dead; tables indexed by cell have a slot for it
    NONE, LEFT, RIGHT, TOP, BOTTOM, DIG_LEFT, DIG_RIGHT = range(7)  # indices of protocol.COMMANDS
    ME, RIVAL = 1, 2  # bits of a hole's diggers, and an enemy's master (0 for none)

    HOLE_TURNS = 25
    DIG_TURNS = 10
    NEVER = 1 << 20

    # The command, the cell it leads to, and the brick it digs (or NOWHERE).
    Move = Tuple[int, int, int]
    # The turn in which it closes, its cell, its diggers, and whether an enemy plugs it.

    _MAX_CACHED_GROUNDS = 2000


    def cell_at(position):
        return NOWHERE if position == DEAD else position[0] * COLUMNS + position[1]


    def steps_apart(cell, other):
        """Rows plus columns between two cells; more than any real distance if either is NOWHERE."""
        if NOWHERE in (cell, other):
            return CELLS
        return abs(cell // COLUMNS - other // COLUMNS) + abs(cell % COLUMNS - other % COLUMNS)


    class Terrain:
        """What never changes in a game."""

        def __init__(self, opening):
            self.turns = opening.turns
            self.tiles = "".join(opening.grid) + "=" * COLUMNS  # with the floor below the last row
            self.spawns = (cell_at(opening.my_spawn), cell_at(opening.opponent_spawn))
            self.coins = [cell for cell in range(CELLS) if self.tiles[cell] == "*"]
            self.coin_at = {cell: coin for coin, cell in enumerate(self.coins)}
            self._grounds = {}

        def ground(self, holes=()):
            """The moves on this map with these holes, each a cell and whether it is plugged."""
            ground = self._grounds.get(holes)
            if ground is None:
                if len(self._grounds) >= _MAX_CACHED_GROUNDS:
                    del self._grounds[next(iter(self._grounds))]
                ground = self._grounds[holes] = Ground(self.tiles, dict(holes))
            return ground

        def has_footing(self, cell):
            """Whether one can stand in this cell of the undug map."""
            return self.tiles[cell] == "H" or (self.tiles[cell] != "=" and self.tiles[cell + COLUMNS] in "=H")

        def is_trap(self, cell):
            """Whether this is a brick whose hole, on its own, has no way out."""
            return self.tiles[cell] == "=" and cell < CELLS and self.ground(((cell, False),)).is_stuck(cell)


    class Ground(Dict[int, Tuple[Move, ...]]):
        """Each cell's distinct moves, worked out on first use. The first is what NONE does."""

        def __init__(self, tiles, plugged_by_hole):
            self._tiles = tiles
            self.holes = plugged_by_hole
            # Whoever is in one of these cells drops into a hole.
            self.brinks = {cell - COLUMNS for cell, plugged in plugged_by_hole.items() if not plugged}

        def __missing__(self, cell):
            moves = self[cell] = self._moves(cell)
            return moves

        def is_stuck(self, cell):
            moves = self[cell]
            return len(moves) == 1 and moves[0][1] == cell

        def _tile(self, cell):
            return "-" if cell in self.holes else self._tiles[cell]

        def _moves(self, cell):
            if cell == NOWHERE:
                return ((NONE, NOWHERE, NOWHERE),)
            below = cell + COLUMNS
            on_ladder = self._tile(cell) == "H"
            firm = on_ladder or self._tile(below) in "=H"
            plugged = self.holes.get(below, False)
            if not firm and not plugged:
                return ((NONE, below, NOWHERE),)
            moves = [(NONE, cell, NOWHERE)]
            for walk, dig, side, edge in (
                (LEFT, DIG_LEFT, cell - 1, 0),
                (RIGHT, DIG_RIGHT, cell + 1, COLUMNS - 1),
            ):
                if cell % COLUMNS == edge or self._tile(side) == "=":
                    continue
                moves.append((walk, side, NOWHERE))
                target = side + COLUMNS
                if firm and target < CELLS and self._tile(side) != "H" and self._tile(target) == "=":
                    moves.append((dig, cell, target))
            if on_ladder and cell >= COLUMNS and self._tile(cell - COLUMNS) != "=":
                moves.append((TOP, cell - COLUMNS, NOWHERE))
            if self._tile(below) != "=" and not plugged:
                moves.append((BOTTOM, below, NOWHERE))
            return tuple(moves)


    class Holes:
        """The open holes, oldest first. Immutable, and the same change gives the same object."""

        __slots__ = ("_changed", "_terrain", "ground", "items", "next_closing")

        def __init__(self, terrain, items=()):
            self._terrain = terrain
            self._changed = {}
            self.items = items
            self.ground = terrain.ground(tuple([(hole[1], hole[3]) for hole in items]))
            self.next_closing = items[0][0] if items else NEVER

        def at(self, cell):
            return next(hole for hole in self.items if hole[1] == cell)

        def dug(self, cell, turn, diggers):
            return self._with((*self.items, (turn + HOLE_TURNS, cell, diggers, False)))

        def plugged(self, cell):
            return self._with(tuple([(*hole[:3], True) if hole[1] == cell else hole for hole in self.items]))

        def after(self, turn):
            """Without those that close in `turn`."""
            return self._with(tuple([hole for hole in self.items if hole[0] > turn]))

        def _with(self, items):
            holes = self._changed.get(items)
            if holes is None:
                holes = self._changed[items] = Holes(self._terrain, items)
            return holes


@__turnkit__.module("turnbots.coderunner.engine.tracker")
def __body__():
    # turnkit: "turnbots/coderunner/engine/tracker.py" lines 1-4,4,4,4,4,4-5,7-8,8,8-9,9,9,9,21,21,21-141
    """Works out the hidden state by finding the rival's commands that explain each snapshot.

After dropped snapshots several histories may fit, so several worlds are kept until later ones decide.
"""
    global DEAD_TURNS, ChaseGraph, Enemy, first_states, CELLS, HOLE_TURNS
    global ME, NONE, NOWHERE, RIVAL, Holes, Terrain
    global cell_at, steps_apart, COIN_TURNS, REVIVAL_TURNS, World, Opening
    global Snapshot, _MAX_WORLDS, _GAP_WORLDS, _MASTERS, Tracker, _successors
    global _Seen, _fits


    DEAD_TURNS, ChaseGraph, Enemy, first_states = __turnkit__.take(
        "turnbots.coderunner.engine.enemies", "DEAD_TURNS", "ChaseGraph", "Enemy", "first_states"
    )
    CELLS, HOLE_TURNS, ME, NONE, NOWHERE, RIVAL, Holes, Terrain, cell_at, steps_apart = __turnkit__.take(
        "turnbots.coderunner.engine.terrain", "CELLS", "HOLE_TURNS", "ME", "NONE", "NOWHERE", "RIVAL",
        "Holes", "Terrain", "cell_at", "steps_apart"
    )
    COIN_TURNS, REVIVAL_TURNS, World = __turnkit__.take(
        "turnbots.coderunner.engine.world", "COIN_TURNS", "REVIVAL_TURNS", "World"
    )
    Opening, Snapshot = __turnkit__.take("turnbots.coderunner.protocol", "Opening", "Snapshot")

    _MAX_WORLDS = 8
    _GAP_WORLDS = 200  # shared among the turns of a gap, so that a long one costs no more than a short one
    _MASTERS = {-1: 0, 0: ME, 1: RIVAL}


    class Tracker:
        def __init__(self, terrain, graph, opening):
            self._worlds = [World(terrain, first_states(graph, opening))]
            self.repairs = 0  # snapshots that no history explained

        @property
        def world(self):
            return self._worlds[0]

        def observe(self, snapshot, my_last_command):
            """The likeliest world behind this snapshot."""
            seen = _Seen(snapshot)
            worlds = self._worlds
            gap = snapshot.turn - worlds[0].turn
            # A gap means that the last answer came late, and the judge threw it away.
            my_command = my_last_command if gap == 1 else NONE
            for turns_left in range(gap - 1, -1, -1):
                worlds = _successors(worlds, my_command)
                if turns_left:
                    worlds.sort(key=seen.implausibility)
                    del worlds[max(1, _GAP_WORLDS // gap) :]
            fitting = [world for world in worlds if not seen.differences(world)]
            if not fitting:
                self.repairs += 1
                fitting = seen.repaired(min(worlds, key=seen.differences))
            self._worlds = fitting[:_MAX_WORLDS]
            for world in self._worlds:
                world.holes = Holes(world.terrain, world.holes.items)  # frees what searches hung on the old one
            return self.world


    def _successors(worlds, my_command):
        distinct = {}
        for world in worlds:
            for command in world.commands(1):
                new = world.step(my_command, command)
                key = (*new.cells, *new.scores, *new.revivals, *new.enemies, *new.coin_returns, new.holes.items)
                distinct.setdefault(key, new)
        return list(distinct.values())


    class _Seen:
        """A snapshot in the simulator's terms."""

        def __init__(self, snapshot):
            runners = (snapshot.me, snapshot.opponent)
            self.turn = snapshot.turn
            self.tiles = "".join(snapshot.grid)
            self.cells = [cell_at(runner.position) for runner in runners]
            self.scores = [runner.score for runner in runners]
            self.delays = [runner.dig_delay for runner in runners]
            self.enemies = [(cell_at(enemy.position), _MASTERS[enemy.master]) for enemy in snapshot.enemies]

        def implausibility(self, world):
            """Orders the worlds inside a gap by how well they lead up to this snapshot."""
            lasting = [cell for closing, cell, _, _ in world.holes.items if closing >= self.turn]
            wrong_holes = sum(1 if self.tiles[cell] != "-" else -1 for cell in lasting)
            distance = steps_apart(world.cells[1], self.cells[1])
            return max(0, distance - (self.turn - world.turn)), wrong_holes, distance

        def differences(self, world):
            """How much of the snapshot a world gets wrong. Scores are left out: first visits can go unseen."""
            count = (world.cells != self.cells) + (world.delays != self.delays)
            count += sum(not _fits(enemy, *seen) for enemy, seen in zip(world.enemies, self.enemies))
            return count + (world.tiles() != self.tiles)

        def repaired(self, nearest):
            """Worlds that show this snapshot and keep as much of `nearest` as they can."""
            world = nearest.copy()
            for runner, cell in enumerate(self.cells):
                if cell != NOWHERE:
                    world.revivals[runner] = -1
                elif world.cells[runner] != NOWHERE:
                    world.revivals[runner] = self.turn - 1 + REVIVAL_TURNS
            world.cells, world.scores, world.delays = self.cells[:], self.scores[:], self.delays[:]
            for coin, cell in enumerate(world.terrain.coins):
                if self.tiles[cell] == "*":
                    world.coin_returns[coin] = -1
                elif world.coin_returns[coin] < self.turn:
                    world.coin_returns[coin] = self.turn - 1 + COIN_TURNS
            world.holes = self._holes(world)
            guesses = [self._guesses(enemy, *seen, world) for enemy, seen in zip(world.enemies, self.enemies)]
            worlds = [world.copy() for _ in range(max(map(len, guesses), default=1))]
            for number, each in enumerate(worlds):
                each.enemies = [states[number % len(states)] for states in guesses]
            return worlds

        def _holes(self, world):
            known = {cell: (closing, diggers) for closing, cell, diggers, _ in world.holes.items}
            occupied = {cell for cell, _ in self.enemies}
            items = []
            for cell in range(CELLS):
                if self.tiles[cell] == "-":
                    closing, diggers = known.get(cell, (self.turn + HOLE_TURNS // 2, RIVAL))
                    items.append((closing, cell, diggers, cell in occupied))
            return Holes(world.terrain, tuple(sorted(items)))

        def _guesses(self, enemy, cell, master, world):
            patrol = enemy.patrol
            if cell in world.holes.ground.holes:
                closing, _, diggers, _ = world.holes.at(cell)
                next_master = 0 if diggers == ME | RIVAL else diggers
                return [patrol.doomed(cell, next_master, closing - self.turn + 1 + DEAD_TURNS)]
            if _fits(enemy, cell, master):
                return [enemy]
            if cell == NOWHERE:
                return [patrol.doomed(cell, master, DEAD_TURNS if enemy.cell != patrol.spawn else 1)]
            return patrol.guesses(cell, master) or [patrol.doomed(cell, master, 0)]


    def _fits(enemy, cell, master):
        # A trapped enemy's state already holds its next master, which the judge does not show yet.
        return enemy.cell == cell and (enemy.master == master or enemy.doom > DEAD_TURNS)


@__turnkit__.module("turnbots.coderunner.engine.travel")
def __body__():
    # turnkit: "turnbots/coderunner/engine/travel.py" lines 1-5,5,5,5-6,8-11,11,11-89
    """Travel times to each coin, knowing about falls, digging through floors, the dig delay and dying.

A node is `cell * DIG_TURNS + dig delay`; a brick's cell stands for being in a hole there. A time is
`turns << SHIFT | dig delay on arrival`, so adding one to a start time gives the whole state at the coin.
"""
    global settings, Patrol, CELLS, DIG_TURNS, HOLE_TURNS, NOWHERE
    global Terrain, REVIVAL_TURNS, Deadline, SHIFT, DELAY_MASK, HORIZON_TURNS
    global FAR, MAX_ROUTED_COINS, _DIG_AND_DROP_TURNS, _NODES, Travel


    settings = __turnkit__.take("turnbots.coderunner.engine", "settings")
    Patrol = __turnkit__.take("turnbots.coderunner.engine.enemies", "Patrol")
    CELLS, DIG_TURNS, HOLE_TURNS, NOWHERE, Terrain = __turnkit__.take(
        "turnbots.coderunner.engine.terrain", "CELLS", "DIG_TURNS", "HOLE_TURNS", "NOWHERE", "Terrain"
    )
    REVIVAL_TURNS = __turnkit__.take("turnbots.coderunner.engine.world", "REVIVAL_TURNS")
    Deadline = __turnkit__.take("turnbots.common.clock", "Deadline")

    SHIFT = 4
    DELAY_MASK = (1 << SHIFT) - 1
    HORIZON_TURNS = 250
    FAR = HORIZON_TURNS << SHIFT
    MAX_ROUTED_COINS = 64  # on a richer map an even sample is routed, and the search picks up the others
    _DIG_AND_DROP_TURNS = 3
    _NODES = (CELLS + 1) * DIG_TURNS


    class Travel:
        """`to_coin[stop][node]` and `between[stop][delay][other stop]` are times. A stop is a routed coin."""

        def __init__(self, terrain, patrols):
            self._terrain = terrain
            stride = -(-len(terrain.coins) // MAX_ROUTED_COINS) or 1
            self.coins = list(range(0, len(terrain.coins), stride))
            self.cells = [terrain.coins[coin] for coin in self.coins]
            self.stop_at = {cell: stop for stop, cell in enumerate(self.cells)}
            self.traps = {cell for cell in range(CELLS) if terrain.is_trap(cell)}
            self._arrivals = [[] for _ in range(_NODES)]
            self._link_moves()
            self._link_deaths({cell for patrol in patrols for cell in patrol.cells})
            self.to_coin = [[FAR] * _NODES] * len(self.cells)
            self.between = [[[FAR] * len(self.cells) for _ in range(DIG_TURNS)] for _ in self.cells]
            self._built = 0

        def build(self, deadline):
            """Fill in the tables while there is time. A coin counts as out of reach until it has its own."""
            padding = settings.LEG_PADDING_TURNS << SHIFT
            while self._built < len(self.cells) and not deadline.passed():
                stop = self._built
                times = self.to_coin[stop] = self._times_to(self.cells[stop])
                for source, by_delay in zip(self.cells, self.between):
                    for delay, row in enumerate(by_delay):
                        time = times[source * DIG_TURNS + delay]
                        row[stop] = time + padding if time >> SHIFT > 3 else time
                self._built += 1

        def from_node(self, node, start_turns=0):
            return [times[node] + (start_turns << SHIFT) for times in self.to_coin]

        def _link_moves(self):
            terrain, arrivals = self._terrain, self._arrivals
            for cell in range(CELLS):
                ground = terrain.ground(((cell, False),) if terrain.tiles[cell] == "=" else ())
                node = cell * DIG_TURNS
                for _, target, brick in ground[cell]:
                    if brick != NOWHERE:
                        landed = brick * DIG_TURNS + DIG_TURNS - _DIG_AND_DROP_TURNS
                        arrivals[landed].append((node, _DIG_AND_DROP_TURNS << SHIFT))
                        continue
                    for delay in range(DIG_TURNS):
                        arrivals[target * DIG_TURNS + max(0, delay - 1)].append((node + delay, 1 << SHIFT))

        def _link_deaths(self, patrolled):
            revived = self._arrivals[self._terrain.spawns[0] * DIG_TURNS]
            for cells, dying_turns in ((patrolled, settings.SUICIDE_TURNS), (self.traps, HOLE_TURNS)):
                time = dying_turns + REVIVAL_TURNS << SHIFT
                revived += [(cell * DIG_TURNS + delay, time) for cell in cells for delay in range(DIG_TURNS)]

        def _times_to(self, cell):
            """Dijkstra's search backwards from the coin, with a bucket for each turn."""
            times, arrivals = [FAR] * _NODES, self._arrivals
            buckets = [[] for _ in range(HORIZON_TURNS)]
            for delay in range(DIG_TURNS):
                times[cell * DIG_TURNS + delay] = delay
                buckets[0].append(cell * DIG_TURNS + delay)
            for bucket in buckets:
                for node in bucket:
                    time = times[node]
                    for source, cost in arrivals[node]:
                        if time + cost < times[source]:
                            times[source] = time + cost
                            buckets[time + cost >> SHIFT].append(source)
            return times


@__turnkit__.module("turnbots.coderunner.engine.world")
def __body__():
    # turnkit: "turnbots/coderunner/engine/world.py" lines 1,1,1,1-2,4-5,5,5-6,6,6-123
    """The whole game state and its exact successor. Runner 0 is this bot, and runner 1 its rival."""
    global DEAD_TURNS, Enemy, advance, drop_into_holes, swaps, DIG_TURNS
    global ME, NOWHERE, RIVAL, Holes, Terrain, COLUMNS
    global COIN_POINTS, ENEMY_POINTS, RIVAL_POINTS, COIN_TURNS, REVIVAL_TURNS, World


    DEAD_TURNS, Enemy, advance, drop_into_holes, swaps = __turnkit__.take(
        "turnbots.coderunner.engine.enemies", "DEAD_TURNS", "Enemy", "advance", "drop_into_holes", "swaps"
    )
    DIG_TURNS, ME, NOWHERE, RIVAL, Holes, Terrain = __turnkit__.take(
        "turnbots.coderunner.engine.terrain", "DIG_TURNS", "ME", "NOWHERE", "RIVAL", "Holes", "Terrain"
    )
    COLUMNS = __turnkit__.take("turnbots.coderunner.protocol", "COLUMNS")

    COIN_POINTS = 100
    ENEMY_POINTS = 20
    RIVAL_POINTS = 300
    COIN_TURNS = 150
    REVIVAL_TURNS = 50


    class World:
        """The state before `turn`. `revivals` and `coin_returns` hold the turn in which each comes back."""

        def __init__(self, terrain, enemies):
            self.terrain = terrain
            self.turn = 0
            self.cells = list(terrain.spawns)
            self.delays = [0, 0]
            self.scores = [0, 0]
            self.revivals = [-1, -1]
            self.enemies = enemies
            self.holes = Holes(terrain)
            self.coin_returns = [-1] * len(terrain.coins)
            self.visited = 1 << terrain.spawns[0] | 1 << terrain.spawns[1]  # one bit a cell

        def copy(self):
            twin = World.__new__(World)
            twin.terrain, twin.turn, twin.visited = self.terrain, self.turn, self.visited
            twin.cells, twin.delays, twin.scores = self.cells[:], self.delays[:], self.scores[:]
            twin.revivals, twin.coin_returns = self.revivals[:], self.coin_returns[:]
            twin.enemies, twin.holes = self.enemies[:], self.holes
            return twin

        def commands(self, runner):
            """The commands that have distinct effects for this runner."""
            moves = self.holes.ground[self.cells[runner]]
            return [command for command, _, brick in moves if brick == NOWHERE or not self.delays[runner]]

        def tiles(self):
            """The grid as the judge would show it, row after row."""
            tiles = list(self.terrain.tiles[:NOWHERE])
            for cell, returns in zip(self.terrain.coins, self.coin_returns):
                if returns >= self.turn:
                    tiles[cell] = "."
            for cell in self.holes.ground.holes:
                tiles[cell] = "-"
            return "".join(tiles)

        def step(self, my_command, rival_command):
            """The state after one more turn."""
            new = self.copy()
            if self.turn == 0:
                new.scores = [1, 1]
            new.enemies = advance(self.enemies, *self.cells)
            if self.holes.items:
                new.holes = drop_into_holes(self.enemies, new.enemies, self.holes, self.turn)
            new._move_runners(self, (my_command, rival_command))
            if new.holes.next_closing == self.turn:
                for hole in new.holes.items:
                    if hole[0] == self.turn:
                        new._crush(hole, self.enemies)
                new.holes = new.holes.after(self.turn)
            new._settle_runners()
            new.turn += 1
            return new

        def _move_runners(self, old, commands):
            diggers_by_brick = {}
            for runner, source in enumerate(old.cells):
                moves = old.holes.ground[source]
                _, target, brick = next((move for move in moves if move[0] == commands[runner]), moves[0])
                self.cells[runner] = target
                if brick != NOWHERE and not old.delays[runner]:
                    diggers_by_brick[brick] = diggers_by_brick.get(brick, 0) | (ME, RIVAL)[runner]
                    self.delays[runner] = DIG_TURNS
                if target != source and swaps(old.enemies, self.enemies, source, target):
                    self._kill(runner)
            for brick, diggers in diggers_by_brick.items():
                self.holes = self.holes.dug(brick, self.turn, diggers)

        def _crush(self, hole, enemies_before):
            _, cell, diggers, _ = hole
            crushed = sum(
                new.doom == DEAD_TURNS and old.cell == (cell if old.doom else cell - COLUMNS)
                for old, new in zip(enemies_before, self.enemies)
            )
            victims = [runner for runner in (0, 1) if self.cells[runner] == cell]
            for runner, bit in enumerate((ME, RIVAL)):
                if diggers & bit:
                    self.scores[runner] += ENEMY_POINTS * crushed + RIVAL_POINTS * (1 - runner in victims)
            for runner in victims:
                self._kill(runner)

        def _settle_runners(self):
            """Revivals, coins, first visits, collisions and dig delays. Runners in one cell both score."""
            visited, coin_taken = self.visited, None
            for runner in (0, 1):
                if self.delays[runner]:
                    self.delays[runner] -= 1
                if self.revivals[runner] == self.turn:
                    self.cells[runner] = self.terrain.spawns[runner]
                cell = self.cells[runner]
                if cell == NOWHERE:
                    continue
                coin = self.terrain.coin_at.get(cell)
                if coin is not None and (self.coin_returns[coin] <= self.turn or coin == coin_taken):
                    self.scores[runner] += COIN_POINTS
                    self.coin_returns[coin] = self.turn + COIN_TURNS
                    coin_taken = coin
                if not visited >> cell & 1:
                    self.scores[runner] += 1
                    self.visited |= 1 << cell
                if cell in [enemy.cell for enemy in self.enemies]:
                    self._kill(runner)

        def _kill(self, runner):
            self.cells[runner] = NOWHERE
            self.revivals[runner] = self.turn + REVIVAL_TURNS


@__turnkit__.module("turnbots.coderunner.protocol")
def __body__():
    # turnkit: "turnbots/coderunner/protocol.py" lines 1-4,4,4,4-5,7-9,11,14-97
    """The CodeRunner judge's messages, and the loop that answers them.

Positions are (row, column) from the top left. Whoever is dead is at `DEAD`.
"""
    global sys, perf_counter, ROWS, COLUMNS, DEAD, COMMANDS
    global Opening, Runner, Enemy, Snapshot, play, read_opening
    global read_snapshots, _grid, _position


    import sys
    from time import perf_counter


    ROWS = 16
    COLUMNS = 25
    DEAD = (-1, -1)
    COMMANDS = ("NONE", "LEFT", "RIGHT", "TOP", "BOTTOM", "DIG_LEFT", "DIG_RIGHT")


    class Opening:
        """What the judge says once. `enemies` holds each one's spawn position and patrol program."""

        def __init__(self, lines):
            self.turns = int(next(lines))
            self.grid = _grid(lines)
            self.my_spawn = _position(next(lines).split())
            self.opponent_spawn = _position(next(lines).split())
            listed = [next(lines).split() for _ in range(int(next(lines)))]
            self.enemies = [(_position(fields), "".join(fields[2:])) for fields in listed]


    class Runner:
        def __init__(self, fields):
            self.position = _position(fields)
            self.score = int(fields[2])
            self.dig_delay = int(fields[3])


    class Enemy:
        """`master` is 0 for the reader, 1 for the opponent and -1 for nobody."""

        def __init__(self, fields):
            self.position = _position(fields)
            self.master = int(fields[2])


    class Snapshot:
        """The state before a turn. `arrived_s` is `perf_counter()` when its first line had been read."""

        def __init__(self, turn, lines, enemy_count):
            self.arrived_s = perf_counter()
            self.turn = turn
            self.grid = _grid(lines)
            self.me = Runner(next(lines).split())
            self.opponent = Runner(next(lines).split())
            self.enemies = [Enemy(next(lines).split()) for _ in range(enemy_count)]


    def play(start):
        """Play one game on the standard streams. `start` returns the function that chooses each command.

    `start` runs before snapshot 0 is read, so its time comes out of the first turn's second.
    """
        lines = iter(sys.stdin.readline, "")
        opening = read_opening(lines)
        if opening is None:
            return
        choose = start(opening)
        for snapshot in read_snapshots(lines, opening):
            sys.stdout.write(choose(snapshot) + "\n")
            sys.stdout.flush()


    def read_opening(lines):
        """None if the input ends first."""
        try:
            return Opening(lines)
        except StopIteration:
            return None


    def read_snapshots(lines, opening):
        """Stops at the closing -1 or at the end of input: the judge may quit before it delivers the -1."""
        try:
            while (turn := int(next(lines))) >= 0:
                yield Snapshot(turn, lines, len(opening.enemies))
        except StopIteration:
            return


    def _grid(lines):
        return [next(lines).rstrip() for _ in range(ROWS)]


    def _position(fields):
        return int(fields[0]), int(fields[1])


@__turnkit__.module("turnbots.common", package=True)
def __body__():
    # turnkit: "turnbots/common/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.common.clock")
def __body__():
    # turnkit: "turnbots/common/clock.py" lines 1,1-32
    """A bot's view of the turn clock."""
    global perf_counter, TURN_LIMIT_MS, OutOfTime, turn_limit_ms, Deadline

    from time import perf_counter

    # The harness sets this when a game is played at another limit (--time-ms). 0 means the judge's own.
    TURN_LIMIT_MS = 0


    class OutOfTime(Exception):
        """Unwinds a search when its deadline has passed."""


    def turn_limit_ms(judge_limit_ms):
        """The limit in force: the judge's, unless this game is played at another."""
        return TURN_LIMIT_MS or judge_limit_ms


    class Deadline:
        """A budget counted from `started_s`, a `perf_counter` reading best taken as the input arrives."""

        def __init__(self, started_s, budget_ms):
            self.at_s = started_s + budget_ms / 1000

        def left_ms(self):
            return (self.at_s - perf_counter()) * 1000

        def passed(self):
            return perf_counter() >= self.at_s

        def check(self):
            if perf_counter() >= self.at_s:
                raise OutOfTime


@__turnkit__.module("turnbots.common.collector")
def __body__():
    # turnkit: "turnbots/common/collector.py" lines 1,1-8
    """Keeps the garbage collector out of a turn. Not for Gomoku, whose judge bans `gc`."""
    global gc, stop_collecting

    import gc


    def stop_collecting():
        """Call once. A full collection can outlast a turn; reference counting still frees all but cycles."""
        gc.disable()


@__turnkit__.module("turnbots.common.overlay")
def __body__():
    # turnkit: "turnbots/common/overlay.py" lines 1-4,4,4-5,7-8,10-50
    """Debug lines that the replay viewer draws on the turn that printed them.

They go to standard error, which no judge reads as a move. Cells are (column, row) from the top left.
"""
    global sys, ENABLED, heat, path, cells, note
    global value, _exactly, _emit


    import sys

    # Off in uploads. Test it before computing anything that only an overlay needs.
    ENABLED = False


    def heat(label, values):
        """Shade cells, given as (column, row, value)."""
        if ENABLED:
            _emit("heat", label, [f"{column},{row},{_exactly(value)}" for column, row, value in values])


    def path(label, steps):
        """Join cells with a line."""
        if ENABLED:
            _emit("path", label, [f"{column},{row}" for column, row in steps])


    def cells(label, marked):
        """Outline cells."""
        if ENABLED:
            _emit("cells", label, [f"{column},{row}" for column, row in marked])


    def note(text):
        """Show one line of text beside the board."""
        if ENABLED:
            print("@overlay note", *text.split(), file=sys.stderr, flush=True)


    def value(label, number):
        """Chart a number over the game, such as the bot's own evaluation. Higher should be better."""
        if ENABLED:
            _emit("value", label, [_exactly(number)])


    def _exactly(number):
        return repr(float(number)) if number % 1 else str(int(number))


    def _emit(kind, label, items):
        print("@overlay", kind, "_".join(label.split()) or kind, " ".join(items), file=sys.stderr, flush=True)


# turnkit: "turnbots/coderunner/engine/main.py" lines 5,7-32
from time import perf_counter

settings = __turnkit__.take("turnbots.coderunner.engine", "settings")
Bot = __turnkit__.take("turnbots.coderunner.engine.bot", "Bot")
Opening, Snapshot, play = __turnkit__.take("turnbots.coderunner.protocol", "Opening", "Snapshot", "play")
Deadline, turn_limit_ms = __turnkit__.take("turnbots.common.clock", "Deadline", "turn_limit_ms")
stop_collecting = __turnkit__.take("turnbots.common.collector", "stop_collecting")

JUDGE_LIMIT_MS = 120
FIRST_TURN_MS = 500  # of the judge's 1000, which also cover starting the interpreter and compiling this file


def start(opening):
    first_deadline = Deadline(perf_counter(), FIRST_TURN_MS)
    limit_ms = turn_limit_ms(JUDGE_LIMIT_MS)
    bot = Bot(opening, limit_ms / JUDGE_LIMIT_MS)

    def choose(snapshot):
        deadline = Deadline(snapshot.arrived_s, limit_ms * settings.THINK_SHARE)
        return bot.choose(snapshot, deadline if snapshot.turn else first_deadline)

    return choose


if __name__ == "__main__":
    stop_collecting()
    play(start)
