# Bundled by turnkit (format 1). Edit the original files, not this one.
# To trace a crash back: turnkit bundle THIS_FILE --locate TRACEBACK
# turnkit: "turnbots/gomoku/defensive.py" lines 1
"""The `defensive` opponent: a one-move pattern scorer that favours spoiling the rival's lines."""


def __turnkit__():
    """Stands in for the import system. It has globals of its own, clear of the bot's names."""
    import sys

    bodies = {}

    def module(name, package=False):
        """Register the next function as a module's body, to be run when it is first imported."""
        sys.modules.pop(name, None)
        return lambda body: bodies.update({name: (body, package)})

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
        body, package = bodies[name]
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
        if hasattr(source, "__path__"):
            for each in getattr(source, "__all__", ()) if "*" in wanted else wanted:
                if not hasattr(source, each) and name + "." + each in bodies:
                    load(name + "." + each)
        return source

    def member(source, name, each):
        try:
            return getattr(source, each)
        except AttributeError:
            if name + "." + each in sys.modules:
                return sys.modules[name + "." + each]
        raise ImportError("cannot import name %r from %r" % (each, name), name=name)

    def take(name, *wanted):
        """from name import wanted"""
        source = prepare(name, wanted)
        if len(wanted) == 1:
            return member(source, name, wanted[0])
        return [member(source, name, each) for each in wanted]

    kit = type("Kit", (), {"__module__": "turnkit"})()
    vars(kit).update(locals())
    return kit


__turnkit__ = type(__turnkit__)(__turnkit__.__code__, {"__builtins__": __builtins__})()


@__turnkit__.module("turnbots", package=True)
def __body__():
    # turnkit: "turnbots/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.gomoku", package=True)
def __body__():
    # turnkit: "turnbots/gomoku/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.gomoku.protocol")
def __body__():
    # turnkit: "turnbots/gomoku/protocol.py" lines 1,1-15
    """The judge's board, and whose turn it is."""
    global MAX_M, MAX_N, FREE, TRAP, own_stone, free_cells

    from battle_base import MAX_M, MAX_N

    FREE = 0
    TRAP = 3


    def own_stone(step):
        """Stones lost in traps upset the counts, so only the step tells which side we are."""
        return 1 if step % 2 else 2


    def free_cells(board):
        return [(x, y) for x in range(MAX_M) for y in range(MAX_N) if board[x][y] == FREE]


@__turnkit__.module("turnbots.gomoku.scorer")
def __body__():
    # turnkit: "turnbots/gomoku/scorer.py" lines 1,1,1-32
    """Scores each free cell by the stretches of five through it that one side could still fill."""
    global random, MAX_M, MAX_N, FREE, TRAP, free_cells
    global WORTH, OWN_FIVE, RIVAL_FIVE, best_cell

    import random

    from battle_base import MAX_M, MAX_N
    FREE, TRAP, free_cells = __turnkit__.take("turnbots.gomoku.protocol", "FREE", "TRAP", "free_cells")

    # The worth of a stretch, by the stones already in it. Each outweighs several of the one before.
    WORTH = (1, 8, 64, 1000)
    OWN_FIVE = 10**9
    RIVAL_FIVE = 10**7


    def best_cell(board, own, attack, defence):
        """`attack` and `defence` weigh our lines and the rival's. A five is made, or else blocked, regardless."""
        own_worth = [attack * worth for worth in WORTH] + [OWN_FIVE]
        rival_worth = [defence * worth for worth in WORTH] + [RIVAL_FIVE]
        cells = [value for row in board for value in row]
        merit = [0] * len(cells)
        for dx, dy in ((0, 1), (1, 0), (1, 1), (1, -1)):
            stride = dx * MAX_N + dy
            for x in range(MAX_M - 4 * dx):
                for y in range(max(0, -4 * dy), MAX_N - max(0, 4 * dy)):
                    start = x * MAX_N + y
                    stretch = cells[start : start + 5 * stride : stride]
                    if TRAP in stretch or FREE not in stretch:
                        continue
                    ours, theirs = stretch.count(own), stretch.count(3 - own)
                    worth = (0 if theirs else own_worth[ours]) + (0 if ours else rival_worth[theirs])
                    for index in range(start, start + 5 * stride, stride):
                        merit[index] += worth
        return max(free_cells(board), key=lambda cell: merit[cell[0] * MAX_N + cell[1]] + random.random())


# turnkit: "turnbots/gomoku/defensive.py" lines 3-12
from battle_base import read_ckbd, save_decision
own_stone = __turnkit__.take("turnbots.gomoku.protocol", "own_stone")
best_cell = __turnkit__.take("turnbots.gomoku.scorer", "best_cell")

ATTACK = 2
DEFENCE = 3


def play_games(step, rival_x, rival_y):
    save_decision(*best_cell(read_ckbd(step - 1), own_stone(step), ATTACK, DEFENCE))
