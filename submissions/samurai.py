# Bundled by turnkit (format 1). Edit the original files, not this one.
# To trace a crash back: turnkit bundle THIS_FILE --locate TRACEBACK
# turnkit: "turnbots/samurai/greedy.py" lines 1-4
"""Makes the occupation that gains most this turn, or walks toward the nearest square worth taking.

It never hides, and gives no thought to being hit.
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


@__turnkit__.module("turnbots.samurai", package=True)
def __body__():
    # turnkit: "turnbots/samurai/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.samurai.actions")
def __body__():
    # turnkit: "turnbots/samurai/actions.py" lines 1,1,1-2,4-52
    """The action codes, and what the simple bots need to know to keep to legal ones."""
    global HIDDEN, Opening, Snapshot, BUDGET, OCCUPATIONS, STEPS
    global HIDE, SHOW, COSTS, SOUTH_SHAPES, shapes, Surroundings


    HIDDEN, Opening, Snapshot = __turnkit__.take("turnbots.samurai.protocol", "HIDDEN", "Opening", "Snapshot")

    BUDGET = 7
    # South, east, north, west.
    OCCUPATIONS = (1, 2, 3, 4)
    STEPS = {5: (0, 1), 6: (1, 0), 7: (0, -1), 8: (-1, 0)}
    HIDE = 9
    SHOW = 10
    COSTS = {1: 4, 2: 4, 3: 4, 4: 4, 5: 2, 6: 2, 7: 2, 8: 2, HIDE: 1, SHOW: 1}
    SOUTH_SHAPES = (
        [(0, 1), (0, 2), (0, 3), (0, 4)],
        [(0, 1), (0, 2), (1, 0), (1, 1), (2, 0)],
        [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, -1), (1, 0), (1, 1)],
    )


    def shapes(weapon):
        """By code: the offsets that an occupation strikes."""
        turned = {}
        shape = SOUTH_SHAPES[weapon]
        for code in OCCUPATIONS:
            turned[code] = shape
            shape = [(dy, -dx) for dx, dy in shape]
        return turned


    class Surroundings:
        """Where a samurai may go in one turn. All that it can reach is in view, so the fog hides no obstacle."""

        def __init__(self, opening, snapshot):
            self._opening, self._field = opening, snapshot.field
            others = [other for other in range(6) if other != opening.weapon]
            self._closed = [opening.homes[other] for other in others]
            self.filled = [snapshot.squares[other] for other in others if snapshot.statuses[other] != HIDDEN]

        def is_friendly(self, square):
            return self._field[square[1] * self._opening.width + square[0]] < 3

        def steps(self, square, hidden=False):
            """By code: where each legal move from `square` leads."""
            legal = {}
            for code, (dx, dy) in STEPS.items():
                x, y = target = square[0] + dx, square[1] + dy
                if 0 <= x < self._opening.width and 0 <= y < self._opening.height:
                    open_to_us = self.is_friendly(target) if hidden else target not in self.filled
                    if open_to_us and target not in self._closed:
                        legal[code] = target
            return legal


@__turnkit__.module("turnbots.samurai.protocol")
def __body__():
    # turnkit: "turnbots/samurai/protocol.py" lines 1-5,5,5,5-6,8-10,12,15-86
    """The SamurAI manager's messages, and the loop that answers them.

Squares are (x, y) from the north-west corner. Ids are relative: the reader's side is 0 to 2 and the enemy
3 to 5, each in the order spear, swords, battleaxe. The reader's own id is its weapon.
"""
    global sys, perf_counter, NOBODY, FOG, SHOWN, HIDDEN
    global DISQUALIFIED, UNSEEN, _DIGIT_VALUES, Opening, Snapshot, play
    global read_snapshots, _send, _pair


    import sys
    from time import perf_counter


    # On the field, besides an owner's id.
    NOBODY = 8
    FOG = 9
    # A samurai's status. An enemy out of view counts as hidden.
    SHOWN = 0
    HIDDEN = 1
    DISQUALIFIED = -1
    UNSEEN = (-1, -1)

    _DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


    class Opening:
        """What the manager says once. `standings` holds each (rank, score) by absolute id, 3 * side + weapon."""

        def __init__(self, lines):
            numbers = map(int, next(lines).split())
            self.turns, self.side, self.weapon, self.width, self.height, self.recovery_turns = numbers
            self.homes = [_pair(next(lines).split()) for _ in range(6)]
            self.standings = [_pair(next(lines).split()) for _ in range(6)]


    class Snapshot:
        """The view before a turn. `arrived_s` is `perf_counter()` when the turn's number had been read.

    `squares` and `statuses` are by id. `field[y * width + x]` is an owner's id, NOBODY or FOG.
    """

        def __init__(self, turn, lines, height):
            self.arrived_s = perf_counter()
            self.turn = turn
            self.recovery = int(next(lines))
            states = [next(lines).split() for _ in range(6)]
            self.squares = [_pair(fields) for fields in states]
            self.statuses = [int(fields[2]) for fields in states]
            self.field = b"".join([next(lines) for _ in range(height)]).translate(_DIGIT_VALUES, b" \r\n")


    def play(start):
        """Play one game on the standard streams. `start` returns the function that chooses each turn's codes.

    `start` runs before the acknowledgement, so it has most of five seconds. The chooser is also called
    while the samurai recovers, when the manager ignores its codes.
    """
        lines = (line for line in sys.stdin.buffer if not line.startswith(b"#") and not line.isspace())
        try:
            opening = Opening(lines)
        except StopIteration:
            return
        choose = start(opening)
        _send(())
        for snapshot in read_snapshots(lines, opening):
            _send(choose(snapshot))


    def read_snapshots(lines, opening):
        """Stops at the closing -1 or at the end of input. `lines` has no comments."""
        try:
            while (turn := int(next(lines))) >= 0:
                yield Snapshot(turn, lines, opening.height)
        except StopIteration:
            return


    def _send(codes):
        sys.stdout.write("".join([f"{code} " for code in codes]) + "0\n")
        sys.stdout.flush()


    def _pair(fields):
        return int(fields[0]), int(fields[1])


# turnkit: "turnbots/samurai/greedy.py" lines 8-65
import random

Surroundings, shapes = __turnkit__.take("turnbots.samurai.actions", "Surroundings", "shapes")
Opening, Snapshot, play = __turnkit__.take("turnbots.samurai.protocol", "Opening", "Snapshot", "play")

# By the field's value: the change in our lead. A square in the fog is taken to be free.
SQUARE_GAINS = (0, 0, 0, 2, 2, 2, 0, 0, 1, 1)
# An injured enemy loses about three turns, and then has to walk back.
INJURY_GAIN = 20


class GreedyBot:
    def __init__(self, opening):
        self._opening = opening
        self._shapes = shapes(opening.weapon)
        squares = [(x, y) for y in range(opening.height) for x in range(opening.width)]
        self._indices = {square: index for index, square in enumerate(squares) if square not in opening.homes}

    def __call__(self, snapshot):
        if snapshot.recovery:
            return []
        around = Surroundings(self._opening, snapshot)
        here = snapshot.squares[self._opening.weapon]
        stands = [([], here), *(([code], square) for code, square in around.steps(here).items())]
        gain, _, codes = max(
            (self._gain(snapshot, square, shape), random.random(), [*approach, code])
            for approach, square in stands
            for code, shape in self._shapes.items()
        )
        return codes if gain else self._walk(snapshot, around, here)

    def _gain(self, snapshot, stand, shape):
        gain, enemies = 0, snapshot.squares[3:]
        for dx, dy in shape:
            square = stand[0] + dx, stand[1] + dy
            if square in self._indices:
                gain += SQUARE_GAINS[snapshot.field[self._indices[square]]] + INJURY_GAIN * (
                    square in enemies
                )
        return gain

    def _walk(self, snapshot, around, here):
        wanted = [square for square, index in self._indices.items() if SQUARE_GAINS[snapshot.field[index]]]
        goal = min(wanted, key=lambda square: _distance(here, square), default=here)
        codes = []
        while len(codes) < 3 and (steps := around.steps(here)):
            _, _, code = min((_distance(to, goal), random.random(), code) for code, to in steps.items())
            codes.append(code)
            here = steps[code]
        return codes


def _distance(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


if __name__ == "__main__":
    play(GreedyBot)
