"""One move of one player, for the simple bots."""

from __future__ import annotations

from turnbots.spe_ed.protocol import JUMP_EVERY_ROUNDS, MAX_SPEED, STEPS, Player, State

# Quarter turns to the right, and the change of speed.
_EFFECTS = {
    "change_nothing": (0, 0),
    "turn_left": (-1, 0),
    "turn_right": (1, 0),
    "speed_up": (0, 1),
    "slow_down": (0, -1),
}


def safe_moves(state: State, player: Player) -> dict[str, list[int]]:
    """The actions that hit neither the edge nor an old trail, each with the cells that it marks."""
    moves = {}
    for action, (turn, change) in _EFFECTS.items():
        speed = player.speed + change
        dx, dy = STEPS[(player.direction + turn) % 4]
        on_board = 0 <= player.x + dx * speed < state.width and 0 <= player.y + dy * speed < state.height
        if on_board and 1 <= speed <= MAX_SPEED:
            jumps = speed > 2 and state.round % JUMP_EVERY_ROUNDS == 0
            steps = (1, speed) if jumps else range(1, speed + 1)
            marked = [(player.y + dy * step) * state.width + player.x + dx * step for step in steps]
            if not any(state.cells[cell] for cell in marked):
                moves[action] = marked
    return moves
