"""The spe_ed server's state message, read into a form that is quick to search."""

from __future__ import annotations

import json

ACTIONS = ("change_nothing", "turn_left", "turn_right", "speed_up", "slow_down")
DIRECTIONS = ("up", "right", "down", "left")  # clockwise, so a right turn adds 1
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
MAX_SPEED = 10
JUMP_EVERY_ROUNDS = 6
COLLISION = 7  # how `State.cells` holds the server's -1

_DIGIT_VALUES = bytes.maketrans(b"01234567", bytes(range(8)))


class Player:
    """A player who is out may stand off the board. `direction` is an index into DIRECTIONS and STEPS."""

    def __init__(self, number: int, x: int, y: int, direction: int, speed: int, active: bool) -> None:
        self.number = number
        self.x = x
        self.y = y
        self.direction = direction
        self.speed = speed
        self.active = active


class State:
    """One message. `cells[y * width + x]` is 0 (free), a player's number or COLLISION."""

    def __init__(self, message: bytes) -> None:
        # The cells are nearly all of the text, and as bytes they need no JSON parser.
        start = message.index(b"[", message.index(b'"cells"'))
        next_key = message.find(b'"', start)
        end = message.rindex(b"]", start, next_key if next_key > 0 else len(message)) + 1
        fields = json.loads(message[:start] + b"0" + message[end:])
        self.cells = message[start:end].replace(b"-1", b"7").translate(_DIGIT_VALUES, b"[], \t\r\n")
        self.width: int = fields["width"]
        self.height: int = fields["height"]
        self.running: bool = fields["running"]
        self.deadline: str = fields.get("deadline") or ""
        self.players = [
            Player(int(key), p["x"], p["y"], DIRECTIONS.index(p["direction"]), p["speed"], p["active"])
            for key, p in sorted(fields["players"].items())
        ]
        self.me = next(player for player in self.players if player.number == fields["you"])
        self.opponents = [player for player in self.players if player.active and player is not self.me]
        # The message holds none of these; `client.play` fills them in.
        self.round = 1  # the round in which the answer is played
        self.arrived_s = 0.0  # by `perf_counter`
        self.budget_ms = 0.0  # thinking time from `arrived_s`, with the safety margin already taken off


def answer(action: str) -> bytes:
    return b'{"action":"%b"}' % action.encode()
