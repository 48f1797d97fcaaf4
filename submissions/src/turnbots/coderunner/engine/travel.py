"""Travel times to each coin, knowing about falls, digging through floors, the dig delay and dying.

A node is `cell * DIG_TURNS + dig delay`; a brick's cell stands for being in a hole there. A time is
`turns << SHIFT | dig delay on arrival`, so adding one to a start time gives the whole state at the coin.
"""

from __future__ import annotations

from turnbots.coderunner.engine import settings
from turnbots.coderunner.engine.enemies import Patrol
from turnbots.coderunner.engine.terrain import CELLS, DIG_TURNS, HOLE_TURNS, NOWHERE, Terrain
from turnbots.coderunner.engine.world import REVIVAL_TURNS
from turnbots.common.clock import Deadline

SHIFT = 4
DELAY_MASK = (1 << SHIFT) - 1
HORIZON_TURNS = 250
FAR = HORIZON_TURNS << SHIFT
MAX_ROUTED_COINS = 64  # on a richer map an even sample is routed, and the search picks up the others
_DIG_AND_DROP_TURNS = 3
_NODES = (CELLS + 1) * DIG_TURNS


class Travel:
    """`to_coin[stop][node]` and `between[stop][delay][other stop]` are times. A stop is a routed coin."""

    def __init__(self, terrain: Terrain, patrols: list[Patrol]) -> None:
        self._terrain = terrain
        stride = -(-len(terrain.coins) // MAX_ROUTED_COINS) or 1
        self.coins = list(range(0, len(terrain.coins), stride))
        self.cells = [terrain.coins[coin] for coin in self.coins]
        self.stop_at = {cell: stop for stop, cell in enumerate(self.cells)}
        self.traps = {cell for cell in range(CELLS) if terrain.is_trap(cell)}
        self._arrivals: list[list[tuple[int, int]]] = [[] for _ in range(_NODES)]
        self._link_moves()
        self._link_deaths({cell for patrol in patrols for cell in patrol.cells})
        self.to_coin = [[FAR] * _NODES] * len(self.cells)
        self.between = [[[FAR] * len(self.cells) for _ in range(DIG_TURNS)] for _ in self.cells]
        self._built = 0

    def build(self, deadline: Deadline) -> None:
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

    def from_node(self, node: int, start_turns: int = 0) -> list[int]:
        return [times[node] + (start_turns << SHIFT) for times in self.to_coin]

    def _link_moves(self) -> None:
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

    def _link_deaths(self, patrolled: set[int]) -> None:
        revived = self._arrivals[self._terrain.spawns[0] * DIG_TURNS]
        for cells, dying_turns in ((patrolled, settings.SUICIDE_TURNS), (self.traps, HOLE_TURNS)):
            time = dying_turns + REVIVAL_TURNS << SHIFT
            revived += [(cell * DIG_TURNS + delay, time) for cell in cells for delay in range(DIG_TURNS)]

    def _times_to(self, cell: int) -> list[int]:
        """Dijkstra's search backwards from the coin, with a bucket for each turn."""
        times, arrivals = [FAR] * _NODES, self._arrivals
        buckets: list[list[int]] = [[] for _ in range(HORIZON_TURNS)]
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
