# Bundled by turnkit (format 1). Edit the original files, not this one.
# To trace a crash back: turnkit bundle THIS_FILE --locate TRACEBACK
# turnkit: "turnbots/coderunner/greedy.py" lines 1-4
"""The `greedy` opponent: heads for the nearest gold, digs down to it, and digs under enemies that come close.

It keeps nothing between turns, and knows nothing of the enemies' programs or of when gold comes back.
"""


def __turnkit__():
    """Stands in for the import system. It has globals of its own, clear of the bot's names."""
    import sys

    bodies, packages = {}, set()

    def module(name, package=False):
        """Register the next function as a module's body, to be run when it is first imported."""
        sys.modules.pop(name, None)
        if package:
            packages.add(name)
        return lambda body: bodies.update({name: body})

    def load(name):
        found = sys.modules.get(name)
        return start(name) if found is None else found

    def start(name):
        parent, _, child = name.rpartition(".")
        owner = parent and load(parent)
        if sys.modules.get(name) is not None:
            return sys.modules[name]
        if name in sys.modules or name not in bodies:
            raise ModuleNotFoundError("No module named %r" % name, name=name)
        body, package = bodies[name], name in packages
        new = sys.modules[name] = type(sys)(name, body.__doc__)
        new.__package__, new.__builtins__, new.__turnkit__ = name if package else parent, __builtins__, kit
        if package:
            new.__path__ = []
        try:
            type(body)(body.__code__, vars(new))()
        except BaseException:
            sys.modules.pop(name, None)
            raise
        if parent:
            setattr(owner, child, sys.modules[name])
        return sys.modules[name]

    def prepare(name, wanted):
        """Load a module, and those of the wanted names that are its submodules."""
        source = load(name)
        if name in packages:
            for each in getattr(source, "__all__", ()) if "*" in wanted else wanted:
                if not hasattr(source, each) and name + "." + each in bodies:
                    load(name + "." + each)
                    load(name.partition(".")[0])  # As Python does: it retries a package that failed.
        return source

    def unfinished(name, each):
        """In a circular import, a submodule is not yet an attribute of its package."""
        if name + "." + each in sys.modules:
            return sys.modules[name + "." + each]
        raise ImportError("cannot import name %r from %r" % (each, name), name=name) from None

    def take(name, *wanted):
        """from name import wanted"""
        source, found = prepare(name, wanted) if name in packages else load(name), []
        for each in wanted:
            try:
                found.append(getattr(source, each))
            except AttributeError:
                found.append(unfinished(name, each))
        return found if len(found) > 1 else found[0]

    kit = type("Kit", (), {"__module__": "turnkit"})()
    vars(kit).update(locals())
    return kit


__turnkit__ = type(__turnkit__)(__turnkit__.__code__, {"__builtins__": __builtins__})()


@__turnkit__.module("turnbots", package=True)
def __body__():
    # turnkit: "turnbots/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.coderunner", package=True)
def __body__():
    # turnkit: "turnbots/coderunner/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.coderunner.protocol")
def __body__():
    # turnkit: "turnbots/coderunner/protocol.py" lines 1-4,4,4,4-5,7-9,11,14-97
    """The CodeRunner judge's messages, and the loop that answers them.

Positions are (row, column) from the top left. Whoever is dead is at `DEAD`.
"""
    global sys, perf_counter, ROWS, COLUMNS, DEAD, COMMANDS
    global Opening, Runner, Enemy, Snapshot, play, read_opening
    global read_snapshots, _grid, _position


    import sys
    from time import perf_counter


    ROWS = 16
    COLUMNS = 25
    DEAD = (-1, -1)
    COMMANDS = ("NONE", "LEFT", "RIGHT", "TOP", "BOTTOM", "DIG_LEFT", "DIG_RIGHT")


    class Opening:
        """What the judge says once. `enemies` holds each one's spawn position and patrol program."""

        def __init__(self, lines):
            self.turns = int(next(lines))
            self.grid = _grid(lines)
            self.my_spawn = _position(next(lines).split())
            self.opponent_spawn = _position(next(lines).split())
            listed = [next(lines).split() for _ in range(int(next(lines)))]
            self.enemies = [(_position(fields), "".join(fields[2:])) for fields in listed]


    class Runner:
        def __init__(self, fields):
            self.position = _position(fields)
            self.score = int(fields[2])
            self.dig_delay = int(fields[3])


    class Enemy:
        """`master` is 0 for the reader, 1 for the opponent and -1 for nobody."""

        def __init__(self, fields):
            self.position = _position(fields)
            self.master = int(fields[2])


    class Snapshot:
        """The state before a turn. `arrived_s` is `perf_counter()` when its first line had been read."""

        def __init__(self, turn, lines, enemy_count):
            self.arrived_s = perf_counter()
            self.turn = turn
            self.grid = _grid(lines)
            self.me = Runner(next(lines).split())
            self.opponent = Runner(next(lines).split())
            self.enemies = [Enemy(next(lines).split()) for _ in range(enemy_count)]


    def play(start):
        """Play one game on the standard streams. `start` returns the function that chooses each command.

    `start` runs before snapshot 0 is read, so its time comes out of the first turn's second.
    """
        lines = iter(sys.stdin.readline, "")
        opening = read_opening(lines)
        if opening is None:
            return
        choose = start(opening)
        for snapshot in read_snapshots(lines, opening):
            sys.stdout.write(choose(snapshot) + "\n")
            sys.stdout.flush()


    def read_opening(lines):
        """None if the input ends first."""
        try:
            return Opening(lines)
        except StopIteration:
            return None


    def read_snapshots(lines, opening):
        """Stops at the closing -1 or at the end of input: the judge may quit before it delivers the -1."""
        try:
            while (turn := int(next(lines))) >= 0:
                yield Snapshot(turn, lines, len(opening.enemies))
        except StopIteration:
            return


    def _grid(lines):
        return [next(lines).rstrip() for _ in range(ROWS)]


    def _position(fields):
        return int(fields[0]), int(fields[1])


# turnkit: "turnbots/coderunner/greedy.py" lines 8-10,10,10-107
import random

COLUMNS, DEAD, Snapshot, play = __turnkit__.take(
    "turnbots.coderunner.protocol", "COLUMNS", "DEAD", "Snapshot", "play"
)

# Cells index one string that has a wall all round, so that no move needs a bounds check.
WALL = "#"
DOWN = COLUMNS + 1
OPEN = ".*-"
SOLID = "=" + WALL
STEPS = (("LEFT", -1), ("RIGHT", 1), ("TOP", -DOWN), ("BOTTOM", DOWN))
DIGS = (("DIG_LEFT", -1), ("DIG_RIGHT", 1))
DIG_AND_DROP_TURNS = 4


class View:
    def __init__(self, snapshot):
        self.grid = WALL * DOWN + WALL.join(snapshot.grid) + WALL * (DOWN + 1)
        self.me = cell_of(snapshot.me.position)
        self.dig_delay = snapshot.me.dig_delay
        enemies = {cell_of(enemy.position) for enemy in snapshot.enemies if enemy.position != DEAD}
        self.plugged = {cell for cell in enemies if self.grid[cell] == "-"}
        self.hunters = enemies - self.plugged
        self.danger = enemies | {
            reached for cell in self.hunters for _, reached in self.moves(cell) if self.grid[reached] != "-"
        }

    def moves(self, cell):
        """Each command that leads somewhere, with the cell that it leads to."""
        grid, below = self.grid, cell + DOWN
        if grid[cell] in OPEN and grid[below] in OPEN and below not in self.plugged:
            return [("NONE", below)]
        return [
            (command, cell + step)
            for command, step in STEPS
            if grid[cell + step] not in SOLID and (step != -DOWN or grid[cell] == "H")
        ]

    def can_dig(self, cell, side):
        grid = self.grid
        has_footing = grid[cell] == "H" or grid[cell + DOWN] in "=H"
        return has_footing and grid[cell + side] in OPEN and grid[cell + side + DOWN] == "="

    def shortcuts(self, cell):
        """Each dig that opens a way down, with the cell under its hole."""
        return [
            ("NONE" if self.dig_delay else command, cell + side + 2 * DOWN)
            for command, side in DIGS
            if self.can_dig(cell, side) and self.grid[cell + side + 2 * DOWN] not in SOLID
        ]

    def is_safe(self, cell):
        return cell not in self.danger and not (self.grid[cell] == "-" and self.grid[cell + DOWN] in SOLID)


def cell_of(position):
    return (position[0] + 1) * DOWN + position[1]


def defend(view):
    for command, side in DIGS:
        if not view.dig_delay and view.me + 2 * side in view.hunters and view.can_dig(view.me, side):
            return command
    return None


def head_for_gold(view):
    """The first command of a shortest safe way to gold."""
    if "*" not in view.grid:
        return None
    seen = set()
    arrivals = {0: [("", view.me)]}  # by turns from now: the first command, and the cell that it leads to
    while arrivals:
        turns = min(arrivals)
        for first_command, cell in arrivals.pop(turns):
            if cell in seen or (turns and not view.is_safe(cell)):
                continue
            if view.grid[cell] == "*":
                return first_command
            seen.add(cell)
            after_dig = max(turns, view.dig_delay) + DIG_AND_DROP_TURNS
            for arrival, ways in ((turns + 1, view.moves(cell)), (after_dig, view.shortcuts(cell))):
                for command, reached in ways:
                    arrivals.setdefault(arrival, []).append((first_command or command, reached))
    return None


def keep_safe(view):
    commands = [command for command, cell in [*view.moves(view.me), ("NONE", view.me)] if view.is_safe(cell)]
    return random.choice(commands) if commands else "NONE"


def choose(snapshot):
    if snapshot.me.position == DEAD:
        return "NONE"
    view = View(snapshot)
    return defend(view) or head_for_gold(view) or keep_safe(view)


if __name__ == "__main__":
    play(lambda opening: choose)
