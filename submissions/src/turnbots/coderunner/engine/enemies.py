"""Enemies as automata whose states and transitions are built on first use and then looked up.

All that an enemy takes from the runners is one number, its lure: for each runner that it would chase, the
bit `4 * distance + rank of the first step`. The lowest bit set is then the step that the rules choose.
"""

from __future__ import annotations

from typing import Sequence

from turnbots.coderunner.engine.terrain import CELLS, ME, NOWHERE, RIVAL, Holes, Terrain, cell_at
from turnbots.coderunner.protocol import COLUMNS, Opening

DEAD_TURNS = 25
OFFSETS = {"L": -1, "R": 1, "T": -COLUMNS, "B": COLUMNS}
_OPPOSITE = {"L": "R", "R": "L", "T": "B", "B": "T"}
_RANGES_BY_MASTER = {0: (5, 5), ME: (4, 8), RIVAL: (8, 4)}
_BLIND = [0] * (CELLS + 1)
_MAX_STATES = 3000  # of one enemy; freeing this many takes about a millisecond


class ChaseGraph:
    """The cells and steps along which enemies chase, and the lure of a runner in each cell."""

    def __init__(self, terrain: Terrain) -> None:
        nodes = {cell for cell in range(CELLS) if terrain.has_footing(cell)}
        self.steps: dict[int, dict[str, int]] = {cell: {} for cell in nodes}
        for cell in nodes:
            if cell + 1 in nodes and (cell + 1) % COLUMNS:
                self.steps[cell]["R"], self.steps[cell + 1]["L"] = cell + 1, cell
            if cell - COLUMNS in nodes and terrain.tiles[cell] == "H":
                self.steps[cell]["T"], self.steps[cell - COLUMNS]["B"] = cell - COLUMNS, cell
        self.lures = {(cell, order): self._lures(cell, order) for cell in nodes for order in ("TRBL", "TLBR")}

    def paths(self, start: int, order: str, limit: int) -> dict[int, str]:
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

    def _lures(self, start: int, order: str) -> dict[int, list[int]]:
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
        self, patrol: Patrol, cell: int, master: int, index: int, stack: str, resting: bool, doom: int
    ) -> None:
        self.patrol = patrol
        self.cell = cell
        self.master = master
        self.index = index
        self.stack = stack
        self.resting = resting
        self.doom = doom
        self.after: dict[int, Enemy] = {}
        self.mine = self.theirs = _BLIND
        tables = patrol.graph.lures.get((cell, patrol.order))
        if tables and not resting:
            my_range, their_range = _RANGES_BY_MASTER[master]
            self.mine, self.theirs = tables[my_range], tables[their_range]

    def learn(self, lure: int) -> Enemy:
        """The state one turn later, holes aside."""
        following = self.after[lure] = self._following(lure)
        return following

    def _following(self, lure: int) -> Enemy:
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

    def __init__(self, graph: ChaseGraph, spawn: int, program: str) -> None:
        self.graph = graph
        self.spawn = spawn
        self.program = program
        self.order = "TRBL" if spawn % COLUMNS < COLUMNS // 2 else "TLBR"
        self.cells = [spawn]  # where it is before each letter
        for letter in program[:-1]:
            self.cells.append(self.cells[-1] + OFFSETS[letter])
        self._states: dict[tuple[int, int, int, str, bool, int], Enemy] = {}

    def state(self, cell: int, master: int, index: int, stack: str, resting: bool, doom: int = 0) -> Enemy:
        key = (cell, master, index, stack, resting, doom)
        enemy = self._states.get(key)
        if enemy is None:
            enemy = self._states[key] = Enemy(self, *key)
        return enemy

    def doomed(self, hole: int, next_master: int, doom: int) -> Enemy:
        if not doom:
            return self.state(self.spawn, next_master, 0, "", False)
        return self.state(hole if doom > DEAD_TURNS else NOWHERE, next_master, 0, "", True, doom)

    def guesses(self, cell: int, master: int) -> list[Enemy]:
        """States that would put a free enemy in `cell`, the simplest explanations first."""
        paths = self.graph.paths(cell, self.order, CELLS)
        ways_back = sorted((len(paths[at]), index) for index, at in enumerate(self.cells) if at in paths)
        return [
            self.state(cell, master, index, _undone_by(paths[self.cells[index]]), resting)
            for _, index in ways_back[:4]
            for resting in (False, True)
        ]

    def trim(self) -> bool:
        """Drop the cached states if there are many. States still in use stay valid."""
        if len(self._states) < _MAX_STATES:
            return False
        for enemy in self._states.values():
            enemy.after.clear()  # they form cycles, and the collector is off
        self._states.clear()
        return True


def _undone_by(path: str) -> str:
    return "".join(_OPPOSITE[letter] for letter in reversed(path))


def first_states(graph: ChaseGraph, opening: Opening) -> list[Enemy]:
    patrols = [Patrol(graph, cell_at(spawn), program) for spawn, program in opening.enemies]
    return [patrol.state(patrol.spawn, 0, 0, "", True) for patrol in patrols]


def advance(enemies: Sequence[Enemy], me: int, rival: int) -> list[Enemy]:
    """Everyone's next state when the runners begin the turn in these cells, holes aside."""
    return [e.after.get(lure := e.mine[me] | e.theirs[rival]) or e.learn(lure) for e in enemies]


def drop_into_holes(enemies: Sequence[Enemy], moved: list[Enemy], holes: Holes, turn: int) -> Holes:
    """Correct `moved` for those who began the turn above a hole, and return the holes with their plugs."""
    plugged = holes
    for number, enemy in enumerate(enemies):
        if enemy.cell in holes.ground.brinks and not enemy.doom:
            closing, cell, diggers, _ = holes.at(enemy.cell + COLUMNS)
            next_master = 0 if diggers == ME | RIVAL else diggers
            moved[number] = enemy.patrol.doomed(cell, next_master, closing - turn + DEAD_TURNS)
            plugged = plugged.plugged(cell)
    return plugged


def swaps(enemies: Sequence[Enemy], moved: Sequence[Enemy], source: int, target: int) -> bool:
    """Whether a runner going from `source` to `target` meets an enemy coming the other way."""
    return any(old.cell == target and new.cell == source for old, new in zip(enemies, moved))
