"""A program's output, read as the manager reads it: one stream of integers, white space and comments."""

from __future__ import annotations

import re

from turnkit.games.samurai.rules import BUDGET

HUGE_CODE = 2**31
"""Stands for a sign with no digits and for any value outside 32 bits: all are unknown codes."""

_GAP = rb"\s+|#[^\n]*\n"
# An integer is complete only once another byte follows it.
_CODE = rb"[+-]?0*+[1-9]\d*+(?=\D)|[+-](?=\D)"
_ZERO = rb"[+-]?0++(?=\D)"
_TOKEN = re.compile(rb"#[^\n]*|([+-]\d*|\d+)")
_UNFINISHED = re.compile(rb"(#)[^\n]*+\Z|([+-]?)(0?)0*+([1-9]?)\d*+\Z")


class _Scanner:
    """The framing of one reply. It looks at each byte once, in however many pieces the output arrives.

    Text that the manager can never get past ends the reply at once, with its first byte.
    """

    _PATTERN: re.Pattern[bytes]
    """Everything that may come before the reply's last integer, and then that integer as group 1."""

    _scanned_bytes = 0
    _unfinished = b""
    """A short equivalent of the comment or integer in which the scanned output stopped."""

    def __call__(self, output: bytearray, ended: bool) -> int:
        text = self._unfinished + output[self._scanned_bytes :]
        offset = len(output) - len(text)
        if ended:
            text += b"\n"
        found = self._PATTERN.match(text)
        assert found is not None
        end = found.end()
        if found[1] is None:
            if rest := _UNFINISHED.match(text, end):
                self._scanned_bytes, self._unfinished = len(output), b"".join(rest.groups(b""))
                return 0
            end += 1
        self._scanned_bytes, self._unfinished = 0, b""
        return min(offset + end, len(output))


class AcknowledgementFraming(_Scanner):
    _PATTERN = re.compile(rb"(?:%s)*+((?:%s|%s)\r?\n?)?" % (_GAP, _CODE, _ZERO))


class ActionsFraming(_Scanner):
    _PATTERN = re.compile(rb"(?:%s|%s)*+(%s\r?\n?)?" % (_GAP, _CODE, _ZERO))


def is_readable(reply: bytes) -> bool:
    """Whether a framed reply ends in an integer, and not in a byte at which the manager would be stuck."""
    return reply.rstrip()[-1:].isdigit()


def first_integers(reply: bytes) -> list[int]:
    """The start of a readable reply. Every action costs something, so the rest can never matter."""
    values = []
    for token in _TOKEN.finditer(reply):
        if token[1]:
            values.append(_value(token[1]))
            if len(values) > BUDGET + 1:
                break
    return values


def _value(token: bytes) -> int:
    if len(token) < 10 and token.isdigit():
        return int(token)
    digits = token.lstrip(b"+-")
    magnitude = int(digits.lstrip(b"0")[:11] or b"0") if digits else HUGE_CODE
    if magnitude >= HUGE_CODE:
        return HUGE_CODE
    return -magnitude if token.startswith(b"-") else magnitude
