"""One round's decision: fight for a shared room, or fill our own, or break into a larger one."""

from __future__ import annotations

from turnbots.common import overlay
from turnbots.common.clock import Deadline
from turnbots.spe_ed.engine.budget import part_of
from turnbots.spe_ed.engine.grid import count, each_cell, grid_of, speed_of
from turnbots.spe_ed.engine.odds import fill_odds, shades
from turnbots.spe_ed.engine.planner import Planner
from turnbots.spe_ed.engine.routes import Routes
from turnbots.spe_ed.engine.search import Search
from turnbots.spe_ed.protocol import ACTIONS, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turnbots.spe_ed.engine.grid import Move

RAID_BELOW = 0.75  # raid a room when our plan is shorter than this share of its cells; 0.5 to 1
RAID_SPEEDS = (3, 4, 6)
SAFETY_ROUNDS = 3  # how far a plan's next move is checked against opponents who could jump in
OVERLAY_ODDS_ROUNDS = 4


class Bot:
    def __init__(self, width: int, height: int) -> None:
        self.grid = grid_of(width, height)
        self._search = Search(self.grid)
        self._planner = Planner(self.grid)
        self._raid: list[int] = []  # the heads of a route into an opponent's room
        self.thought = ""

    def choose(self, state: State, deadline: Deadline) -> str:
        grid = self.grid
        free, me = grid.free_cells(state), grid.head(state.me)
        opponents = sorted(
            map(grid.head, state.opponents), key=lambda head: grid.distance(me, head) - 2 * speed_of(head)
        )
        moves = grid.safe_moves(me, free, state.round)
        self._raid = self._raid[1:] if self._raid[:1] == [me] else []
        if len(moves) < 2:
            # With no safe action, going straight crashes. Passing a speed limit would be a fault.
            return ACTIONS[moves[0][0] if moves else 0]
        if overlay.ENABLED:
            self._draw_maps(free, me, opponents, state.round, deadline)
        room = grid.room(me, free)
        sharing = [head for head in opponents if grid.beside(1 << (head >> 6)) & room]
        if sharing:
            near = self._search.near(me, opponents)
            opponents.sort(key=lambda head: head not in sharing and head not in near)
            move = self._search.best_move(free, me, moves, opponents, state.round, deadline)
            self.thought = f"search: {self._search.value:+.0f} after {self._search.depth} rounds"
        else:
            move = self._alone(free, me, moves, opponents, state.round, deadline)
        overlay.note(self.thought)
        return ACTIONS[move[0]]

    def _alone(
        self, free: int, me: int, moves: list[Move], opponents: list[int], number: int, deadline: Deadline
    ) -> Move:
        grid, planner = self.grid, self._planner
        near = self._search.near(me, opponents)
        safest = moves
        if near:
            safest = self._search.safest_moves(
                free, moves, near, number, SAFETY_ROUNDS, part_of(deadline, 0.3)
            )
        rooms = [grid.room(head, free) for head in opponents]
        ours = free
        for room in rooms:
            ours &= ~room
        planner.resume(me, ours, number)
        planner.improve(part_of(deadline, 0.75))
        richer = 0
        for room in rooms:
            if len(planner.plan) < RAID_BELOW * count(room) / rooms.count(room):
                richer |= room
        self._raid = self._raid_route(free, me, richer, number, deadline) if richer else []
        path = self._raid or planner.plan
        self.thought = f"{'raid' if self._raid else 'plan'}: {len(path)} rounds"
        if overlay.ENABLED:
            overlay.path("plan", [grid.place(head >> 6) for head in (me, *path)])
        for move in safest:
            if path and move[1] == path[0]:
                return move
        self.thought = "search: the plan is not safe"
        return (
            self._search.best_move(free, me, safest, opponents, number, deadline) if opponents else moves[0]
        )

    def _raid_route(self, free: int, me: int, target: int, number: int, deadline: Deadline) -> list[int]:
        route = self._raid
        marked = (cell for at, head in enumerate(route, number) for cell in self.grid.marked(head, at))
        if route and target >> (route[-1] >> 6) & 1 and all(free >> cell & 1 for cell in marked):
            return route
        for top_speed in RAID_SPEEDS:
            route = Routes(self.grid, me, free, number, top_speed).to(target, deadline)
            if route:
                break
        return route

    def _draw_maps(self, free: int, me: int, opponents: list[int], number: int, deadline: Deadline) -> None:
        grid, territory = self.grid, self._search.territory
        their_starts = 0
        for head in opponents:
            their_starts |= territory.starts(head, free, number)
        extra_speed = speed_of(me) - speed_of(opponents[0]) if opponents else 0
        mine, theirs = territory.race(free, territory.starts(me, free, number), their_starts, extra_speed)
        overlay.heat("territory", [(*grid.place(cell), 1) for cell in each_cell(mine & ~theirs)])
        tables = fill_odds(grid, free, opponents, number, part_of(deadline, 0.1), OVERLAY_ODDS_ROUNDS)
        overlay.heat("probability", shades(grid, tables[-1]))
