"""Checks that JSON data has the shape that its reader expects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

Kind = type | tuple[type, ...]
"""Matched exactly, so `true` is no whole number."""

NUMBER = (int, float)
JUDGES_NUMBER = (int, bool)
"""For a whole number that a judge gave us, which may have been the result of a comparison."""
SCORE = (*JUDGES_NUMBER, float)


class ShapeError(ValueError):
    def __init__(self, key: str, owner: str) -> None:
        super().__init__(f"{key!r}{f' of {owner}' if owner else ''} is missing or has the wrong type")
        self.key = key


def fields(data: Any, kinds: Mapping[str, Kind], owner: str = "") -> dict[str, Any]:
    """These keys of an object, in the order of `kinds`. A missing key is null, and others are ignored."""
    given = data if type(data) is dict else {}
    found = {}
    for key, kind in kinds.items():
        found[key] = value = given.get(key)
        if type(value) is not kind and not (isinstance(kind, tuple) and type(value) in kind):
            raise ShapeError(key, owner)
    return found


def field(data: Any, key: str, kind: Kind) -> Any:
    return fields(data, {key: kind})[key]
