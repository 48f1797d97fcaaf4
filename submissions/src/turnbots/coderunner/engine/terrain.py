"""The map, the holes dug in it, and where a runner can go. A cell is `row * COLUMNS + column`."""

from __future__ import annotations

from typing import Dict, Tuple

from turnbots.coderunner.protocol import COLUMNS, DEAD, ROWS, Opening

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
Hole = Tuple[int, int, int, bool]

_MAX_CACHED_GROUNDS = 2000


def cell_at(position: tuple[int, int]) -> int:
    return NOWHERE if position == DEAD else position[0] * COLUMNS + position[1]


def steps_apart(cell: int, other: int) -> int:
    """Rows plus columns between two cells; more than any real distance if either is NOWHERE."""
    if NOWHERE in (cell, other):
        return CELLS
    return abs(cell // COLUMNS - other // COLUMNS) + abs(cell % COLUMNS - other % COLUMNS)


class Terrain:
    """What never changes in a game."""

    def __init__(self, opening: Opening) -> None:
        self.turns = opening.turns
        self.tiles = "".join(opening.grid) + "=" * COLUMNS  # with the floor below the last row
        self.spawns = (cell_at(opening.my_spawn), cell_at(opening.opponent_spawn))
        self.coins = [cell for cell in range(CELLS) if self.tiles[cell] == "*"]
        self.coin_at = {cell: coin for coin, cell in enumerate(self.coins)}
        self._grounds: dict[tuple[tuple[int, bool], ...], Ground] = {}

    def ground(self, holes: tuple[tuple[int, bool], ...] = ()) -> Ground:
        """The moves on this map with these holes, each a cell and whether it is plugged."""
        ground = self._grounds.get(holes)
        if ground is None:
            if len(self._grounds) >= _MAX_CACHED_GROUNDS:
                del self._grounds[next(iter(self._grounds))]
            ground = self._grounds[holes] = Ground(self.tiles, dict(holes))
        return ground

    def has_footing(self, cell: int) -> bool:
        """Whether one can stand in this cell of the undug map."""
        return self.tiles[cell] == "H" or (self.tiles[cell] != "=" and self.tiles[cell + COLUMNS] in "=H")

    def is_trap(self, cell: int) -> bool:
        """Whether this is a brick whose hole, on its own, has no way out."""
        return self.tiles[cell] == "=" and cell < CELLS and self.ground(((cell, False),)).is_stuck(cell)


class Ground(Dict[int, Tuple[Move, ...]]):
    """Each cell's distinct moves, worked out on first use. The first is what NONE does."""

    def __init__(self, tiles: str, plugged_by_hole: dict[int, bool]) -> None:
        self._tiles = tiles
        self.holes = plugged_by_hole
        # Whoever is in one of these cells drops into a hole.
        self.brinks = {cell - COLUMNS for cell, plugged in plugged_by_hole.items() if not plugged}

    def __missing__(self, cell: int) -> tuple[Move, ...]:
        moves = self[cell] = self._moves(cell)
        return moves

    def is_stuck(self, cell: int) -> bool:
        moves = self[cell]
        return len(moves) == 1 and moves[0][1] == cell

    def _tile(self, cell: int) -> str:
        return "-" if cell in self.holes else self._tiles[cell]

    def _moves(self, cell: int) -> tuple[Move, ...]:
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

    def __init__(self, terrain: Terrain, items: tuple[Hole, ...] = ()) -> None:
        self._terrain = terrain
        self._changed: dict[tuple[Hole, ...], Holes] = {}
        self.items = items
        self.ground = terrain.ground(tuple([(hole[1], hole[3]) for hole in items]))
        self.next_closing = items[0][0] if items else NEVER

    def at(self, cell: int) -> Hole:
        return next(hole for hole in self.items if hole[1] == cell)

    def dug(self, cell: int, turn: int, diggers: int) -> Holes:
        return self._with((*self.items, (turn + HOLE_TURNS, cell, diggers, False)))

    def plugged(self, cell: int) -> Holes:
        return self._with(tuple([(*hole[:3], True) if hole[1] == cell else hole for hole in self.items]))

    def after(self, turn: int) -> Holes:
        """Without those that close in `turn`."""
        return self._with(tuple([hole for hole in self.items if hole[0] > turn]))

    def _with(self, items: tuple[Hole, ...]) -> Holes:
        holes = self._changed.get(items)
        if holes is None:
            holes = self._changed[items] = Holes(self._terrain, items)
        return holes
