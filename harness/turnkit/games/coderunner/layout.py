"""A map, and the judge's conditions for accepting one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from turnkit.games.coderunner.grid import (
    BRICK,
    COLUMNS,
    DOWN,
    LETTER_STEPS,
    MIDDLE_COLUMN,
    ROWS,
    Position,
    cell_at,
    destination,
    grid_of,
    position_of,
)
from turnkit.judge.referee import RuleError

MOST_LISTED_ENEMIES = 100
LONGEST_PROGRAM = 5000

_WITHOUT_SPAWNS = str.maketrans("RB", "..")
_MIRRORED_LETTERS = str.maketrans("LR", "RL")


class MapError(RuleError):
    """`part` counts through the 16 rows and then the listed enemies, so that a reader can name the line."""

    def __init__(self, part: int, message: str) -> None:
        super().__init__(message)
        self.part = part


class Patrol(NamedTuple):
    """An enemy's spawn position and program."""

    row: int
    column: int
    program: str

    def mirrored(self) -> Patrol:
        return Patrol(self.row, COLUMNS - 1 - self.column, self.program.translate(_MIRRORED_LETTERS))


class Layout:
    """A valid map, from the rows (with R and B) and the half of the enemies that a map file lists."""

    def __init__(self, marked_rows: Sequence[str], listed: Sequence[Patrol]) -> None:
        for number, row in enumerate(marked_rows):
            check_row(number, row)
        self.marked_rows = list(marked_rows)
        self.listed = list(listed)
        self.rows = [row.translate(_WITHOUT_SPAWNS) for row in marked_rows]
        self.spawns = _find_spawns(marked_rows)
        """Red's, then blue's."""
        self.patrols = [*listed, *(patrol.mirrored() for patrol in reversed(listed))]
        """Every enemy, in red's order."""
        grid = grid_of(self.rows)
        for number, patrol in enumerate(listed):
            if problem := _spawn_problem(grid, patrol, self.spawns) or _program_problem(grid, patrol):
                raise MapError(
                    ROWS + number, f"the enemy at row {patrol.row}, column {patrol.column} {problem}"
                )

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Layout:
        """From a stored set-up, which may hold anything."""
        rows, enemies = data.get("grid"), data.get("enemies")
        if not (isinstance(rows, list) and [type(row) for row in rows] == [str] * ROWS):
            raise RuleError(f"the set-up's grid must be a list of {ROWS} strings")
        if not (isinstance(enemies, list) and len(enemies) <= MOST_LISTED_ENEMIES):
            raise RuleError(f"the set-up's enemies must be a list of at most {MOST_LISTED_ENEMIES}")
        if not all(
            isinstance(enemy, list) and list(map(type, enemy)) == [int, int, str] for enemy in enemies
        ):
            raise RuleError("each of the set-up's enemies must be [row, column, program]")
        return cls(rows, [Patrol(*enemy) for enemy in enemies])

    def to_data(self, name: str) -> dict[str, Any]:
        return {"map": name, "grid": self.marked_rows, "enemies": [list(patrol) for patrol in self.listed]}

    def to_text(self) -> str:
        """As a map file, which the official referee reads too."""
        enemies = [f"{row} {column} {program}" for row, column, program in self.listed]
        return "\n".join([*self.marked_rows, str(len(enemies)), *enemies, ""])


def check_row(number: int, row: str) -> None:
    if len(row) != COLUMNS:
        raise MapError(number, f"grid row {number} has {len(row)} characters, and needs {COLUMNS}")
    for column, character in enumerate(row):
        if character not in ".=H*RB":
            raise MapError(
                number, f"{character!r} at row {number}, column {column} is not one of . = H * R B"
            )
    plain = row.translate(_WITHOUT_SPAWNS)
    for column in range(MIDDLE_COLUMN):
        opposite = COLUMNS - 1 - column
        if plain[column] != plain[opposite]:
            raise MapError(
                number,
                f"grid row {number} is not symmetric: column {column} has {row[column]!r}, "
                f"but column {opposite} has {row[opposite]!r}",
            )


def _find_spawns(rows: Sequence[str]) -> tuple[Position, Position]:
    red, blue = _find_spawn(rows, "R"), _find_spawn(rows, "B")
    mirror = (red[0], COLUMNS - 1 - red[1])
    if blue != mirror:
        raise MapError(blue[0], f"B must mirror R, so it belongs at row {mirror[0]}, column {mirror[1]}")
    return red, blue


def _find_spawn(rows: Sequence[str], mark: str) -> Position:
    found = [(row, column) for row in range(ROWS) for column in range(COLUMNS) if rows[row][column] == mark]
    if not found:
        raise MapError(0, f"the grid has no {mark}: it needs one R and one B, where the runners start")
    if len(found) > 1:
        raise MapError(
            found[1][0], f"the grid has a second {mark}, at row {found[1][0]}, column {found[1][1]}"
        )
    return found[0]


def _spawn_problem(grid: bytearray, patrol: Patrol, runner_spawns: Sequence[Position]) -> str | None:
    row, column, _ = patrol
    if not (0 <= row < ROWS and 0 <= column < COLUMNS):
        return f"is outside the grid (rows 0 to {ROWS - 1}, columns 0 to {COLUMNS - 1})"
    if column == MIDDLE_COLUMN:
        return "starts in the middle column, which the judge refuses"
    if grid[cell_at(row, column)] == BRICK:
        return "starts inside brick"
    if (row, column) in runner_spawns:
        return "starts where a runner does"
    return None


def _program_problem(grid: bytearray, patrol: Patrol) -> str | None:
    if not 0 < len(patrol.program) <= LONGEST_PROGRAM:
        return f"has a program of {len(patrol.program)} letters; it needs from 1 to {LONGEST_PROGRAM}"
    start = cell = cell_at(patrol.row, patrol.column)
    for count, letter in enumerate(patrol.program, 1):
        if letter not in LETTER_STEPS:
            return f"has {letter!r} as letter {count} of its program; only L, R, T and B are allowed"
        reached = destination(grid, cell, LETTER_STEPS[letter])
        if reached != cell + LETTER_STEPS[letter]:
            cause = "it is falling, which is written B" if reached == cell + DOWN else "it cannot go that way"
            return f"cannot follow letter {count} of its program, {letter}: at {_place(cell)} {cause}"
        cell = reached
    return None if cell == start else f"ends its program at {_place(cell)}, not where it began"


def _place(cell: int) -> str:
    return "row {}, column {}".format(*position_of(cell))
