"""The whole game state and its exact successor. Runner 0 is this bot, and runner 1 its rival."""

from __future__ import annotations

from turnbots.coderunner.engine.enemies import DEAD_TURNS, Enemy, advance, drop_into_holes, swaps
from turnbots.coderunner.engine.terrain import DIG_TURNS, ME, NOWHERE, RIVAL, Hole, Holes, Terrain
from turnbots.coderunner.protocol import COLUMNS

COIN_POINTS = 100
ENEMY_POINTS = 20
RIVAL_POINTS = 300
COIN_TURNS = 150
REVIVAL_TURNS = 50


class World:
    """The state before `turn`. `revivals` and `coin_returns` hold the turn in which each comes back."""

    def __init__(self, terrain: Terrain, enemies: list[Enemy]) -> None:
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

    def copy(self) -> World:
        twin = World.__new__(World)
        twin.terrain, twin.turn, twin.visited = self.terrain, self.turn, self.visited
        twin.cells, twin.delays, twin.scores = self.cells[:], self.delays[:], self.scores[:]
        twin.revivals, twin.coin_returns = self.revivals[:], self.coin_returns[:]
        twin.enemies, twin.holes = self.enemies[:], self.holes
        return twin

    def commands(self, runner: int) -> list[int]:
        """The commands that have distinct effects for this runner."""
        moves = self.holes.ground[self.cells[runner]]
        return [command for command, _, brick in moves if brick == NOWHERE or not self.delays[runner]]

    def tiles(self) -> str:
        """The grid as the judge would show it, row after row."""
        tiles = list(self.terrain.tiles[:NOWHERE])
        for cell, returns in zip(self.terrain.coins, self.coin_returns):
            if returns >= self.turn:
                tiles[cell] = "."
        for cell in self.holes.ground.holes:
            tiles[cell] = "-"
        return "".join(tiles)

    def step(self, my_command: int, rival_command: int) -> World:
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

    def _move_runners(self, old: World, commands: tuple[int, int]) -> None:
        diggers_by_brick: dict[int, int] = {}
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

    def _crush(self, hole: Hole, enemies_before: list[Enemy]) -> None:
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

    def _settle_runners(self) -> None:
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

    def _kill(self, runner: int) -> None:
        self.cells[runner] = NOWHERE
        self.revivals[runner] = self.turn + REVIVAL_TURNS
