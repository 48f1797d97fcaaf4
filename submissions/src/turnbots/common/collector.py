"""Keeps the garbage collector out of a turn. Not for Gomoku, whose judge bans `gc`."""

import gc


def stop_collecting() -> None:
    """Call once. A full collection can outlast a turn; reference counting still frees all but cycles."""
    gc.disable()
