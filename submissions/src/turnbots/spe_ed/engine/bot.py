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

RAID_BELOW = 0.85  # raid a room when our plan is shorter than this share of its cells; 0.5 to 1
RAID_SPEEDS = (3, 4, 6)
INTRUDER_ROUNDS = 4  # an opponent who could jump in this soon brings the search back
PLAN_BONUS = 10  # in rounds; the search must beat the plan's move by this,
PLAN_BONUS_SHARE = 0.1  # and by this share of the free cells
PLAN_SHARE = 0.7  # of the round's time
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
            opponents.sort(key=lambda head: head not in sharing)
            move = self._fight(free, moves, opponents, state.round, deadline)
        else:
            move = self._alone(free, me, room, moves, opponents, state.round, deadline)
        overlay.note(self.thought)
        return ACTIONS[move[0]]

    def _fight(
        self,
        free: int,
        moves: list[Move],
        opponents: list[int],
        number: int,
        deadline: Deadline,
        bonus: float = 0,
    ) -> Move:
        move = self._search.best_move(free, moves, opponents, number, deadline, bonus)
        self.thought = f"search: {self._search.value - bonus:+.0f} after {self._search.depth} rounds"
        return move

    def _alone(
        self,
        free: int,
        me: int,
        room: int,
        moves: list[Move],
        opponents: list[int],
        number: int,
        deadline: Deadline,
    ) -> Move:
        """Follow a plan, unless the search finds it much worse because of someone who can get in its way."""
        path = self._path(free, me, opponents, number, part_of(deadline, PLAN_SHARE))
        if overlay.ENABLED:
            overlay.path("plan", [self.grid.place(head >> 6) for head in (me, *path)])
        moves.sort(key=lambda move: [move[1]] != path[:1])
        ahead = room | self.grid.cells_of(path[:INTRUDER_ROUNDS], number)
        for head in opponents:
            if self._search.is_near(me, head) and self._can_enter(head, ahead, free, number):
                opponents.sort(key=head.__ne__)
                bonus = PLAN_BONUS + PLAN_BONUS_SHARE * count(free) if path else 0
                return self._fight(free, moves, opponents, number, deadline, bonus)
        return moves[0]

    def _can_enter(self, head: int, cells: int, free: int, number: int) -> bool:
        routes = Routes(self.grid, head, free, number, speed_of(head) + INTRUDER_ROUNDS)
        for _ in range(INTRUDER_ROUNDS):
            routes.advance()
        return any(ends & cells for layer in routes.layers for ends in layer) or bool(
            self.grid.sweep(head, number) & cells
        )

    def _path(self, free: int, me: int, opponents: list[int], number: int, deadline: Deadline) -> list[int]:
        """The longest path outside the opponents' rooms or, if that would lose, a route into one."""
        rooms = [self.grid.room(head, free) for head in opponents]
        ours = free
        for room in rooms:
            ours &= ~room
        self._planner.resume(me, ours, number)
        self._planner.improve(part_of(deadline, 0.85))
        plan, richer = self._planner.plan, 0
        for room in rooms:
            if len(plan) < RAID_BELOW * count(room) / rooms.count(room):
                richer |= room
        self._raid = self._raid_route(free, me, richer, number, deadline) if richer else []
        self.thought = f"{'raid' if self._raid else 'plan'}: {len(self._raid or plan)} rounds"
        return self._raid or plan

    def _raid_route(self, free: int, me: int, target: int, number: int, deadline: Deadline) -> list[int]:
        route = self._raid
        if route and target >> (route[-1] >> 6) & 1 and not self.grid.cells_of(route, number) & ~free:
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
