"""A sparring bot after the published design of the fourth-placed open entry of 2013.

It tries every sequence of five moves, and has that entry's blind spots: its enemies keep to a timetable
unless a crude rule makes them chase, it knows nothing of pits, and it ignores its opponent.
"""

from __future__ import annotations

from typing import Callable, Tuple

from turnbots.coderunner.engine.terrain import CELLS, DIG_TURNS, NONE, NOWHERE, Ground, Terrain, cell_at
from turnbots.coderunner.protocol import COLUMNS, COMMANDS, Opening, Snapshot, play

DEPTH = 5  # moves; a whole fall is part of the move that starts it
CHASE_CELLS = 5
DEATH = -3000.0
COIN_POINTS = 100
COIN_PULL = 150
ABOVE_BRICK = 10
ON_LADDER = 15
ABOVE_LADDER = 12
PER_ROW = 4
PER_COLUMN = 0.4
PER_VISIT = 7

# Among lines that end alike, the one that gets there sooner wins, or the bot would put it off for ever.
_HASTE = 1e-6
_OFFSETS = {"L": -1, "R": 1, "T": -COLUMNS, "B": COLUMNS}

# An enemy's cell, its place in its timetable (-1 when off it), and whether it rests next turn.
Guess = Tuple[int, int, bool]


def timetable(terrain: Terrain, spawn: int, program: str) -> list[int]:
    """An undisturbed enemy's cell on each turn of its round. It rests before each step, unless falling."""
    cells, cell = [], spawn
    for letter in program:
        cells += [cell, cell] if terrain.has_footing(cell) else [cell]
        cell += _OFFSETS[letter]
    return cells or [spawn]


def pull(cell: int, coin: int) -> float:
    rows, columns = cell // COLUMNS - coin // COLUMNS, cell % COLUMNS - coin % COLUMNS
    return COIN_PULL / (rows * rows + columns * columns + 2)


class Lookahead:
    def __init__(self, opening: Opening) -> None:
        self._terrain = Terrain(opening)
        self._timetables = [timetable(self._terrain, cell_at(at), program) for at, program in opening.enemies]
        self._enemies: tuple[Guess, ...] = tuple((NOWHERE, -1, False) for _ in opening.enemies)
        self._visits = [0] * (CELLS + 1)
        self._coins: set[int] = set()
        self._cell_values: dict[int, float] = {}
        self._searched: dict[object, float] = {}

    def choose(self, snapshot: Snapshot) -> str:
        tiles, me = "".join(snapshot.grid), cell_at(snapshot.me.position)
        cells = [cell_at(enemy.position) for enemy in snapshot.enemies]
        self._enemies = tuple(map(_resynchronised, self._enemies, cells, self._timetables))
        self._coins = {cell for cell in self._terrain.coins if tiles[cell] == "*"}
        self._visits[me] += 1
        self._cell_values.clear()
        self._searched.clear()
        holes = tuple((cell, cell in cells) for cell in range(CELLS) if tiles[cell] == "-")
        if me == NOWHERE:
            return COMMANDS[NONE]
        return COMMANDS[self._best(DEPTH, me, snapshot.me.dig_delay, holes, self._enemies, ())[1]]

    def leaf_value(self, cell: int, taken: tuple[int, ...]) -> float:
        """For a living runner that has taken these coins on its way."""
        value = self._cell_values.get(cell)
        if value is None:
            tiles = self._terrain.tiles
            row, column = divmod(cell, COLUMNS)
            value = sum(pull(cell, coin) for coin in self._coins)
            if tiles[cell] == "H":
                value += ON_LADDER
            else:
                value += {"=": ABOVE_BRICK, "H": ABOVE_LADDER}.get(tiles[cell + COLUMNS], 0)
            value -= PER_ROW * row + PER_COLUMN * abs(column - COLUMNS // 2) + PER_VISIT * self._visits[cell]
            self._cell_values[cell] = value
        for coin in taken:
            value += COIN_POINTS - pull(cell, coin)
        return value

    def _best(
        self,
        depth: int,
        start: int,
        delay: int,
        holes: tuple[tuple[int, bool], ...],
        enemies: tuple[Guess, ...],
        taken: tuple[int, ...],
    ) -> tuple[float, int]:
        """The best value that `depth` moves can reach, and the first of them."""
        ground = self._terrain.ground(holes)
        first_step = self._advance(enemies, start, ground)
        best = (float("-inf"), NONE)
        for command, target, brick in ground[start]:
            if brick != NOWHERE and delay:
                continue
            cell, moved, coins, turns = self._land(start, target, enemies, first_step, taken, ground)
            if cell == NOWHERE:
                value = DEATH - depth  # later is better: the guess may be wrong
            elif depth == 1:
                value = self.leaf_value(cell, coins)
            else:
                occupied = [enemy[0] for enemy in moved]
                dug = [hole for hole, _ in holes] + [brick] * (brick != NOWHERE)
                new_holes = tuple([(hole, hole in occupied) for hole in dug])
                new_delay = max(0, (delay if brick == NOWHERE else DIG_TURNS) - turns)
                key = (depth - 1, cell, new_delay, new_holes, moved, coins)
                if key not in self._searched:
                    self._searched[key] = self._best(*key)[0]
                value = self._searched[key] + _HASTE * self.leaf_value(cell, coins)
            if value > best[0]:
                best = (value, command)
        return best

    def _land(
        self,
        cell: int,
        target: int,
        enemies: tuple[Guess, ...],
        moved: tuple[Guess, ...],
        taken: tuple[int, ...],
        ground: Ground,
    ) -> tuple[int, tuple[Guess, ...], tuple[int, ...], int]:
        """Make a move and any fall after it: where it ends, the enemies and coins then, and its turns."""
        turns = 1
        while True:
            for old, new in zip(enemies, moved):
                if new[0] == target or (old[0] == target and new[0] == cell):
                    return NOWHERE, moved, taken, turns
            cell, target = target, ground[target][0][1]
            if cell in self._coins and cell not in taken:
                taken += (cell,)
            if target == cell:
                buried = cell in ground.holes and ground.is_stuck(cell)
                return NOWHERE if buried else cell, moved, taken, turns
            enemies, moved = moved, self._advance(moved, cell, ground)
            turns += 1

    def _advance(self, enemies: tuple[Guess, ...], runner: int, ground: Ground) -> tuple[Guess, ...]:
        moved = []
        for (cell, phase, resting), cells in zip(enemies, self._timetables):
            if cell == NOWHERE or cell in ground.holes:
                moved.append((cell, -1, False))
            elif cell in ground.brinks:
                moved.append((cell + COLUMNS, -1, False))
            elif not resting and (step := self._chase_step(cell, runner)):
                moved.append((cell + step, -1, True))
            elif phase < 0:
                moved.append((cell, -1, False))
            else:
                phase = (phase + 1) % len(cells)
                moved.append((cells[phase], phase, cells[phase] != cell))
        return tuple(moved)

    def _chase_step(self, cell: int, runner: int) -> int:
        """The offset of a step straight at a runner in the same row or column, or 0."""
        gap = runner - cell
        if -CHASE_CELLS <= gap <= CHASE_CELLS and runner // COLUMNS == cell // COLUMNS:
            step = 1 if gap > 0 else -1
        elif gap % COLUMNS == 0 and abs(gap) <= CHASE_CELLS * COLUMNS:
            step = COLUMNS if gap > 0 else -COLUMNS
        else:
            return 0
        return step if gap and self._terrain.has_footing(cell + step) else 0


def _resynchronised(old: Guess, cell: int, cells: list[int]) -> Guess:
    """Place an enemy at the nearest entry of its timetable that has it in this cell."""
    moved = cell != old[0]
    expected = old[1] + 1
    phases = [phase for phase, at in enumerate(cells) if at == cell and (cells[phase - 1] != at) == moved]
    phase = min(
        phases, key=lambda at: min((at - expected) % len(cells), (expected - at) % len(cells)), default=-1
    )
    return cell, phase, moved


def start(opening: Opening) -> Callable[[Snapshot], str]:
    return Lookahead(opening).choose


if __name__ == "__main__":
    play(start)
