"""Works out the hidden state by finding the rival's commands that explain each snapshot.

After dropped snapshots several histories may fit, so several worlds are kept until later ones decide.
"""

from __future__ import annotations

from turnbots.coderunner.engine.enemies import DEAD_TURNS, ChaseGraph, Enemy, first_states
from turnbots.coderunner.engine.terrain import (
    CELLS,
    HOLE_TURNS,
    ME,
    NONE,
    NOWHERE,
    RIVAL,
    Holes,
    Terrain,
    cell_at,
    steps_apart,
)
from turnbots.coderunner.engine.world import COIN_TURNS, REVIVAL_TURNS, World
from turnbots.coderunner.protocol import Opening, Snapshot

_MAX_WORLDS = 8
_GAP_WORLDS = 200  # shared among the turns of a gap, so that a long one costs no more than a short one
_MASTERS = {-1: 0, 0: ME, 1: RIVAL}


class Tracker:
    def __init__(self, terrain: Terrain, graph: ChaseGraph, opening: Opening) -> None:
        self._worlds = [World(terrain, first_states(graph, opening))]
        self.repairs = 0  # snapshots that no history explained

    @property
    def world(self) -> World:
        return self._worlds[0]

    def observe(self, snapshot: Snapshot, my_last_command: int) -> World:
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


def _successors(worlds: list[World], my_command: int) -> list[World]:
    distinct: dict[object, World] = {}
    for world in worlds:
        for command in world.commands(1):
            new = world.step(my_command, command)
            key = (*new.cells, *new.scores, *new.revivals, *new.enemies, *new.coin_returns, new.holes.items)
            distinct.setdefault(key, new)
    return list(distinct.values())


class _Seen:
    """A snapshot in the simulator's terms."""

    def __init__(self, snapshot: Snapshot) -> None:
        runners = (snapshot.me, snapshot.opponent)
        self.turn = snapshot.turn
        self.tiles = "".join(snapshot.grid)
        self.cells = [cell_at(runner.position) for runner in runners]
        self.scores = [runner.score for runner in runners]
        self.delays = [runner.dig_delay for runner in runners]
        self.enemies = [(cell_at(enemy.position), _MASTERS[enemy.master]) for enemy in snapshot.enemies]

    def implausibility(self, world: World) -> tuple[int, int, int]:
        """Orders the worlds inside a gap by how well they lead up to this snapshot."""
        lasting = [cell for closing, cell, _, _ in world.holes.items if closing >= self.turn]
        wrong_holes = sum(1 if self.tiles[cell] != "-" else -1 for cell in lasting)
        distance = steps_apart(world.cells[1], self.cells[1])
        return max(0, distance - (self.turn - world.turn)), wrong_holes, distance

    def differences(self, world: World) -> int:
        """How much of the snapshot a world gets wrong. Scores are left out: first visits can go unseen."""
        count = (world.cells != self.cells) + (world.delays != self.delays)
        count += sum(not _fits(enemy, *seen) for enemy, seen in zip(world.enemies, self.enemies))
        return count + (world.tiles() != self.tiles)

    def repaired(self, nearest: World) -> list[World]:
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

    def _holes(self, world: World) -> Holes:
        known = {cell: (closing, diggers) for closing, cell, diggers, _ in world.holes.items}
        occupied = {cell for cell, _ in self.enemies}
        items = []
        for cell in range(CELLS):
            if self.tiles[cell] == "-":
                closing, diggers = known.get(cell, (self.turn + HOLE_TURNS // 2, RIVAL))
                items.append((closing, cell, diggers, cell in occupied))
        return Holes(world.terrain, tuple(sorted(items)))

    def _guesses(self, enemy: Enemy, cell: int, master: int, world: World) -> list[Enemy]:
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


def _fits(enemy: Enemy, cell: int, master: int) -> bool:
    # A trapped enemy's state already holds its next master, which the judge does not show yet.
    return enemy.cell == cell and (enemy.master == master or enemy.doom > DEAD_TURNS)
