"""The comment that the manager's log has for each turn, and what can be read back from one."""

from __future__ import annotations

import re

from turnkit.games.samurai.moves import SOME_ACTION, SOME_OCCUPATION, SOME_UNKNOWN_CODE, action_word
from turnkit.games.samurai.rules import HIDE, HOMES, MOVE, SHOW, Homes, Reason, Refusal, step

TIMED_OUT = "Timed out"
ALREADY_DISQUALIFIED = "Disqualified"

_INVALID = "Invalid action specified: "
_TEMPLATES = {
    Reason.RECOVERING: "Trying to act under recovery",
    Reason.OVER_BUDGET: "Action limit exceeded",
    Reason.OFF_FIELD: "Invalid move direction: {direction} from ({x},{y})",
    Reason.OTHERS_HOME: "Moving to home of another samurai: ({x},{y})",
    Reason.HIDDEN_OFF_TERRITORY: "Hidden move to non-territory from: ({x},{y}) to ({to_x},{to_y})",
    Reason.SQUARE_FILLED: "Moving to an already filled section: ({x},{y}) to ({to_x},{to_y})",
    Reason.OCCUPY_HIDDEN: "Hidden samurai tried occupation",
    Reason.ALREADY_HIDDEN: "Hidden samurai tries to hide itself further",
    Reason.HIDE_OFF_TERRITORY: "Trying to hide itself at non-territory: ",
    Reason.ALREADY_SHOWN: "Non-hidden samurai tries to appear",
    Reason.SHOW_UNDER_ANOTHER: "",
}
# The manager adds an unknown code to the address of its text, which is defined only this far.
_CLIPPING_CODES = range(SHOW + 1, len(_INVALID) + 1)
_WORDS_BY_COMMENT = {
    **{_INVALID[code:]: action_word(code) for code in _CLIPPING_CODES},
    _TEMPLATES[Reason.RECOVERING]: SOME_ACTION,
    _TEMPLATES[Reason.OVER_BUDGET]: SOME_ACTION,
    _TEMPLATES[Reason.OCCUPY_HIDDEN]: SOME_OCCUPATION,
    _TEMPLATES[Reason.ALREADY_HIDDEN]: action_word(HIDE),
    _TEMPLATES[Reason.HIDE_OFF_TERRITORY]: action_word(HIDE),
    _TEMPLATES[Reason.ALREADY_SHOWN]: action_word(SHOW),
}
_MOVE_REASONS = (Reason.OFF_FIELD, Reason.OTHERS_HOME, Reason.HIDDEN_OFF_TERRITORY, Reason.SQUARE_FILLED)


def comment_for(refusal: Refusal | None) -> str:
    if refusal is None:
        return ""
    code, reason, (x, y) = refusal
    if reason is Reason.UNKNOWN_CODE:
        return _INVALID[code:] if code in _CLIPPING_CODES else f"{_INVALID}{code}"
    if reason not in _MOVE_REASONS:
        return _TEMPLATES[reason]
    to_x, to_y = step((x, y), code)
    return _TEMPLATES[reason].format(direction=code - MOVE, x=x, y=y, to_x=to_x, to_y=to_y)


def refused_word(comment: str, homes: Homes = HOMES) -> str | None:
    """The refused action that a comment tells of. An unknown code can leave any text at all."""
    if not comment:
        return None
    if comment in _WORDS_BY_COMMENT:
        return _WORDS_BY_COMMENT[comment]
    if found := re.search(r"\(([0-9]{1,2}),([0-9]{1,2})\)", comment):
        square = int(found[1]), int(found[2])
        for reason in _MOVE_REASONS:
            # The comment on a home gives no direction, but no square has two homes beside it.
            for code in sorted(range(MOVE, HIDE), key=lambda code: step(square, code) not in homes):
                if comment_for(Refusal(code, reason, square)) == comment:
                    return action_word(code)
    return SOME_UNKNOWN_CODE
