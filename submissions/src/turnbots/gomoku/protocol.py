"""The judge's board, and whose turn it is."""

from battle_base import MAX_M, MAX_N

FREE = 0
TRAP = 3


def own_stone(step: int) -> int:
    """Stones lost in traps upset the counts, so only the step tells which side we are."""
    return 1 if step % 2 else 2


def free_cells(board: "list[list[int]]") -> "list[tuple[int, int]]":
    return [(x, y) for x in range(MAX_M) for y in range(MAX_N) if board[x][y] == FREE]
