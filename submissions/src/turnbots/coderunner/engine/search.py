"""A beam search over exact turns, ranked by the points gained plus the agenda's outlook."""

from __future__ import annotations

from operator import itemgetter
from typing import Any, List, Optional, Sequence, Tuple

from turnbots.coderunner.engine import settings
from turnbots.coderunner.engine.agenda import Agenda, Legs
from turnbots.coderunner.engine.enemies import ChaseGraph, Enemy, advance, drop_into_holes, swaps
from turnbots.coderunner.engine.rival import Forecast
from turnbots.coderunner.engine.routes import Prospects
from turnbots.coderunner.engine.terrain import CELLS, DIG_TURNS, HOLE_TURNS, ME, NOWHERE, RIVAL, Hole, Holes
from turnbots.coderunner.engine.travel import SHIFT
from turnbots.coderunner.engine.world import COIN_POINTS, REVIVAL_TURNS, RIVAL_POINTS, World
from turnbots.coderunner.protocol import COLUMNS
from turnbots.common.clock import Deadline

# The last command, the cell it led to, the agenda there, and the trail before it.
Trail = Optional[Tuple[int, int, Agenda, Any]]
# Rank, gain, cell, dig delay, enemies, their cells, holes, agenda, visited cells, trail.
State = Tuple[float, float, int, int, List[Enemy], List[int], Holes, Agenda, int, Trail]
# Value, the step of dying, the step that the enemies are at, the enemies, trail.
Death = Tuple[float, int, int, List[Enemy], Trail]

_BAIT_STEPS = 4  # a hole is only worth digging for an enemy this near
_LEAST_WIDTH = 6
_LEAST_DEPTH = 10  # with the least width, about a millisecond
_CHECKED_DEATHS = 12
_rank = itemgetter(0)


def bait_zones(graph: ChaseGraph) -> dict[int, frozenset[int]]:
    """For each floor brick, the cells from which an enemy could soon walk into a hole there."""
    return {cell + COLUMNS: frozenset(graph.paths(cell, "LRTB", _BAIT_STEPS)) for cell in graph.steps}


class Plan:
    """`cells[i]` is where `commands[i]` leads, and `coins[i]` whether it takes a coin."""

    def __init__(self, value: float, trail: Trail, dies: bool) -> None:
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

    def drop_first(self) -> None:
        del self.commands[:1], self.cells[:1], self.coins[:1]


class Search:
    """One turn's view of the future. Call `close` when done with it."""

    def __init__(
        self,
        world: World,
        prospects: Prospects,
        routes: list[bytes],
        forecast: Forecast,
        zones: dict[int, frozenset[int]],
    ) -> None:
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
        self._deaths: list[Death] = []
        self._first_costs: dict[int, float] = {}

    def close(self) -> None:
        self._legs.clear()

    def run(
        self, width: int, depth: int, guide: Sequence[int], first_costs: dict[int, float], deadline: Deadline
    ) -> Plan:
        """The best line found. The one that follows `guide` is never pruned; at width 0 it is the only one.

        `first_costs` charges for some first commands. Short of time, the beam narrows rather than ends early.
        """
        world = self._world
        self._deaths, self._first_costs = [], first_costs
        occupied = [enemy.cell for enemy in world.enemies]
        cell, delay = world.cells[0], world.delays[0]
        root: State = (0.0, 0.0, cell, delay, world.enemies, occupied, world.holes, self._agenda, 0, None)
        beam = [root]
        guided: State | None = root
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

    def _best_plan(self, beam: list[State], step: int) -> Plan:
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

    def _best_death(self, to_beat: float) -> tuple[float, Trail]:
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

    def _expand(self, beam: list[State], step: int, only: int) -> list[State]:
        """Every living successor (by command `only`, unless it is -1), keeping the best of those alike."""
        turn, time = self._world.turn + step - 1, step << SHIFT
        forecast, coin_steps, unvisited = self._forecast, self._coin_steps, self._unvisited
        rival, perils, ambushes = forecast.cells[step - 1], forecast.perils[step], forecast.ambushes[step]
        discount = self._prospects.discounts[step]
        visit_worth = settings.VISIT_WORTH * discount
        costs = self._first_costs if step == 1 else None
        found: dict[object, State] = {}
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

    def _coin_worth(self, cell: int, step: int) -> float:
        stop = self._prospects.travel.stop_at.get(cell)
        if stop is None:
            return COIN_POINTS * self._prospects.discounts[step]
        return self._prospects.worths[stop][step]

    def _catch_worth(self, enemies: list[Enemy], holes: Holes) -> float:
        """For the enemies that drop into holes on this turn."""
        worth = 0.0
        for enemy in enemies:
            if enemy.cell in holes.ground.brinks and not enemy.doom:
                closing, _, diggers, _ = holes.at(enemy.cell + COLUMNS)
                if diggers == ME and closing < self._world.terrain.turns:
                    worth += settings.ENEMY_WORTH + settings.MASTER_WORTH * (enemy.master != ME)
        return worth

    def _ambush_worth(self, brick: int, step: int, holes: Holes) -> float:
        ambushes = self._forecast.ambushes
        if any(cell in ambushes[step - 1] for cell in holes.ground.holes):
            return 0.0  # an earlier dig has it already
        return ambushes[step][brick] * settings.TRAP_WORTH * self._prospects.discounts[step]

    @staticmethod
    def _is_buried(cell: int, holes: Holes, aged: Holes, turn: int) -> bool:
        return holes.at(cell)[0] == turn or aged.ground.is_stuck(cell)

    def _bury(self, gain: float, hole: Hole, step: int, enemies: list[Enemy], trail: Trail) -> None:
        closing, _, diggers, _ = hole
        if diggers & RIVAL and closing < self._world.terrain.turns:
            gain -= RIVAL_POINTS
        self._die(gain, closing - self._world.turn + 1, step, enemies, trail)

    def _die(self, gain: float, dying_step: int, step: int, enemies: list[Enemy], trail: Trail) -> None:
        assert trail
        spawn = self._world.terrain.spawns[0] * DIG_TURNS
        value = gain + trail[2].outlook(spawn, dying_step + REVIVAL_TURNS) - settings.DEATH_COST
        self._deaths.append((value, dying_step, step, enemies, trail))


def _spread(states: list[State], width: int) -> list[State]:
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
