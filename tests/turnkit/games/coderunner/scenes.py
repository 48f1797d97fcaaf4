"""Small positions for rule tests."""

from turnkit.games.coderunner import GAME

SHORT = {
    ".": "NONE",
    "L": "LEFT",
    "R": "RIGHT",
    "T": "TOP",
    "B": "BOTTOM",
    "<": "DIG_LEFT",
    ">": "DIG_RIGHT",
}


def setup_of(*halves, enemies=(), turns=700):
    """The bottom rows, from the left edge to the middle. Blue starts opposite `R`."""
    halves = [half.ljust(13, "=" if half.endswith("=") else ".") for half in halves]
    rows = [half + half[-2::-1].replace("R", "B") for half in halves]
    return {
        "map": "scene",
        "grid": ["." * 25] * (16 - len(rows)) + rows,
        "enemies": [list(enemy) for enemy in enemies],
        "turns": turns,
    }


class Scene:
    def __init__(self, *halves, **settings):
        self.referee = GAME.referee(setup_of(*halves, **settings))
        self.world = self.referee.world
        self.red, self.blue = self.world.runners
        self.enemies = self.world.enemies

    def play(self, red="", blue=""):
        """One letter of SHORT for each turn."""
        turns = max(len(red), len(blue))
        for letters in zip(red.ljust(turns, "."), blue.ljust(turns, "."), strict=True):
            self.referee.play(dict(enumerate(SHORT[letter] for letter in letters)))
        return self

    def wait_until(self, snapshot):
        return self.play("." * (snapshot - self.referee.turn))

    def track(self, actor, red):
        """Where `actor` is after each of red's commands."""
        return [self.play(letter) and actor.position for letter in red]

    def terrain(self, row, column):
        return self.world.rows[row][column]
