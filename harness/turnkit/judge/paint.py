"""Terminal colours for boards. Commands strip them when the output is not a terminal."""

# Orange, sky blue, green, yellow, purple and blue, from the 256-colour table: apart for colour-blind eyes.
_SIDE_COLOURS = (214, 75, 36, 227, 175, 26)


def side_colour(text: str, side: int) -> str:
    return f"\x1b[38;5;{_SIDE_COLOURS[side % len(_SIDE_COLOURS)]}m{text}\x1b[39m"


def bold(text: str) -> str:
    return f"\x1b[1m{text}\x1b[22m"


def dim(text: str) -> str:
    return f"\x1b[2m{text}\x1b[22m"
