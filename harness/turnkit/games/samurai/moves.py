"""Moves as records store them, such as `occupy-south move-north !hide`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from turnkit.games.samurai.rules import BUDGET, OCCUPY
from turnkit.judge.referee import RuleError

READY = "ready"
DISQUALIFIED = "disqualified"
WAIT = "wait"
REFUSED = "!"
"""Marks the action at which the rest of a reply was dropped."""

# The manager's log says why an action was refused, but not always which it was.
SOME_OCCUPATION = "occupy"
SOME_ACTION = "action"
SOME_UNKNOWN_CODE = "code"

_DIRECTIONS = ("south", "east", "north", "west")
_ACTIONS = (*(f"{kind}-{way}" for kind in ("occupy", "move") for way in _DIRECTIONS), "hide", "show")
_WORDS = dict(enumerate(_ACTIONS, start=1))
_CODES = {word: code for code, word in _WORDS.items()}
# An occupation is the costliest action, so it is over the budget whenever any action is.
_STAND_INS = {SOME_OCCUPATION: OCCUPY, SOME_ACTION: OCCUPY, SOME_UNKNOWN_CODE: -1}


def action_word(code: int) -> str:
    return _WORDS.get(code) or f"code({code})"


def write_move(done: Sequence[int], refused_word: str | None = None) -> str:
    words = [action_word(code) for code in done]
    if refused_word is not None:
        words.append(REFUSED + refused_word)
    return " ".join(words) or WAIT


def read_move(move: str) -> tuple[list[int], bool]:
    """The move's codes, and whether it says that the last was refused."""
    if move == WAIT:
        return [], False
    words = move.split(" ", BUDGET + 1)
    refused = [_refused_code(words.pop()[1:])] if words[-1].startswith(REFUSED) else []
    return [_code(word) for word in words] + refused, bool(refused)


def _refused_code(word: str) -> int:
    return _STAND_INS.get(word) or _code(word)


def _code(word: str) -> int:
    if word in _CODES:
        return _CODES[word]
    if found := re.fullmatch(r"code\((-?[0-9]{1,10})\)", word):
        return int(found[1])
    raise RuleError(f"{word[:40]!r} is not an action")
