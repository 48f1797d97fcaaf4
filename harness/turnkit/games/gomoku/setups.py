"""Set-ups: the traps, and the moves made before the bots take over."""

from __future__ import annotations

import random

from turnkit.games.gomoku.rules import FREE, MOST_STEPS, SIZE, Cell, Position
from turnkit.judge.game import HardSetup
from turnkit.judge.referee import RuleError, Setup

_CELLS = [(x, y) for x in range(SIZE) for y in range(SIZE)]
_USUAL_TRAPS = (10, 15)
_OPENING_REACH = 3  # the central 7 x 7
_CROWDED_STONES = 60
_NEARLY_FULL_FREE_CELLS = 12


def make_setup(traps: list[Cell], opening: list[Cell]) -> Setup:
    return {"traps": [list(cell) for cell in traps], "opening": [list(cell) for cell in opening]}


def starting_position(setup: Setup) -> Position:
    position = Position(_cells(setup, "traps"))
    for x, y in _cells(setup, "opening"):
        position.place(x, y)
    if position.over:
        raise RuleError("the set-up leaves nothing to play: the game is already over")
    return position


def _cells(setup: Setup, key: str) -> list[Cell]:
    cells = setup.get(key) if isinstance(setup, dict) else None
    if not (isinstance(cells, list) and len(cells) <= MOST_STEPS and all(map(_is_cell, cells))):
        raise RuleError(
            f"the set-up's {key!r} must be a list of up to {MOST_STEPS} [x, y] cells of the board"
        )
    return [(x, y) for x, y in cells]


def _is_cell(cell: object) -> bool:
    return isinstance(cell, list) and len(cell) == 2 and all(type(n) is int and 0 <= n < SIZE for n in cell)


def random_setup(seed: int, trap_count: int | None, opening_stones: int) -> Setup:
    chance = random.Random(f"gomoku:{seed}")
    traps = _random_traps(chance, trap_count)
    free = [cell for cell in _CELLS if cell not in traps]
    chance.shuffle(free)
    free.sort(key=lambda cell: max(_OPENING_REACH, abs(cell[0] - SIZE // 2), abs(cell[1] - SIZE // 2)))
    return make_setup(traps, free[:opening_stones])


def hard_setups(seed: int, trap_count: int | None) -> list[HardSetup]:
    chance = random.Random(f"gomoku:hard:{seed}")
    traps = _random_traps(chance, _USUAL_TRAPS[1] if trap_count is None else trap_count)
    crowded, nearly_full = Position(traps), Position(traps)
    _scatter(chance, crowded, _CROWDED_STONES)
    _scatter(chance, nearly_full, nearly_full.free_cells - _NEARLY_FULL_FREE_CELLS)
    setups = [
        HardSetup("a nearly full board", make_setup(traps, nearly_full.moves)),
        HardSetup("stones all over the board", make_setup(traps, crowded.moves)),
    ]
    if trap_count != 0:
        centre = (SIZE // 2, SIZE // 2)
        centred = traps if centre in traps else sorted([centre, *traps[1:]])
        setups.append(HardSetup("a trap on the centre", make_setup(centred, [])))
        setups.append(HardSetup("a stone lost in a trap", make_setup(traps, traps[:1])))
    return setups


def _random_traps(chance: random.Random, count: int | None) -> list[Cell]:
    return sorted(chance.sample(_CELLS, chance.randint(*_USUAL_TRAPS) if count is None else count))


def _scatter(chance: random.Random, position: Position, stones: int) -> None:
    """Add stones that cannot make a five, however many there are."""
    # Colouring cells by (x + 2y) mod 4 in pairs leaves no line of three in any direction.
    shift = chance.randrange(4)
    cells: tuple[list[Cell], list[Cell]] = ([], [])
    for x, y in chance.sample(_CELLS, len(_CELLS)):
        if position.board[x][y] == FREE:
            cells[(x + 2 * y + shift) % 4 // 2].append((x, y))
    while len(position.moves) < stones and cells[position.seat_to_move]:
        position.place(*cells[position.seat_to_move].pop())
