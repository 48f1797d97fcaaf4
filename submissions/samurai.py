# Bundled by turnkit (format 1). Edit the original files, not this one.
# To trace a crash back: turnkit bundle THIS_FILE --locate TRACEBACK
# Contents:
#  line   103  turnbots/__init__.py
#  line   109  turnbots/common/__init__.py
#  line   115  turnbots/common/clock.py
#  line   153  turnbots/common/collector.py
#  line   167  turnbots/common/overlay.py
#  line   222  turnbots/samurai/__init__.py
#  line   228  turnbots/samurai/actions.py
#  line   286  turnbots/samurai/engine/__init__.py
#  line   292  turnbots/samurai/engine/beliefs.py
#  line   514  turnbots/samurai/engine/board.py
#  line   652  turnbots/samurai/engine/bot.py
#  line   765  turnbots/samurai/engine/evidence.py
#  line   869  turnbots/samurai/engine/features.py
#  line  1136  turnbots/samurai/engine/habits.py
#  line  1335  turnbots/samurai/engine/model.py
#  line  1401  turnbots/samurai/engine/outlook.py
#  line  1590  turnbots/samurai/engine/plans.py
#  line  1663  turnbots/samurai/engine/territory.py
#  line  1714  turnbots/samurai/engine/weights.py
#  line  1875  turnbots/samurai/protocol.py
#  line  1963  turnbots/samurai/engine/main.py
# turnkit: "turnbots/samurai/engine/main.py" lines 1
"""A SamurAI 3x3 entry for any weapon and side. It tracks hidden enemies, and scores plans against them."""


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


@__turnkit__.module("turnbots.common", package=True)
def __body__():
    # turnkit: "turnbots/common/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.common.clock")
def __body__():
    # turnkit: "turnbots/common/clock.py" lines 1,1-32
    """A bot's view of the turn clock."""
    global perf_counter, TURN_LIMIT_MS, OutOfTime, turn_limit_ms, Deadline

    from time import perf_counter

    # The harness sets this when a game is played at another limit (--time-ms). 0 means the judge's own.
    TURN_LIMIT_MS = 0


    class OutOfTime(Exception):
        """Unwinds a search when its deadline has passed."""


    def turn_limit_ms(judge_limit_ms):
        """The limit in force: the judge's, unless this game is played at another."""
        return TURN_LIMIT_MS or judge_limit_ms


    class Deadline:
        """A budget counted from `started_s`, a `perf_counter` reading best taken as the input arrives."""

        def __init__(self, started_s, budget_ms):
            self.at_s = started_s + budget_ms / 1000

        def left_ms(self):
            return (self.at_s - perf_counter()) * 1000

        def passed(self):
            return perf_counter() >= self.at_s

        def check(self):
            if perf_counter() >= self.at_s:
                raise OutOfTime


@__turnkit__.module("turnbots.common.collector")
def __body__():
    # turnkit: "turnbots/common/collector.py" lines 1,1-8
    """Keeps the garbage collector out of a turn. Not for Gomoku, whose judge bans `gc`."""
    global gc, stop_collecting

    import gc


    def stop_collecting():
        """Call once. A full collection can outlast a turn; reference counting still frees all but cycles."""
        gc.disable()


@__turnkit__.module("turnbots.common.overlay")
def __body__():
    # turnkit: "turnbots/common/overlay.py" lines 1-4,4,4-5,7-8,10-50
    """Debug lines that the replay viewer draws on the turn that printed them.

They go to standard error, which no judge reads as a move. Cells are (column, row) from the top left.
"""
    global sys, ENABLED, heat, path, cells, note
    global value, _exactly, _emit


    import sys

    # Off in uploads. Test it before computing anything that only an overlay needs.
    ENABLED = False


    def heat(label, values):
        """Shade cells, given as (column, row, value)."""
        if ENABLED:
            _emit("heat", label, [f"{column},{row},{_exactly(value)}" for column, row, value in values])


    def path(label, steps):
        """Join cells with a line."""
        if ENABLED:
            _emit("path", label, [f"{column},{row}" for column, row in steps])


    def cells(label, marked):
        """Outline cells."""
        if ENABLED:
            _emit("cells", label, [f"{column},{row}" for column, row in marked])


    def note(text):
        """Show one line of text beside the board."""
        if ENABLED:
            print("@overlay note", *text.split(), file=sys.stderr, flush=True)


    def value(label, number):
        """Chart a number over the game, such as the bot's own evaluation. Higher should be better."""
        if ENABLED:
            _emit("value", label, [_exactly(number)])


    def _exactly(number):
        return repr(float(number)) if number % 1 else str(int(number))


    def _emit(kind, label, items):
        print("@overlay", kind, "_".join(label.split()) or kind, " ".join(items), file=sys.stderr, flush=True)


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


@__turnkit__.module("turnbots.samurai.engine", package=True)
def __body__():
    # turnkit: "turnbots/samurai/engine/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.samurai.engine.beliefs")
def __body__():
    # turnkit: "turnbots/samurai/engine/beliefs.py" lines 1,1,1,1,1-2,4,7-9,9,9-12,12,12-212
    """Where each enemy may be, and how likely each place is: a Bayes filter that follows the turn order."""
    global Board, Evidence, EnemyTurn, Landscape, Spread, NO_STRIKE
    global Plan, Territory, DISQUALIFIED, FOG, HIDDEN, UNSEEN
    global Opening, Snapshot, LEAST_WEIGHT, FOG_COVER, NEVER, Belief
    global Beliefs, _Histories


    Board = __turnkit__.take("turnbots.samurai.engine.board", "Board")
    Evidence = __turnkit__.take("turnbots.samurai.engine.evidence", "Evidence")
    EnemyTurn, Landscape, Spread = __turnkit__.take(
        "turnbots.samurai.engine.habits", "EnemyTurn", "Landscape", "Spread"
    )
    NO_STRIKE, Plan = __turnkit__.take("turnbots.samurai.engine.plans", "NO_STRIKE", "Plan")
    Territory = __turnkit__.take("turnbots.samurai.engine.territory", "Territory")
    DISQUALIFIED, FOG, HIDDEN, UNSEEN, Opening, Snapshot = __turnkit__.take(
        "turnbots.samurai.protocol", "DISQUALIFIED", "FOG", "HIDDEN", "UNSEEN", "Opening", "Snapshot"
    )

    # A possible state keeps at least this weight, so that no run of surprises rounds it to nothing.
    LEAST_WEIGHT = 1e-9
    FOG_COVER = 0.3
    NEVER = 1 << 30


    class Belief:
        """One enemy. `spread` is for one that can act; `resting` is at home, by the turn when it can again.

    `support` is how likely the latest view was, given the belief before it.
    """

        def __init__(self, board, enemy):
            self.enemy, self.home = enemy, board.homes[enemy]
            self.spread = Spread(board.size)
            self.resting = {0: 1.0}
            self.support = 1.0

        def chance(self, square, hidden):
            if hidden:
                return self.spread.hidden[square]
            return self.spread.shown[square] + (sum(self.resting.values()) if square == self.home else 0.0)

        def squares(self):
            """The belief set, with each square's chance."""
            chances = [self.chance(at, False) + self.chance(at, True) for at in range(len(self.spread.shown))]
            return {square: chance for square, chance in enumerate(chances) if chance}

        def normalise(self):
            """False if nothing is left."""
            self.support = total = self.spread.total() + sum(self.resting.values())
            if not total:
                return False
            for weights in (self.spread.shown, self.spread.hidden):
                for square, weight in enumerate(weights):
                    if weight:
                        weights[square] = max(LEAST_WEIGHT, weight / total)
            self.resting = {
                ready: max(LEAST_WEIGHT, rest / total) for ready, rest in self.resting.items() if rest
            }
            return True


    class Beliefs:
        """Call `observe` with each snapshot, and then `acted` with the plan that was carried out.

    `contradictions` counts the times that a view fitted no history, which under the rules is never.
    """

        def __init__(self, board, opening, habits):
            self.board, self.habits, self._me = board, habits, opening.weapon
            self._recovery_turns = opening.recovery_turns
            self.territory = Territory(board)
            self.enemies = [Belief(board, enemy) for enemy in (3, 4, 5)]
            self.allies = [(ally, board.homes[ally], False) for ally in range(3)]
            self.contradictions = 0
            self._turn = -1

        def observe(self, snapshot):
            board = self.board
            evidence = Evidence(board, self._me, self.territory, snapshot)
            injured_at = snapshot.turn + snapshot.recovery - self._recovery_turns
            if snapshot.recovery and injured_at > self._turn:
                # Our counter dates the injury, which names the attacker.
                evidence.fresh[board.actor(injured_at)] |= 1 << self.allies[self._me][1]
            allies = [
                (at, board.square(snapshot.squares[at]), snapshot.statuses[at] == HIDDEN) for at in range(3)
            ]
            landscape = Landscape(board, self.habits, self.territory, evidence.enemy_cover(FOG_COVER))
            histories = [_Histories(board, belief, evidence) for belief in self.enemies]
            paint = [0.0] * board.size
            for turn in range(self._turn + 1, snapshot.turn):
                actor = board.actor(turn)
                if actor >= 3:
                    acts_again = any(board.actor(later) == actor for later in range(turn + 1, snapshot.turn))
                    likelihoods = evidence.strike_likelihoods(turn, self.habits["unveiled"])
                    enemy_turn = EnemyTurn(landscape, actor, self.allies)
                    histories[actor - 3].advance(turn, enemy_turn, likelihoods, acts_again, paint)
                else:
                    hits = evidence.mate_hits(turn, self.allies[actor][1], allies[actor][1])
                    for history in histories:
                        history.injure(hits, turn + self._recovery_turns)
                    if allies[actor][1] != board.homes[actor]:
                        self.allies[actor] = allies[actor]
            for belief, history in zip(self.enemies, histories):
                history.conclude()
                self._match_view(belief, snapshot)
                if not belief.normalise():
                    self.contradictions += 1
                    belief.spread.shown, belief.spread.hidden = [1.0] * board.size, [1.0] * board.size
                    self._match_view(belief, snapshot)
                    belief.normalise()
            self.territory.observe(snapshot.field, paint)
            self.allies, self._turn = allies, snapshot.turn

        def acted(self, plan):
            self.allies[self._me] = (self._me, plan.square, plan.hidden)
            if plan.strike != NO_STRIKE:
                struck = self.board.struck[self._me][plan.strike]
                self.territory.paint(self._me, struck)
                for belief in self.enemies:
                    injured = sum(belief.spread.take(square, 1.0) for square in struck)
                    if injured:
                        belief.resting[self._turn + self._recovery_turns] = injured

        def _match_view(self, belief, snapshot):
            spread, point, field = belief.spread, snapshot.squares[belief.enemy], snapshot.field
            if snapshot.statuses[belief.enemy] == DISQUALIFIED:
                belief.spread, belief.resting = Spread(self.board.size), {NEVER: 1.0}
            elif point != UNSEEN:
                square = self.board.square(point)
                belief.spread = Spread(self.board.size)
                belief.spread.shown[square] = spread.shown[square]
                if square != belief.home:
                    belief.resting = {}
            else:
                for square, owner in enumerate(field):
                    if owner != FOG:
                        spread.shown[square] = 0.0
                        if not 3 <= owner < 6:
                            spread.hidden[square] = 0.0
                if field[belief.home] != FOG:
                    belief.resting = {}


    class _Histories:
        """One enemy's belief on its way between two views.

    An enemy may act twice, so its weight is kept apart by the bitboard of fresh paint still to be explained.
    """

        def __init__(self, board, belief, evidence):
            self._board, self._belief, self._evidence = board, belief, evidence
            self._weapon = belief.enemy - 3
            fresh = evidence.fresh[belief.enemy]
            self._active = {fresh: belief.spread}
            self._resting = {fresh: belief.resting}
            self._explanations = {}

        def injure(self, hits, ready_turn):
            injured = 0.0
            for owed, spread in self._active.items():
                for square, chance in hits.items():
                    taken = spread.take(square, chance)
                    # Once injured, it explains no more paint.
                    injured += 0.0 if owed else taken
            if injured:
                self._resting.setdefault(0, {})[ready_turn] = injured

        def advance(
            self, turn, enemy_turn, likelihoods, acts_again, paint
        ):
            board = self._board
            for owed, resting in self._resting.items():
                for ready in [ready for ready in resting if ready <= turn]:
                    self._spread(self._active, owed).shown[self._belief.home] += resting.pop(ready)
            after = {}
            painted = [0.0] * board.size
            for owed, spread in self._active.items():
                if owed and not acts_again:
                    strikes = self._explaining(owed)
                    origins = {strike >> 2 for strike in strikes}
                    enemy_turn.set_out(spread, sorted(origins.union(*[board.neighbours[at] for at in origins])))
                    enemy_turn.strike(strikes, likelihoods, self._spread(after, 0), painted)
                    continue
                strikes = enemy_turn.set_out(spread, range(board.size))
                if not owed or self._explaining(owed):
                    enemy_turn.walk(self._spread(after, owed))
                for left, group in self._by_paint_left(strikes, owed).items():
                    if not left or self._explaining(left):
                        enemy_turn.strike(group, likelihoods, self._spread(after, left), painted)
            self._active = after
            total = sum(spread.total() for spread in after.values()) + sum(self._resting.get(0, {}).values())
            if total:
                for square, weight in enumerate(painted):
                    paint[square] += weight / total

        def conclude(self):
            self._belief.spread = self._spread(self._active, 0)
            self._belief.resting = self._resting.get(0, {})

        def _spread(self, spreads, owed):
            if owed not in spreads:
                spreads[owed] = Spread(self._board.size)
            return spreads[owed]

        def _explaining(self, owed):
            if owed not in self._explanations:
                self._explanations[owed] = self._evidence.strikes_covering(self._weapon, owed)
            return self._explanations[owed]

        def _by_paint_left(self, strikes, owed):
            if not owed:
                return {0: strikes}
            masks = self._board.strike_masks[self._weapon]
            groups = {}
            for strike in strikes:
                groups.setdefault(owed ^ (owed & masks[strike]), []).append(strike)
            return groups


@__turnkit__.module("turnbots.samurai.engine.board")
def __body__():
    # turnkit: "turnbots/samurai/engine/board.py" lines 1,1,1,1,1-2,4,7,7,7-130
    """The field's geometry and the turn order. A square is y * width + x, which is also its bit in a bitboard."""
    global OCCUPATIONS, STEPS, shapes, VISION, LONGEST_WALK, ORDER
    global OUT_OF_RANGE, TWO_TURNS, ONE_STEP, NO_STEP, ROW, _SPAN
    global _diamond, _distances, _ranges, DISTANCE, RANGE, mask_of
    global squares_of, Board


    OCCUPATIONS, STEPS, shapes = __turnkit__.take(
        "turnbots.samurai.actions", "OCCUPATIONS", "STEPS", "shapes"
    )

    VISION = 5
    LONGEST_WALK = 3
    # Absolute ids, by turn mod 12.
    ORDER = (0, 3, 4, 1, 2, 5, 3, 0, 1, 4, 5, 2)

    # What a weapon needs to hit a square.
    OUT_OF_RANGE, TWO_TURNS, ONE_STEP, NO_STEP = range(4)

    # Offsets are dy * ROW + dx, so `keys[to] - keys[start]` indexes a table of them, from its end if negative.
    ROW = 64
    _SPAN = range(1 - ROW // 2, ROW // 2)


    def _diamond(radius):
        span = range(-radius, radius + 1)
        return [(dx, dy) for dy in span for dx in span if abs(dx) + abs(dy) <= radius]


    def _distances():
        table = [0] * (ROW * ROW)
        for dy in _SPAN:
            for dx in _SPAN:
                table[dy * ROW + dx] = abs(dx) + abs(dy)
        return table


    def _ranges(weapon):
        table = [OUT_OF_RANGE] * (ROW * ROW)
        struck = {offset for shape in shapes(weapon).values() for offset in shape}
        for need, steps in ((TWO_TURNS, LONGEST_WALK + 1), (ONE_STEP, 1), (NO_STEP, 0)):
            for x, y in _diamond(steps):
                for dx, dy in struck:
                    table[(y + dy) * ROW + x + dx] = need
        return table


    DISTANCE = _distances()
    RANGE = [_ranges(weapon) for weapon in range(3)]


    def mask_of(squares):
        mask = 0
        for square in squares:
            mask |= 1 << square
        return mask


    def squares_of(mask):
        squares = []
        while mask:
            squares.append(mask.bit_length() - 1)
            mask ^= 1 << squares[-1]
        return squares


    class Board:
        """Tables by square. Ids are relative. A strike is 4 * origin + direction: an occupation made there."""

        def __init__(self, width, height, homes, side):
            self.width, self.height, self.size = width, height, width * height
            self.points = [(x, y) for y in range(height) for x in range(width)]
            self.keys = [y * ROW + x for x, y in self.points]
            self.homes = [self.square(home) for home in homes]
            self._actors = [(absolute + 3 * side) % 6 for absolute in ORDER]
            self.steps = [
                [(code, to) for code, step in STEPS.items() for to in self._shifted(point, [step])]
                for point in self.points
            ]
            self.neighbours = [[to for _, to in steps] for steps in self.steps]
            walk, sight = _diamond(LONGEST_WALK), _diamond(VISION)
            self.walks = [self._shifted(point, walk) for point in self.points]
            self.sights = [self._shifted(point, sight) for point in self.points]
            self.struck = [self._strikes(weapon) for weapon in range(3)]
            self.strike_masks = [[mask_of(squares) for squares in strikes] for strikes in self.struck]
            middle_x, middle_y = (width - 1) / 2, (height - 1) / 2
            self.remoteness = [(abs(x - middle_x) / width + abs(y - middle_y) / height) for x, y in self.points]
            # From -1 to 1, on the field as the first side sees it. The second side's is that one turned round.
            facing = 1 - 2 * side
            self.bearings = [(facing * (x / middle_x - 1), facing * (y / middle_y - 1)) for x, y in self.points]
            self.homeliness = [self._homeliness(square) for square in range(self.size)]

        def square(self, point):
            return point[1] * self.width + point[0]

        def distance(self, one, other):
            return DISTANCE[self.keys[one] - self.keys[other]]

        def actor(self, turn):
            return self._actors[turn % len(ORDER)]

        def blur(self, values, decay):
            """By square: the sum of every value times decay ** distance. That splits into rows and columns."""
            blurred = values[:]
            width, size = self.width, self.size
            lines = [(first, first + width, 1) for first in range(0, size, width)]
            lines += [(first, size + first, width) for first in range(width)]
            for first, end, stride in lines:
                carried = 0.0
                for square in range(first, end, stride):
                    blurred[square] = carried = blurred[square] + carried * decay
                for square in range(end - 2 * stride, first - 1, -stride):
                    blurred[square] = carried = blurred[square] * (1 - decay * decay) + carried * decay
            return blurred

        def _shifted(self, point, offsets):
            (x, y), width, height = point, self.width, self.height
            return [
                (y + dy) * width + x + dx for dx, dy in offsets if 0 <= x + dx < width and 0 <= y + dy < height
            ]

        def _strikes(self, weapon):
            turned, homes = shapes(weapon), set(self.homes)
            return [
                [square for square in self._shifted(point, turned[code]) if square not in homes]
                for point in self.points
                for code in OCCUPATIONS
            ]

        def _homeliness(self, square):
            """About 1 beside our homes, and -1 beside the enemy's."""
            distances = [self.distance(square, home) for home in self.homes]
            return (min(distances[3:]) - min(distances[:3])) / 10


@__turnkit__.module("turnbots.samurai.engine.bot")
def __body__():
    # turnkit: "turnbots/samurai/engine/bot.py" lines 1,1,1,1,1-2,4-105
    """One turn: update the beliefs, score every plan, and play the best."""
    global random, overlay, Deadline, turn_limit_ms, Beliefs, Board
    global EXPOSURES, Appraisal, Model, Outlook, Plan, legal_plans
    global Opening, Snapshot, JUDGE_LIMIT_MS, THINKING_SHARE, SHORTLIST, TIE_MARGIN
    global WEAPONS, Candidate, best_of, Bot


    import random

    overlay = __turnkit__.take("turnbots.common", "overlay")
    Deadline, turn_limit_ms = __turnkit__.take("turnbots.common.clock", "Deadline", "turn_limit_ms")
    Beliefs = __turnkit__.take("turnbots.samurai.engine.beliefs", "Beliefs")
    Board = __turnkit__.take("turnbots.samurai.engine.board", "Board")
    EXPOSURES, Appraisal = __turnkit__.take("turnbots.samurai.engine.features", "EXPOSURES", "Appraisal")
    Model = __turnkit__.take("turnbots.samurai.engine.model", "Model")
    Outlook = __turnkit__.take("turnbots.samurai.engine.outlook", "Outlook")
    Plan, legal_plans = __turnkit__.take("turnbots.samurai.engine.plans", "Plan", "legal_plans")
    Opening, Snapshot = __turnkit__.take("turnbots.samurai.protocol", "Opening", "Snapshot")

    JUDGE_LIMIT_MS = 100
    # A turn needs far less. On a machine that stalls, the best plan so far is played at this share of the limit.
    THINKING_SHARE = 0.65
    # The plans with the best rough scores get the network's correction.
    SHORTLIST = 24
    # Squares of lead. Plans closer than this are equal, and one is drawn by lot.
    TIE_MARGIN = 0.05
    WEAPONS = ("spear", "swords", "axe")


    class Candidate:
        __slots__ = ("inputs", "plan", "score")

        def __init__(self, plan, inputs, score):
            self.plan, self.inputs, self.score = plan, inputs, score


    def best_of(candidates):
        return max(candidates, key=lambda candidate: candidate.score + TIE_MARGIN * random.random())


    class Bot:
        def __init__(self, opening, model, board=None):
            self._opening, self._model, self._me = opening, model, opening.weapon
            self._board = board or Board(opening.width, opening.height, opening.homes, opening.side)
            self.beliefs = Beliefs(self._board, opening, model.habits)
            self.plans_scored = 0
            self._known = 1.0

        def __call__(self, snapshot):
            deadline = Deadline(snapshot.arrived_s, THINKING_SHARE * turn_limit_ms(JUDGE_LIMIT_MS))
            self.beliefs.observe(snapshot)
            if overlay.ENABLED:
                self._draw_beliefs()
            if snapshot.recovery:
                self._known = 1.0
                return ()
            if deadline.passed():
                return ()
            outlook = Outlook(self.beliefs, self._me, snapshot.turn, self._opening.turns)
            appraisal = Appraisal(
                self.beliefs, outlook, self._me, snapshot.turn / self._opening.turns, self._known
            )
            plans = legal_plans(self._board, self._me, snapshot)
            chosen = best_of(self._shortlist(plans, appraisal, deadline))
            if overlay.ENABLED:
                self._draw_choice(chosen, outlook)
            self._known = appraisal.known_after(chosen.plan)
            self.beliefs.acted(chosen.plan)
            return chosen.plan.codes

        def _shortlist(self, plans, appraisal, deadline):
            model, stake = self._model, appraisal.context[0]
            candidates = []
            for plan in plans:
                inputs = appraisal.describe(plan)
                inputs.append(stake * model.risk(inputs))
                candidates.append(Candidate(plan, inputs, model.rough_score(inputs)))
                if deadline.passed():
                    break
            self.plans_scored += len(candidates)
            shortlist = sorted(candidates, key=lambda candidate: -candidate.score)[:SHORTLIST]
            biases = model.biases(appraisal.context)
            for corrected, candidate in enumerate(shortlist, 1):
                candidate.score += model.correction(candidate.inputs, biases)
                if deadline.passed():
                    return shortlist[:corrected]
            return shortlist

        def _draw_beliefs(self):
            points, expected = self._board.points, [0.0] * self._board.size
            for name, belief in zip(WEAPONS, self.beliefs.enemies):
                chances = belief.squares()
                for square, chance in chances.items():
                    expected[square] += chance
                best = max(chances, key=chances.__getitem__)
                overlay.note(f"enemy {name}: {chances[best]:.0%} on {points[best]}, in a set of {len(chances)}")
            overlay.heat("enemies", [(*points[at], count) for at, count in enumerate(expected) if count > 1e-3])

        def _draw_choice(self, chosen, outlook):
            shown = [1.0] + [0.0] * (len(EXPOSURES) - 1)
            squares = self._board.sights[self.beliefs.allies[self._me][1]]
            danger = {square: self._model.risk(shown + outlook.threats(square, [])) for square in squares}
            overlay.heat(
                "danger", [(*self._board.points[at], risk) for at, risk in danger.items() if risk > 0.01]
            )
            overlay.note(
                f"score {chosen.score:.1f}, chance of being injured {self._model.risk(chosen.inputs):.0%}"
            )


@__turnkit__.module("turnbots.samurai.engine.evidence")
def __body__():
    # turnkit: "turnbots/samurai/engine/evidence.py" lines 1,1,1-2,4-98
    """What two views, one after our last turn and one before this, say about the strikes made in between."""
    global Board, squares_of, Territory, FOG, NOBODY, Snapshot
    global REPAINTED, NO_STRIKE_WEIGHT, Evidence


    Board, squares_of = __turnkit__.take("turnbots.samurai.engine.board", "Board", "squares_of")
    Territory = __turnkit__.take("turnbots.samurai.engine.territory", "Territory")
    FOG, NOBODY, Snapshot = __turnkit__.take("turnbots.samurai.protocol", "FOG", "NOBODY", "Snapshot")

    # The likelihood that a square changed hands and came back to the same owner, all between two looks.
    REPAINTED = 0.03
    # A team-mate whose strike would not show most likely made none.
    NO_STRIKE_WEIGHT = 8.0


    class Evidence:
        """A likelihood is 0 only for what the rules forbid, so the truth is never ruled out.

    `fresh[id]` is a bitboard of the squares that this samurai certainly struck.
    """

        def __init__(self, board, me, before, snapshot):
            self._board, self._me, self._before, self._turn = board, me, before, snapshot.turn
            self._owners = list(snapshot.field)
            self.fresh = [0] * 6
            for square, owner in enumerate(self._owners):
                if owner < 6 and before.owners[square] != owner and before.owners[square] != FOG:
                    self.fresh[owner] |= 1 << square

        def strike_likelihoods(self, turn, unveiled):
            """By square: how well it looks now if the samurai of `turn` struck it.

        `unveiled` is the support given by that samurai's colour on a square that has come out of the fog.
        """
            board, before = self._board, self._before
            actor = board.actor(turn)
            could_repaint = [False] * FOG
            for later in range(turn + 1, self._turn):
                could_repaint[board.actor(later)] = True
            likelihoods = [1.0] * board.size
            for square, owner in enumerate(self._owners):
                if owner == actor:
                    if before.owners[square] == FOG:
                        likelihoods[square] = 1 + unveiled * (1 - before.theirs[square])
                elif owner != FOG:
                    if not could_repaint[owner]:
                        likelihoods[square] = 0.0
                    elif before.owners[square] == owner:
                        likelihoods[square] = REPAINTED
                    elif before.owners[square] == FOG:
                        likelihoods[square] = 0.3
            return likelihoods

        def enemy_cover(self, fog_cover):
            """By square: the chance that an enemy could hide there at some time between the views."""
            cover = self._before.theirs[:]
            for square, owner in enumerate(self._owners):
                if owner == FOG:
                    cover[square] += (1 - cover[square]) * fog_cover
                elif owner == NOBODY or owner == self._me:
                    cover[square] = 0.0
                else:
                    cover[square] = 1.0 if owner >= 3 else max(cover[square], REPAINTED)
            return cover

        def strikes_covering(self, weapon, wanted):
            """The strikes that take in the whole of the bitboard `wanted`, which is not empty."""
            board, squares = self._board, squares_of(wanted)
            struck, masks = board.struck[weapon], board.strike_masks[weapon]
            return [
                strike
                for origin in board.sights[squares[0]]
                for strike in range(4 * origin, 4 * origin + 4)
                if squares[-1] in struck[strike] and masks[strike] & wanted == wanted
            ]

        def mate_hits(self, turn, start, end):
            """By square: the chance that the team-mate of `turn`, seen on `start` and then `end`, struck it."""
            board = self._board
            mate = board.actor(turn)
            if end == board.homes[mate]:
                # It may have been injured since, wherever it stepped.
                origins = [start, *board.neighbours[start]]
            elif board.distance(start, end) <= 1:
                origins = sorted({start, end})
            else:
                return {}
            fresh, likelihoods = self.fresh[mate], self.strike_likelihoods(turn, 0.0)
            total = 0.0 if fresh else NO_STRIKE_WEIGHT
            hits = {}
            for strike in (4 * origin + direction for origin in origins for direction in range(4)):
                weight = float(board.strike_masks[mate][strike] & fresh == fresh)
                for square in board.struck[mate][strike]:
                    weight *= likelihoods[square]
                if weight:
                    total += weight
                    for square in board.struck[mate][strike]:
                        hits[square] = hits.get(square, 0.0) + weight
            return {square: weight / total for square, weight in hits.items()}


@__turnkit__.module("turnbots.samurai.engine.features")
def __body__():
    # turnkit: "turnbots/samurai/engine/features.py" lines 1,1,1,1,1-2,4-6,6,6-7,7,7-255
    """Describes each plan in numbers: what it takes and risks now, and what it leaves for our next turns."""
    global Beliefs, DISTANCE, NO_STEP, ONE_STEP, RANGE, THREATS
    global TURNS_LOST, Outlook, Prospect, NO_STRIKE, Plan, EXPOSURES
    global STRIKE_FEATURES, FUTURE_FEATURES, FEATURES, CONTEXT, NEAR_DECAY, FAR_DECAY
    global _NEAR, GAIN_UNIT, NEAR_UNIT, FAR_UNIT, VIEW_UNIT, Appraisal


    Beliefs = __turnkit__.take("turnbots.samurai.engine.beliefs", "Beliefs")
    DISTANCE, NO_STEP, ONE_STEP, RANGE = __turnkit__.take(
        "turnbots.samurai.engine.board", "DISTANCE", "NO_STEP", "ONE_STEP", "RANGE"
    )
    THREATS, TURNS_LOST, Outlook, Prospect = __turnkit__.take(
        "turnbots.samurai.engine.outlook", "THREATS", "TURNS_LOST", "Outlook", "Prospect"
    )
    NO_STRIKE, Plan = __turnkit__.take("turnbots.samurai.engine.plans", "NO_STRIKE", "Plan")

    # How much a plan gives away. The shares add up to 1.
    EXPOSURES = (
        "shown",
        "popped_up",  # Showed, struck and hid: the paint tells exactly where.
        "hid_at_origin",
        "slipped_away",  # Struck, stepped and hid.
        "vanished_near",  # Hid within a step of where the enemy knew us to be.
        "vanished_far",
        "lurking",
    )
    # Our twin is the enemy with our weapon. Between two of our turns it acts twice or not at all.
    STRIKE_FEATURES = (
        *("strikes", "gain", "late_gain", "from_enemy", "from_mates", "remote_gain", "homely_gain"),
        *("doomed_gain", "contested_gain", "shared_gain", "injury", "twin_injury", "traces", "telltale"),
    )
    FUTURE_FEATURES = (
        *("next_gain", "next_gain_here", "next_quiet_gain", "next_injury", "near_riches", "far_riches"),
        *("prey_shown", "prey_hidden", "prey_close", "twin_prey", "next_threat", "twin_threat"),
        *("crowd", "ambush", "company", "remoteness", "homeliness", "view", "seen"),
        *("east", "south", "edge", "far_spoils", "hideouts", "on_cover", "cover", "walked"),
    )
    FEATURES = (*EXPOSURES, *THREATS, *STRIKE_FEATURES, *FUTURE_FEATURES)
    # The same for all the plans of a turn.
    CONTEXT = (
        *("stake", "spear", "swords", "axe", "progress", "lateness", "twin_idle", "was_hidden", "known"),
        *("lead", "enemies_resting"),
    )

    NEAR_DECAY, FAR_DECAY = 0.6, 0.85
    _NEAR = [NEAR_DECAY**distance for distance in range(64)]
    # Each brings its feature to about 1.
    GAIN_UNIT, NEAR_UNIT, FAR_UNIT, VIEW_UNIT = 8.0, 12.0, 30.0, 50.0


    class Appraisal:
        """One turn's plans. `known` is the chance that the enemy knows where we stand."""

        def __init__(self, beliefs, outlook, me, progress, known):
            self._board = board = beliefs.board
            self._outlook, self._me, self._known = outlook, me, known
            self._territory = territory = beliefs.territory
            _, self._start, self._was_hidden = beliefs.allies[me]
            self._struck, self._twin = board.struck[me], outlook.prospects[me]
            self._gains = gains = territory.gains(for_us=True)
            self._lateness = 0.85**outlook.turns_left
            mates = [square for ally, square, _ in beliefs.allies if ally != me]
            self._company = [
                0.75 ** board.distance(at, mates[0]) + 0.75 ** board.distance(at, mates[1])
                for at in range(board.size)
            ]
            self._watched = [False] * board.size
            for mate in mates:
                for square in board.sights[mate]:
                    self._watched[square] = True
            enemies = [0.0] * board.size
            for prospect in outlook.prospects:
                for square, chance in prospect.now:
                    enemies[square] += chance
            self._crowd = board.blur(enemies, 0.75)
            self._near_riches = board.blur(gains, NEAR_DECAY)
            unclaimed = [gain * max(0.0, 1 - 1.5 * self._company[square]) for square, gain in enumerate(gains)]
            self._far_riches = board.blur(unclaimed, FAR_DECAY)
            self._far_spoils = board.blur(territory.theirs, FAR_DECAY)
            self._strikes = {NO_STRIKE: [0.0] * len(STRIKE_FEATURES)}
            self._places = {}
            self._meetings = {}
            self._best_gains = {}
            self._outcomes = {}
            self.context = [
                min(1.0, outlook.turns_left / TURNS_LOST),
                *[float(me == weapon) for weapon in range(3)],
                progress,
                self._lateness,
                float(not self._twin.turns),
                float(self._was_hidden),
                known,
                (sum(territory.ours) - sum(territory.theirs)) / 60,
                sum(prospect.resting for prospect in outlook.prospects),
            ]

        def describe(self, plan):
            """In the order of FEATURES."""
            key = plan.strike * self._board.size + plan.square
            if key not in self._outcomes:
                struck = [] if plan.strike == NO_STRIKE else self._struck[plan.strike]
                self._outcomes[key] = self._outlook.threats(plan.square, struck), self._future(plan, struck)
            threats, future = self._outcomes[key]
            return self._exposure(plan) + threats + self._strike(plan.strike) + future

        def known_after(self, plan):
            _, popped_up, at_origin, slipped, near, far, _ = self._exposure(plan)
            if not plan.hidden:
                return max(self._outlook.seen(plan.square), 0.5 * self._strike(plan.strike)[-1])
            return popped_up + 0.8 * at_origin + 0.6 * slipped + 0.4 * near + 0.15 * far

        def _exposure(self, plan):
            exposure = [0.0] * len(EXPOSURES)
            if not plan.hidden:
                exposure[0] = 1.0
                return exposure
            telltale = self._strike(plan.strike)[-1]
            exposure[1 if self._was_hidden else 2 if plan.square == plan.strike >> 2 else 3] = telltale
            exposure[4 if self._board.distance(plan.square, self._start) <= 1 else 5] = (
                1 - telltale
            ) * self._known
            exposure[6] = (1 - telltale) * (1 - self._known)
            return exposure

        def _strike(self, strike):
            if strike in self._strikes:
                return self._strikes[strike]
            board, outlook, owners = self._board, self._outlook, self._territory.owners
            gain = from_enemy = from_mates = remote = homely = doomed = contested = shared = 0.0
            injury = twin_injury = traces = telltale = 0.0
            for square in self._struck[strike]:
                worth = self._gains[square] / GAIN_UNIT
                gain += worth
                remote += worth * board.remoteness[square]
                homely += worth * board.homeliness[square]
                doomed += worth * min(1.0, outlook.paint[square])
                contested += worth * self._crowd[square]
                shared += worth * self._company[square]
                from_enemy += self._territory.theirs[square] / 4
                if owners[square] != self._me:
                    from_mates += self._territory.ours[square] / 4
                    traces += outlook.seen(square) / 4
                    telltale = max(telltale, outlook.seen(square))
                for prospect in outlook.prospects:
                    injury += prospect.chances[square] * prospect.stake
                twin_injury += self._twin.chances[square] * self._twin.stake
            self._strikes[strike] = features = [
                *(1.0, gain, gain * self._lateness, from_enemy, from_mates, remote, homely),
                *(doomed, contested, shared, injury, twin_injury, traces, telltale),
            ]
            return features

        def _future(self, plan, struck):
            """The best that our next turn can do after this plan, and the promise of the place after that."""
            if not self._outlook.turns_left:
                return [0.0] * len(FUTURE_FEATURES)
            board, square = self._board, plan.square
            here = best = quiet = 0.0
            for origin in [square, *board.neighbours[square]]:
                gain = self._best_gain(origin, plan.strike, struck)
                if origin == square:
                    here = gain
                if gain > best:
                    best = gain
                gain *= 1 - 1.5 * self._crowd[origin]
                if gain > quiet:
                    quiet = gain
            near = self._near_riches[square]
            cover = 0.0
            for taken in struck:
                near -= self._gains[taken] * _NEAR[board.distance(taken, square)]
            for to in board.neighbours[square]:
                cover += 0.25 if to in struck else self._territory.ours[to] / 4
            lasting = self.context[0]
            features = [best, here, quiet, self._next_injury(square, struck), lasting * near / NEAR_UNIT]
            features.append(lasting * self._far_riches[square] / FAR_UNIT)
            features += self._prey(square, struck)
            features += self._place(square)
            on_cover = 1.0 if square in struck else self._territory.ours[square]
            return [*features, on_cover, cover, board.distance(square, self._start) / 3]

        def _best_gain(self, origin, earlier, taken):
            key = earlier * self._board.size + origin
            if key not in self._best_gains:
                best, gains = 0.0, self._gains
                for strike in range(4 * origin, 4 * origin + 4):
                    gain = 0.0
                    for square in self._struck[strike]:
                        if square not in taken:
                            gain += gains[square]
                    if gain > best:
                        best = gain
                self._best_gains[key] = best / GAIN_UNIT
            return self._best_gains[key]

        def _next_injury(self, square, taken):
            """When the enemy with our weapon has no turn before our next, it cannot get away from that strike."""
            twin, best = self._twin, 0.0
            if twin.turns or not twin.later:
                return 0.0
            for origin in [square, *self._board.neighbours[square]]:
                for strike in range(4 * origin, 4 * origin + 4):
                    chance = 0.0
                    for target in self._struck[strike]:
                        if twin.chances[target] and target not in taken:
                            chance += twin.chances[target]
                    best = max(best, chance)
            return best * twin.stake

        def _prey(self, square, struck):
            """Who is expected within our range at our next turn, and whose range we shall be in."""
            if square not in self._meetings:
                self._meetings[square] = [self._meeting(square, prospect) for prospect in self._outlook.prospects]
            spear, swords, axe = [
                prospect.stake * (1 - sum([prospect.chances[taken] for taken in struck]))
                for prospect in self._outlook.prospects
            ]
            return [spear * one + swords * two + axe * three for one, two, three in zip(*self._meetings[square])]

        def _meeting(self, square, prospect):
            keys, key = self._board.keys, self._board.keys[square]
            ours, theirs = RANGE[self._me], RANGE[prospect.weapon]
            shown_prey = hidden_prey = close = within_two_turns = threat = 0.0
            for stand, shown, hidden in prospect.later:
                offset = keys[stand] - key
                if theirs[offset] >= ONE_STEP:
                    threat += shown + hidden
                need = ours[offset]
                if need and stand != prospect.home:
                    within_two_turns += shown + hidden
                    if need >= ONE_STEP:
                        shown_prey += shown
                        hidden_prey += hidden
                        close += shown + hidden if need == NO_STEP else 0.0
            twin = within_two_turns if prospect is self._twin else 0.0
            if prospect.turns:
                return [shown_prey, hidden_prey, close, twin, threat, 0.0]
            return [0.0, 0.0, 0.0, 0.0, threat, twin]

        def _place(self, square):
            if square not in self._places:
                board, outlook = self._board, self._outlook
                ambush = view = 0.0
                for prospect in outlook.prospects:
                    ambush += prospect.resting * 0.8 ** DISTANCE[board.keys[square] - board.keys[prospect.home]]
                for visible in board.sights[square]:
                    view += 0.0 if self._watched[visible] else 1 / VIEW_UNIT
                east, south = board.bearings[square]
                self._places[square] = [
                    *(self._crowd[square], ambush, self._company[square], board.remoteness[square]),
                    *(
                        board.homeliness[square],
                        view,
                        outlook.seen(square),
                        east,
                        south,
                        max(abs(east), abs(south)),
                    ),
                    self.context[0] * self._far_spoils[square] / FAR_UNIT,
                    sum([self._territory.ours[near] for near in board.walks[square]]) / 25,
                ]
            return self._places[square]


@__turnkit__.module("turnbots.samurai.engine.habits")
def __body__():
    # turnkit: "turnbots/samurai/engine/habits.py" lines 1-5,5,5-6,8-9,11-12,12,12-192
    """How an enemy is expected to spend a turn.

The odds of a plan are a product: the appeal of each square struck, of the kind of plan, and of the place
where it ends. So a whole spread of positions moves on in a few sums per square, without listing the plans.
"""
    global exp, DISTANCE, ONE_STEP, RANGE, Board, Territory
    global Spread, Landscape, EnemyTurn


    from math import exp

    DISTANCE, ONE_STEP, RANGE, Board = __turnkit__.take(
        "turnbots.samurai.engine.board", "DISTANCE", "ONE_STEP", "RANGE", "Board"
    )
    Territory = __turnkit__.take("turnbots.samurai.engine.territory", "Territory")


    class Spread:
        """Weights by square, for a samurai that is shown there and for one that is hidden."""

        def __init__(self, size):
            self.shown = [0.0] * size
            self.hidden = [0.0] * size

        def total(self):
            return sum(self.shown) + sum(self.hidden)

        def take(self, square, share):
            """Removes that share of the square's weight, and returns the amount."""
            amount = (self.shown[square] + self.hidden[square]) * share
            self.shown[square] *= 1 - share
            self.hidden[square] *= 1 - share
            return amount


    class Landscape:
        """The field as the enemy values it. `cover` is each square's chance of being one that it can hide on."""

        def __init__(
            self, board, habits, territory, cover
        ):
            self.board, self.habits, self.cover = board, habits, cover[:]
            for home in board.homes:
                self.cover[home] = 0.0
            gains = territory.gains(for_us=False)
            per_gain, per_richness = habits["gain"], habits["richness"] / 16
            per_remoteness, per_homeliness = habits["remoteness"], habits["homeliness"]
            self.square_appeal = [exp(per_gain * gain) for gain in gains]
            self.place_appeal = [
                exp(per_remoteness * remoteness + per_homeliness * homeliness + per_richness * richness)
                for remoteness, homeliness, richness in zip(
                    board.remoteness, board.homeliness, board.blur(gains, 0.6)
                )
            ]


    class EnemyTurn:
        """One enemy's turn, given where our samurai stand, each as (id, square, hidden).

    `set_out` shares a spread among the kinds of plan. `walk` and `strike` then add their outcomes to others.
    """

        def __init__(self, landscape, enemy, targets):
            board, habits = landscape.board, landscape.habits
            self._board, self._struck = board, board.struck[enemy - 3]
            self._square_appeal = landscape.square_appeal[:]
            self._end_shown = landscape.place_appeal[:]
            hide = exp(habits["hide"])
            self._end_hidden = [hide * cover * self._end_shown[at] for at, cover in enumerate(landscape.cover)]
            for ally, square, hidden in targets:
                stance = "hidden" if hidden else "shown"
                self._square_appeal[square] *= exp(habits["hit_" + stance])
                brave, lurk = exp(habits["brave_" + stance]), exp(habits["lurk_" + stance])
                watched, stalk = exp(habits["watched_" + stance]), exp(habits["stalk_" + stance])
                for near in board.sights[square]:
                    offset = board.keys[near] - board.keys[square]
                    self._end_shown[near] *= watched
                    if RANGE[ally][offset] >= ONE_STEP:
                        self._end_shown[near] *= brave
                        self._end_hidden[near] *= lurk
                    if RANGE[enemy - 3][-offset] >= ONE_STEP:
                        self._end_hidden[near] *= stalk
            for other, home in enumerate(board.homes):
                if other != enemy:
                    self._end_shown[home] = 0.0
            self._walk_hidden = exp(habits["walk_hidden"])
            self._step_first, self._step_after = exp(habits["step_first"]), exp(habits["step_after"])
            self._pop_up, self._creep = exp(habits["pop_up"]), exp(habits["creep"])
            walk = habits[f"walk_with_{enemy - 3}"]
            self._walk_appeal = [exp(walk + habits[f"walk_{length}"]) for length in range(4)]
            self._strike_appeal = [0.0] * (4 * board.size)
            self._origin_appeal = [0.0] * board.size
            self._clear()

        def _clear(self):
            size = self._board.size
            # By origin: the weight that strikes there and stays, and that steps away afterwards.
            self._staying, self._leaving = Spread(size), Spread(size)
            self._walking = [0.0] * size

        def _appeal(self, origin):
            total = self._origin_appeal[origin]
            if not total:
                square_appeal = self._square_appeal
                for strike in range(4 * origin, 4 * origin + 4):
                    appeal = 1.0
                    for square in self._struck[strike]:
                        appeal *= square_appeal[square]
                    self._strike_appeal[strike] = appeal
                    total += appeal
                self._origin_appeal[origin] = total
            return total

        def set_out(self, spread, squares):
            """Takes the spread's weight on `squares`. Returns the strikes that it may make."""
            self._clear()
            board, keys = self._board, self._board.keys
            end_shown, end_hidden, walk_appeal = self._end_shown, self._end_hidden, self._walk_appeal
            staying, leaving, walking, walk_hidden = (
                self._staying,
                self._leaving,
                self._walking,
                self._walk_hidden,
            )
            step_first, step_after = self._step_first, self._step_after
            for square in squares:
                shown, hidden = spread.shown[square], spread.hidden[square]
                if not shown and not hidden:
                    continue
                here, key = self._appeal(square), keys[square]
                step_shown = step_hidden = walk = 0.0
                for to in board.neighbours[square]:
                    either_order = step_first * self._appeal(to) + step_after * here
                    step_shown += either_order * end_shown[to]
                    step_hidden += either_order * end_hidden[to]
                for to in board.walks[square]:
                    walk += walk_appeal[DISTANCE[keys[to] - key]] * (end_shown[to] + walk_hidden * end_hidden[to])
                stand = here * (end_shown[square] + end_hidden[square])
                # One that starts hidden pays 1 to show, and so cannot both step and hide around its strike.
                shown /= stand + step_shown + step_hidden + walk
                hidden /= stand * self._pop_up + step_shown + walk * self._creep
                standing = shown + hidden * self._pop_up
                staying.shown[square] += standing
                staying.hidden[square] += standing
                for to in board.neighbours[square]:
                    staying.shown[to] += step_first * (shown + hidden)
                    staying.hidden[to] += step_first * shown
                leaving.shown[square] = step_after * (shown + hidden)
                leaving.hidden[square] = step_after * shown
                walking[square] = shown + hidden * self._creep
            origins = [origin for origin, weight in enumerate(staying.shown) if weight]
            return [4 * origin + direction for origin in origins for direction in range(4)]

        def walk(self, into):
            board, keys, walk_appeal = self._board, self._board.keys, self._walk_appeal
            arriving = [0.0] * board.size
            for square, weight in enumerate(self._walking):
                if weight:
                    key = keys[square]
                    for to in board.walks[square]:
                        arriving[to] += weight * walk_appeal[DISTANCE[keys[to] - key]]
            for square, weight in enumerate(arriving):
                if weight:
                    into.shown[square] += weight * self._end_shown[square]
                    into.hidden[square] += weight * self._end_hidden[square] * self._walk_hidden

        def strike(self, strikes, likelihoods, into, paint):
            """Also adds to `paint`, for each square, the weight that strikes it."""
            board, end_shown, end_hidden = self._board, self._end_shown, self._end_hidden
            by_origin = {}
            for strike in strikes:
                weight = self._strike_appeal[strike]
                for square in self._struck[strike]:
                    weight *= likelihoods[square]
                if weight:
                    by_origin.setdefault(strike >> 2, []).append((strike, weight))
            for origin, weighted in by_origin.items():
                appeal = 0.0
                for _, weight in weighted:
                    appeal += weight
                shown = self._staying.shown[origin] * end_shown[origin]
                hidden = self._staying.hidden[origin] * end_hidden[origin]
                into.shown[origin] += appeal * shown
                into.hidden[origin] += appeal * hidden
                flow = shown + hidden
                for to in board.neighbours[origin]:
                    shown = self._leaving.shown[origin] * end_shown[to]
                    hidden = self._leaving.hidden[origin] * end_hidden[to]
                    into.shown[to] += appeal * shown
                    into.hidden[to] += appeal * hidden
                    flow += shown + hidden
                for strike, weight in weighted:
                    for square in self._struck[strike]:
                        paint[square] += weight * flow


@__turnkit__.module("turnbots.samurai.engine.model")
def __body__():
    # turnkit: "turnbots/samurai/engine/model.py" lines 1,1,1-2,4-6,8-61
    """Turns a plan's features into a score, in squares of lead."""
    global dist, mul, EXPOSURES, FEATURES, THREATS, INPUTS
    global _THREATS, Model, _dot


    from math import dist
    from operator import mul

    EXPOSURES, FEATURES = __turnkit__.take("turnbots.samurai.engine.features", "EXPOSURES", "FEATURES")
    THREATS = __turnkit__.take("turnbots.samurai.engine.outlook", "THREATS")

    INPUTS = (*FEATURES, "risk")
    _THREATS = slice(len(EXPOSURES), len(EXPOSURES) + len(THREATS))


    class Model:
        """The fitted weights, as in weights.py.

    `habits` are the enemy's, and `hazards` the chance of an injury per threat, by exposure. `linear` gives a
    rough score. Each of `units` corrects it: (output weight, bias, weights of CONTEXT, weights of INPUTS).
    """

        def __init__(self, weights):
            self.habits = weights["habits"]
            self._hazards = [weights["hazards"][exposure] for exposure in EXPOSURES]
            self._linear = [weights["linear"].get(name, 0.0) for name in INPUTS]
            self._outputs = [unit[0] for unit in weights["units"]]
            self._by_input = [tuple(unit[3]) for unit in weights["units"]]
            self._by_context = [
                (bias + _dot(row, row) / 2, by_context) for _, bias, by_context, row in weights["units"]
            ]

        def risk(self, features):
            """The chance of being injured before our next turn, from the exposures and threats."""
            threats = features[_THREATS]
            risk = sum(
                [share * _dot(hazards, threats) for share, hazards in zip(features, self._hazards) if share]
            )
            return min(1.0, max(0.0, risk))

        def rough_score(self, inputs):
            return _dot(self._linear, inputs)

        def biases(self, context):
            """What `correction` needs that is the same for all the plans of a turn."""
            return [bias + _dot(weights, context) for bias, weights in self._by_context]

        def correction(self, inputs, biases):
            # w.x is (w.w + x.x - dist(w, x) ** 2) / 2, and `dist` is one loop in C. The biases hold w.w / 2.
            point, half_square, total = tuple(inputs), _dot(inputs, inputs) / 2, 0.0
            for output, weights, bias in zip(self._outputs, self._by_input, biases):
                gap = dist(weights, point)
                level = bias + half_square - gap * gap / 2
                if level > 0:
                    total += level * output
            return total


    def _dot(weights, values):
        total = sum(map(mul, weights, values))
        return total


@__turnkit__.module("turnbots.samurai.engine.outlook")
def __body__():
    # turnkit: "turnbots/samurai/engine/outlook.py" lines 1,1,1,1,1-2,4,7,7,7-8,8,8-9,9,9-27,29,31-179
    """What the enemies may do before our next turn: whom they can hit, what they paint, where they end."""
    global FOG_COVER, Belief, Beliefs, DISTANCE, NO_STEP, ONE_STEP
    global RANGE, TWO_TURNS, VISION, EnemyTurn, Landscape, Spread
    global FOG, LEAST_CHANCE, FURTHEST, TURNS_LOST, THREATS, Prospect
    global Outlook


    FOG_COVER, Belief, Beliefs = __turnkit__.take(
        "turnbots.samurai.engine.beliefs", "FOG_COVER", "Belief", "Beliefs"
    )
    DISTANCE, NO_STEP, ONE_STEP, RANGE, TWO_TURNS, VISION = __turnkit__.take(
        "turnbots.samurai.engine.board", "DISTANCE", "NO_STEP", "ONE_STEP", "RANGE", "TWO_TURNS", "VISION"
    )
    EnemyTurn, Landscape, Spread = __turnkit__.take(
        "turnbots.samurai.engine.habits", "EnemyTurn", "Landscape", "Spread"
    )
    FOG = __turnkit__.take("turnbots.samurai.protocol", "FOG")

    # Places less likely than this, or further from us, are left out of the outlook. They stay in the beliefs.
    LEAST_CHANCE = 0.002
    FURTHEST = 11
    # An injury costs about this many turns: three at home, and one to walk back.
    TURNS_LOST = 4

    THREATS = (
        "threat",  # In range without a step.
        "threat_by_step",
        "double_seen",  # In range of two turns in a row, with us in view.
        "double_unseen",
        "stray_paint",  # The chance of a strike that is not aimed at us.
        # Parts of the first two.
        *("guarded", "avenged", "hidden_threat", "double_threat"),
    )

    # Those that need one turn, as (need, whether it has two, Ready), and those that need two: (square, chance).


    class Prospect:
        """One enemy up to our next turn.

    `now` lists (square, chance). `ready` lists where it can act from, as (square, chance, hidden, guarded,
    avenged): the last three are the parts of the chance that it is hidden, that a team-mate injures it first,
    and that one is in range after it. `later` is the forecast for our next turn, as (square, shown, hidden).
    `stake` is the share of a full injury's cost that the rest of the game leaves room for.
    """

        def __init__(self, belief, turns, stake):
            self.weapon, self.home, self.turns, self.stake = belief.enemy - 3, belief.home, turns, stake
            self.chances = [shown + hidden for shown, hidden in zip(belief.spread.shown, belief.spread.hidden)]
            self.resting = sum(belief.resting.values())
            self.now = [(square, chance) for square, chance in enumerate(self.chances) if chance > LEAST_CHANCE]
            self.ready = []
            self.later = []


    class Outlook:
        def __init__(self, beliefs, me, turn, game_turns):
            self._beliefs, self._me, self._turn = beliefs, me, turn
            self._board = board = beliefs.board
            ahead = [[] for _ in range(6)]
            for later in range(turn + 1, game_turns):
                ahead[board.actor(later)].append(later)
            self.turns_left = len(ahead[me])
            next_turn = ahead[me][0] if ahead[me] else game_turns
            self._mate_turns = {mate: ahead[mate][0] for mate in range(3) if mate != me and ahead[mate]}
            territory = beliefs.territory
            cover = [
                max(theirs, FOG_COVER if territory.owners[square] == FOG else 0.1)
                for square, theirs in enumerate(territory.theirs)
            ]
            self._landscape = Landscape(board, beliefs.habits, territory, cover)
            self.paint = [0.0] * board.size
            self.prospects = []
            for belief in beliefs.enemies:
                turns = [later for later in ahead[belief.enemy] if later < next_turn]
                prospect = Prospect(belief, turns, min(1.0, len(ahead[belief.enemy]) / TURNS_LOST))
                self._forecast(belief, prospect)
                self.prospects.append(prospect)
            self._seen = [-1.0] * board.size
            self._attackers = {}

        def seen(self, square):
            """The chance that the enemy has the square in view."""
            if self._seen[square] < 0:
                keys, key, unseen = self._board.keys, self._board.keys[square], 1.0
                for prospect in self.prospects:
                    watching = prospect.resting if DISTANCE[keys[prospect.home] - key] <= VISION else 0.0
                    for stand, chance in prospect.now:
                        if DISTANCE[keys[stand] - key] <= VISION:
                            watching += chance
                    unseen *= max(0.0, 1 - watching)
                self._seen[square] = 1 - unseen
            return self._seen[square]

        def threats(self, square, struck):
            """How many enemies, but for those `struck`, are expected to have `square` in range. See THREATS."""
            if square not in self._attackers:
                self._attackers[square] = self._in_range_of(square)
            attackers, far_attackers = self._attackers[square]
            direct = by_step = all_hidden = all_guarded = all_avenged = by_twin = 0.0
            double = sum([chance for stand, chance in far_attackers if stand not in struck])
            for need, twice, (stand, chance, hidden, guarded, avenged) in attackers:
                if stand in struck:
                    continue
                if need == NO_STEP:
                    direct += chance
                else:
                    by_step += chance
                all_hidden += hidden
                all_guarded += guarded
                all_avenged += avenged
                by_twin += chance * twice
            seen, stray_paint = double * self.seen(square), min(1.0, self.paint[square])
            return [
                direct,
                by_step,
                seen,
                double - seen,
                stray_paint,
                all_guarded,
                all_avenged,
                all_hidden,
                by_twin,
            ]

        def _in_range_of(self, square):
            keys, key = self._board.keys, self._board.keys[square]
            attackers, far_attackers = [], []
            for prospect in self.prospects if square != self._board.homes[self._me] else ():
                needs, twice = RANGE[prospect.weapon], len(prospect.turns) > 1
                for ready in prospect.ready:
                    need = needs[key - keys[ready[0]]]
                    if need >= ONE_STEP:
                        attackers.append((need, twice, ready))
                    elif twice and need == TWO_TURNS:
                        far_attackers.append(ready[:2])
            return attackers, far_attackers

        def _forecast(self, belief, prospect):
            board, allies = self._board, self._beliefs.allies
            here = allies[self._me][1]
            spread = Spread(board.size)
            spread.shown, spread.hidden = belief.spread.shown[:], belief.spread.hidden[:]
            resting = dict(belief.resting)
            # Our own place is still to be chosen, so the forecast leaves us out.
            mates = [ally for ally in allies if ally[0] != self._me]
            enemy_turn = EnemyTurn(self._landscape, belief.enemy, mates) if prospect.turns else None
            anything = [1.0] * board.size
            for turn in prospect.turns:
                assert enemy_turn is not None
                for ready in [ready for ready in resting if ready <= turn]:
                    spread.shown[belief.home] += resting.pop(ready)
                near = self._likely_near(spread, here)
                if turn == prospect.turns[0]:
                    prospect.ready = [self._ready(spread, square, turn) for square in near]
                strikes = enemy_turn.set_out(spread, near)
                spread = Spread(board.size)
                enemy_turn.walk(spread)
                enemy_turn.strike(strikes, anything, spread, self.paint)
            prospect.later = [
                (square, spread.shown[square], spread.hidden[square])
                for square in self._likely_near(spread, here)
            ]

        def _likely_near(self, spread, here):
            return [
                square
                for square, shown in enumerate(spread.shown)
                if shown + spread.hidden[square] > LEAST_CHANCE and self._board.distance(square, here) <= FURTHEST
            ]

        def _ready(self, spread, square, enemy_turn):
            board, chance = self._board, spread.shown[square] + spread.hidden[square]
            guarded = avenged = 0.0
            for mate, turn in self._mate_turns.items():
                stand = self._beliefs.allies[mate][1]
                in_range = RANGE[mate][board.keys[square] - board.keys[stand]] >= ONE_STEP
                if in_range and stand != board.homes[mate] and square not in board.homes:
                    if turn < enemy_turn:
                        # The team-mate strikes there only if it, too, finds the square likely.
                        guarded = chance * min(1.0, 2 * chance)
                    else:
                        avenged = chance
            return square, chance, spread.hidden[square], guarded, avenged


@__turnkit__.module("turnbots.samurai.engine.plans")
def __body__():
    # turnkit: "turnbots/samurai/engine/plans.py" lines 1,1,1,1-2,4-5,5,5-64
    """Everything that a samurai can do in one turn."""
    global BUDGET, COSTS, HIDE, OCCUPATIONS, SHOW, STEPS
    global Board, mask_of, HIDDEN, UNSEEN, Snapshot, NO_STRIKE
    global _STRIKE_COST, _STEP_COST, Plan, legal_plans


    BUDGET, COSTS, HIDE, OCCUPATIONS, SHOW, STEPS = __turnkit__.take(
        "turnbots.samurai.actions", "BUDGET", "COSTS", "HIDE", "OCCUPATIONS", "SHOW", "STEPS"
    )
    Board, mask_of = __turnkit__.take("turnbots.samurai.engine.board", "Board", "mask_of")
    HIDDEN, UNSEEN, Snapshot = __turnkit__.take("turnbots.samurai.protocol", "HIDDEN", "UNSEEN", "Snapshot")

    NO_STRIKE = -1
    _STRIKE_COST = COSTS[OCCUPATIONS[0]]
    _STEP_COST = COSTS[min(STEPS)]


    class Plan:
        """The codes of a turn, and their outcome: where the samurai ends, and what it struck on the way."""

        __slots__ = ("codes", "hidden", "square", "strike")

        def __init__(self, codes, square, hidden, strike):
            self.codes, self.square, self.hidden, self.strike = codes, square, hidden, strike


    def legal_plans(board, me, snapshot):
        """A cheapest plan for each outcome, doing nothing first. All that a turn can touch is in view."""
        start = Plan((), board.square(snapshot.squares[me]), snapshot.statuses[me] == HIDDEN, NO_STRIKE)
        if snapshot.recovery:
            return [start]
        field, strike_masks = snapshot.field, board.strike_masks[me]
        friendly = mask_of(square for square in board.walks[start.square] if field[square] < 3)
        closed = mask_of(home for other, home in enumerate(board.homes) if other != me)
        shown = [
            other
            for other in range(6)
            if other != me and snapshot.statuses[other] != HIDDEN and snapshot.squares[other] != UNSEEN
        ]
        allies = mask_of(board.square(snapshot.squares[other]) for other in shown if other < 3)
        enemies = mask_of(board.square(snapshot.squares[other]) for other in shown if other >= 3)

        plans = {}
        by_cost = [[start], *([] for _ in range(BUDGET))]
        for cost, reached in enumerate(by_cost):
            for plan in reached:
                codes, square, hidden, strike = plan.codes, plan.square, plan.hidden, plan.strike
                if (
                    plans.setdefault((strike * board.size + square) * 2 + hidden, plan) is not plan
                    or cost == BUDGET
                ):
                    continue
                cover, filled = friendly, allies | enemies
                if strike != NO_STRIKE:
                    # A strike gives cover, and sends home whoever stood in it.
                    cover, filled = friendly | strike_masks[strike], allies | enemies & ~strike_masks[strike]
                if (~filled if hidden else cover) >> square & 1:
                    by_cost[cost + 1].append(Plan((*codes, SHOW if hidden else HIDE), square, not hidden, strike))
                if cost + _STEP_COST <= BUDGET:
                    passable = (cover if hidden else ~filled) & ~closed
                    for code, to in board.steps[square]:
                        if passable >> to & 1:
                            by_cost[cost + _STEP_COST].append(Plan((*codes, code), to, hidden, strike))
                if cost + _STRIKE_COST <= BUDGET and not hidden:
                    for direction, code in enumerate(OCCUPATIONS):
                        struck = Plan((*codes, code), square, False, 4 * square + direction)
                        by_cost[cost + _STRIKE_COST].append(struck)
        return list(plans.values())


@__turnkit__.module("turnbots.samurai.engine.territory")
def __body__():
    # turnkit: "turnbots/samurai/engine/territory.py" lines 1,1-2,4-46
    """Who owns each square: what is in view, and an estimate for the fog."""
    global Board, FOG, NOBODY, FOG_DRIFT, Territory


    Board = __turnkit__.take("turnbots.samurai.engine.board", "Board")
    FOG, NOBODY = __turnkit__.take("turnbots.samurai.protocol", "FOG", "NOBODY")

    # The chance that a square in the fog is taken between two of our turns, besides what the beliefs foresee.
    FOG_DRIFT = 0.01


    class Territory:
        """`owners` is as in a snapshot. `ours` and `theirs` are each square's chance of being that side's."""

        def __init__(self, board):
            self._board = board
            self.owners = [NOBODY] * board.size
            self.ours = [0.0] * board.size
            self.theirs = [0.0] * board.size

        def observe(self, field, enemy_paint):
            """`enemy_paint` is each square's chance of having been struck since the last look."""
            self.owners = list(field)
            ours, theirs = self.ours, self.theirs
            for square, owner in enumerate(self.owners):
                if owner == FOG:
                    taken = min(0.9, enemy_paint[square] + FOG_DRIFT)
                    ours[square] *= 1 - taken
                    theirs[square] += (1 - theirs[square]) * taken
                else:
                    ours[square] = 1.0 if owner < 3 else 0.0
                    theirs[square] = 1.0 if 3 <= owner < 6 else 0.0
            for home in self._board.homes:
                theirs[home] = 0.0

        def paint(self, me, squares):
            for square in squares:
                self.owners[square], self.ours[square], self.theirs[square] = me, 1.0, 0.0

        def gains(self, for_us):
            """By square: how far a side's lead grows if it takes the square."""
            held, opposed = (self.ours, self.theirs) if for_us else (self.theirs, self.ours)
            gains = [1 - held[square] + opposed[square] for square in range(self._board.size)]
            for home in self._board.homes:
                gains[home] = 0.0
            return gains


@__turnkit__.module("turnbots.samurai.engine.weights")
def __body__():
    # turnkit: "turnbots/samurai/engine/weights.py" lines 1,1-155
    """Written by tools/samurai/fit.py. model.py says what the weights mean."""
    global WEIGHTS

    # ruff: noqa: E501
    # fmt: off
    WEIGHTS = {
        "habits": {
            "gain": 0.567,
            "remoteness": -0.991,
            "homeliness": 0.873,
            "richness": 2.636,
            "hide": 1.008,
            "unveiled": 2.072,
            "hit_shown": 2.774,
            "brave_shown": -1.665,
            "lurk_shown": -1.915,
            "watched_shown": -0.324,
            "stalk_shown": 0.748,
            "hit_hidden": 0.011,
            "brave_hidden": -1.105,
            "lurk_hidden": -0.723,
            "watched_hidden": -0.319,
            "stalk_hidden": 0.05,
            "step_first": 0.069,
            "step_after": -0.022,
            "pop_up": -1.182,
            "creep": -0.226,
            "walk_hidden": 1.308,
            "walk_0": -0.14,
            "walk_1": -0.38,
            "walk_2": -0.1,
            "walk_3": 0.536,
            "walk_with_0": -1.192,
            "walk_with_1": 0.178,
            "walk_with_2": 1.38,
        },
        "hazards": {
            "shown": [0.897, 0.877, 0.546, 0.388, 0.092, -0.772, -0.402, 0.436, 0.226],
            "popped_up": [0.912, 1.175, 0.416, 0.153, 0.227, -0.403, -0.072, 0.576, -0.219],
            "hid_at_origin": [0.697, 0.813, 0.321, 0.205, 0.275, -0.274, 0.055, 0.667, -0.15],
            "slipped_away": [0.77, 0.297, 0.216, 0.046, 0.095, -0.323, -0.263, 0.341, 0.364],
            "vanished_near": [0.24, 0.088, 0.179, 0.053, 0.869, -0.15, 0.054, -0.049, 0.169],
            "vanished_far": [0.358, 0.071, -0.001, 0.022, 0.874, -0.072, -0.079, -0.018, -0.011],
            "lurking": [0.096, -0.031, 0.029, -0.011, 0.888, -0.044, -0.126, 0.087, -0.093],
        },
        "linear": {
            "shown": -0.43,
            "popped_up": -0.021,
            "hid_at_origin": -0.174,
            "slipped_away": 0.473,
            "vanished_near": 0.228,
            "vanished_far": 0.364,
            "lurking": -0.16,
            "threat": -0.07,
            "threat_by_step": -0.135,
            "double_seen": -0.339,
            "double_unseen": -0.596,
            "stray_paint": 0.262,
            "guarded": 0.295,
            "avenged": -0.18,
            "hidden_threat": 0.096,
            "double_threat": -1.361,
            "strikes": -0.321,
            "gain": 4.911,
            "late_gain": 2.998,
            "from_enemy": -1.386,
            "from_mates": 0.297,
            "remote_gain": -0.596,
            "homely_gain": 0.154,
            "doomed_gain": -9.889,
            "contested_gain": -0.103,
            "shared_gain": -0.818,
            "injury": 10.1,
            "twin_injury": -2.658,
            "traces": -0.005,
            "telltale": -0.349,
            "next_gain": 0.17,
            "next_gain_here": 0.686,
            "next_quiet_gain": 1.578,
            "next_injury": 4.34,
            "near_riches": -0.414,
            "far_riches": 1.326,
            "prey_shown": 3.673,
            "prey_hidden": 0.458,
            "prey_close": -0.077,
            "twin_prey": 0.818,
            "next_threat": 0.054,
            "twin_threat": -0.432,
            "crowd": 3.577,
            "ambush": 0.065,
            "company": -0.712,
            "remoteness": -0.919,
            "homeliness": 0.347,
            "view": 0.701,
            "seen": -0.346,
            "east": -0.161,
            "south": -0.297,
            "edge": 1.275,
            "far_spoils": 0.746,
            "hideouts": 0.987,
            "on_cover": -0.335,
            "cover": -0.51,
            "walked": 0.22,
            "risk": -13.966,
        },
        "units": [
            [0.529, 0.349, [0.215, 0.205, -0.28, 0.071, -0.301, -0.393, -0.06, -0.069, 0.084, 0.084, 0.019], [-0.181, 0.413, 0.121, 0.403, -0.016, -0.436, -0.215, -0.133, 0.168, -0.061, 0.017, -0.348, -0.53, 0.115, 0.729, 0.683, 0.007, -0.004, -0.084, 0.072, 0.562, 0.451, 0.074, -0.606, 0.188, -0.598, -0.51, 0.683, 0.069, 0.102, -0.851, -0.392, -0.522, -0.018, 0.105, 0.001, -0.213, 0.185, -0.599, 0.135, -0.016, 0.878, 0.03, -0.468, 0.375, 0.189, 0.057, 0.09, 0.052, 0.098, 0.174, 0.0, -0.114, 0.828, -0.24, -0.011, -0.258, 1.608]],
            [-0.437, 0.789, [-0.41, 0.051, 0.272, -0.452, -0.439, -0.704, 0.162, 0.17, -0.209, 0.203, -0.086], [0.127, 0.571, -0.803, 0.506, -0.179, -0.475, 0.152, 0.683, 0.459, -0.567, 0.011, 2.314, 1.988, -0.708, -0.13, 0.638, 0.019, -0.14, -0.632, -0.161, -0.848, 0.118, -0.085, -0.339, 0.132, 0.138, 0.275, -1.092, -0.096, -0.109, -0.01, 0.119, 0.184, 0.178, -0.434, -0.249, -0.922, 0.635, 0.049, 0.343, -0.178, 0.277, -0.194, 0.155, -0.775, 0.832, -0.198, 0.305, 0.227, -0.185, 0.026, 0.722, -0.565, 0.109, -0.145, -0.065, 0.076, -0.458]],
            [-0.351, 0.831, [-0.277, -0.012, 0.004, 0.037, 0.255, 0.159, 0.072, 0.227, -0.084, 0.029, 0.16], [-0.18, -0.131, 0.317, 0.424, -0.106, 0.391, 0.211, 0.006, 0.268, -0.265, -0.563, -0.046, 0.222, 1.474, 0.332, 0.482, -0.143, -0.183, -0.361, -0.067, -0.367, -0.353, -0.026, -0.343, -0.253, -0.006, -0.24, -0.199, 0.11, 0.107, 0.188, 0.011, -0.004, 0.813, -0.117, -0.231, -0.843, -0.535, -1.603, -0.746, -0.162, 0.302, -0.67, 0.401, 0.652, -0.547, 0.1, -0.218, -0.143, 0.114, 0.276, -0.118, 0.003, 0.589, 0.147, 0.116, 0.039, -1.729]],
            [-0.298, -0.341, [-0.015, 0.389, -0.124, -0.217, -0.395, -0.116, -0.073, 0.025, -0.011, 0.214, -0.09], [0.368, 0.712, -0.559, -0.085, -0.106, -0.653, -0.336, 1.108, -0.138, -0.475, 0.661, 0.261, 0.672, 1.172, -0.359, -0.786, -0.099, -0.047, 0.028, -0.177, 0.768, -0.369, -0.269, -0.045, -0.04, -0.056, 0.322, -0.124, 0.018, -0.04, 0.099, 0.054, 0.096, -0.705, 0.159, 0.077, 0.857, 0.604, 0.549, 0.197, 0.245, -0.43, 0.586, 0.364, -0.004, -0.107, -0.355, 0.035, 0.205, -0.011, -0.251, -0.106, -0.32, -0.233, 0.056, 0.103, 0.045, 0.133]],
            [0.304, 1.223, [0.857, 0.074, 0.179, -0.139, -0.634, -0.783, 0.244, -0.054, 0.234, 0.04, -0.193], [-0.404, 0.001, -0.085, 0.544, 0.181, 0.325, 0.23, 0.406, 0.373, 0.161, 0.313, -1.446, 0.631, 1.107, 0.052, 0.286, 0.002, -0.206, -0.544, -0.176, -0.188, -0.287, 0.091, -0.78, -0.115, -0.307, -0.686, 0.607, -0.087, 0.063, -0.279, -0.077, -0.487, -1.997, -0.159, -0.185, 0.738, 0.087, 0.117, 0.38, 0.343, -0.478, -0.079, -0.165, -0.082, 0.396, 0.08, -0.117, 0.124, -0.21, -0.033, -0.206, -0.434, -0.203, -0.013, -0.094, -0.054, 0.772]],
            [0.381, -1.637, [0.011, -0.119, 0.241, -0.114, -0.302, -0.145, 0.232, 0.218, 0.218, -0.174, 0.06], [0.414, 0.258, -0.228, -0.618, -0.416, 0.236, -0.801, -0.561, -0.215, -0.4, -0.797, -0.85, 1.284, 0.396, 0.025, 0.911, -0.038, 0.022, -0.666, 0.054, -0.369, 0.181, -0.223, -0.482, 0.014, 0.315, -0.635, 0.155, 0.091, 0.173, 0.19, 0.227, 0.144, 0.505, 0.193, 0.276, -1.287, 0.205, 0.278, 0.2, 0.106, 0.514, 0.197, -0.034, -0.076, 0.302, 0.059, 0.167, -0.246, 0.154, -0.137, 0.141, 0.048, -0.448, 0.16, -0.103, 0.572, 0.203]],
            [0.203, 0.075, [0.611, 0.011, 0.233, -0.124, 0.105, -0.19, -0.241, 0.105, -0.288, -0.112, -0.039], [-0.365, -0.592, 0.198, 0.346, -0.327, 0.342, 0.227, 0.976, -0.136, -0.534, 0.043, -0.01, -0.78, 0.415, 0.58, 0.097, -0.029, -0.109, 0.094, -0.082, -0.484, -0.103, 0.078, 0.727, 0.266, 0.038, 0.37, -0.188, 0.021, 0.064, -0.461, -0.309, -0.546, -1.326, 0.045, -0.152, 0.119, 0.448, -0.169, 0.337, 0.087, -0.376, 0.116, -0.01, 0.507, 0.246, 0.065, 0.015, 0.267, -0.088, 0.026, -0.188, 0.206, 0.371, -0.081, 0.117, -0.137, 0.704]],
            [-0.362, 1.578, [-0.907, -0.281, 0.342, -0.109, 0.003, 0.101, 0.35, 0.102, 0.158, -0.079, 0.164], [0.049, -0.478, -0.948, 0.634, 0.618, -0.158, -0.075, 0.367, 0.576, -0.0, -0.103, 1.129, 1.396, 1.234, 0.065, 0.17, 0.133, 0.121, -0.042, -0.007, -2.39, -0.023, -0.067, -0.014, 0.255, 0.348, -0.718, -0.742, 0.091, -0.077, -0.44, 0.051, -0.135, 0.238, -0.218, -0.078, -0.65, -0.267, 0.352, -0.282, 0.333, 0.269, -0.417, -0.134, -0.446, -0.496, -0.073, 0.11, -0.171, 0.187, 0.156, -0.421, -0.525, -0.234, 0.009, 0.149, -0.093, -0.11]],
            [0.399, -1.334, [0.926, -0.115, -0.162, 0.115, -0.032, -0.289, 0.142, -0.175, 0.224, 0.393, 0.01], [-0.202, 0.136, 0.199, 0.251, 0.167, 0.519, 0.303, 0.402, 0.091, -0.255, -0.91, -2.08, 0.335, 0.09, 0.219, -1.372, -0.12, 0.128, -0.591, 0.107, -0.103, 0.138, -0.184, -0.367, 0.077, 0.038, -0.309, 0.5, 0.268, 0.199, -0.433, -0.291, -0.282, -0.601, -0.252, -0.088, 0.884, 0.658, -0.153, -0.1, 0.466, 0.05, -0.087, 0.654, -0.224, 0.444, 0.089, 0.541, 0.497, 0.169, 0.142, -0.24, -0.082, 0.18, -0.197, 0.14, -0.077, 0.611]],
            [-0.487, 1.364, [-0.46, -0.203, 0.538, -0.45, 0.524, 0.713, -0.003, -0.221, -0.077, 0.206, -0.082], [0.073, -0.17, 0.01, -0.544, 0.484, -0.092, 0.08, -1.116, 0.769, 0.988, 0.126, 0.288, -1.123, -1.894, 0.39, -0.859, 0.115, 0.074, 0.242, 0.149, 0.388, 0.047, 0.037, 0.396, -0.065, 0.764, -0.306, -0.078, 0.3, -0.072, -0.055, -0.107, 0.283, 0.277, -0.313, -0.347, -0.857, 0.045, 0.278, 0.123, -0.177, -0.9, -0.847, 0.182, -0.219, -0.39, 0.145, 0.033, -0.195, -0.182, 0.393, -0.221, -0.311, 0.177, -0.344, -0.032, -0.037, 1.471]],
            [-0.384, 2.36, [-0.467, -0.139, 0.252, -0.141, 0.342, 0.292, -0.053, 0.148, -0.123, 0.169, 0.266], [0.011, -0.882, -0.463, 0.393, 0.044, 0.51, -0.236, -1.489, 0.196, -1.297, 0.376, -0.563, -0.425, -1.947, -0.855, -0.06, -0.088, -0.226, -0.015, -0.032, 0.212, -0.157, -0.13, -0.087, -0.374, 0.122, -0.527, -1.161, 0.211, 0.083, -0.304, -0.142, 0.015, -0.021, -0.018, -0.381, -0.154, -0.678, -1.178, -0.398, -0.054, 0.147, -0.653, 1.049, 0.531, -0.52, 0.055, -0.557, -0.142, -0.138, 0.03, -0.303, -0.127, 0.248, -0.093, -0.175, -0.193, -1.093]],
            [0.021, -0.846, [0.354, -0.212, 0.105, 0.167, 0.021, -0.241, -0.129, 0.143, -0.304, 0.131, 0.075], [0.077, -0.049, -0.236, 0.239, -0.31, -0.064, 0.015, -0.159, 0.092, 0.317, -0.585, -0.255, -0.033, 0.769, 0.421, 0.088, 0.073, 0.126, -0.244, 0.214, 0.166, 0.208, -0.033, -0.205, -0.067, 0.259, 0.027, -0.553, -0.054, 0.092, 0.018, -0.042, 0.043, -0.151, 0.216, 0.07, -0.299, -0.178, -0.128, -0.154, -0.015, 0.001, 0.128, 0.137, 0.065, 0.173, 0.014, -0.209, 0.066, 0.004, -0.107, -0.131, 0.222, -0.179, -0.04, -0.27, 0.034, 0.303]],
            [-0.402, 0.974, [-0.779, 0.302, -0.208, -0.088, -0.585, -0.333, -0.129, -0.003, -0.31, -0.499, -0.092], [-0.119, -1.527, 0.387, 0.706, -0.391, -0.411, -0.132, 0.229, -0.103, -0.948, 0.376, 1.393, 1.239, 1.136, 0.646, 0.922, 0.061, -0.159, 0.084, -0.253, -0.09, 0.001, -0.219, -0.999, -0.486, -0.33, -0.054, -0.289, -0.191, -0.044, 0.019, -0.021, -0.114, -0.233, 0.302, 0.409, 0.627, 0.268, -0.338, -0.287, -0.056, 0.509, 0.444, 0.268, -1.042, -0.062, -0.307, 0.803, 0.232, 0.096, -0.281, -0.27, -0.158, -0.551, 0.016, -0.04, 0.125, -0.413]],
            [-0.399, 3.089, [-0.631, -0.427, 0.036, 0.34, 0.077, 0.33, -0.062, 0.136, -0.419, -0.012, 0.027], [-0.017, -0.008, 0.023, 0.481, -0.285, 0.247, 0.179, -1.033, 0.077, 0.333, -0.573, -0.189, -0.172, -4.233, -0.21, 0.309, -0.087, -0.168, -0.087, -0.186, -0.345, -0.066, 0.025, 0.605, -0.145, -0.362, -1.021, -0.74, 0.109, -0.142, -0.092, -0.201, -0.339, 0.869, -0.212, -0.429, -0.239, -0.795, -0.688, 0.006, 0.074, 0.397, -0.482, 0.196, 0.323, -0.689, 0.172, -0.65, 0.048, -0.023, 0.388, -0.521, -0.142, 0.298, 0.215, 0.094, -0.359, -1.748]],
            [0.49, -1.926, [0.285, 0.373, 0.035, -0.378, 0.729, 0.462, 0.235, 0.293, -0.054, 0.169, 0.141], [-0.044, -0.776, 0.05, -0.468, -0.087, 0.212, 0.209, -3.312, -0.148, 0.272, -1.131, -0.155, 1.67, 0.016, -2.19, -1.602, -0.064, -0.11, -0.229, 0.033, 0.269, 0.089, 0.042, 0.647, -0.029, 0.291, 0.364, 0.085, 0.102, 0.141, -0.12, -0.044, -0.81, 0.451, -0.19, 0.053, 0.302, 0.96, 0.144, -0.409, 0.414, 0.321, 0.504, -0.388, -0.629, 0.11, 0.046, 0.965, 0.236, -0.082, -0.088, -0.291, 0.221, 0.278, 0.018, 0.358, 0.049, -2.422]],
            [-0.221, 2.275, [-0.719, -0.303, 0.202, 0.165, 0.402, 0.626, 0.064, 0.138, -0.156, -0.224, 0.033], [-0.106, 0.104, -0.213, 0.485, 0.233, 0.367, 0.068, -0.045, 0.259, -0.513, 0.891, 0.584, -0.007, 0.609, 0.243, -0.206, 0.001, -0.039, 0.194, -0.085, -0.21, -0.284, 0.285, 0.759, 0.148, 0.282, -0.947, -0.131, -0.008, -0.035, -0.159, -0.144, 0.027, 0.669, -0.274, -0.141, -1.133, -0.543, -0.302, 0.015, 0.095, 0.174, -0.419, -0.446, 0.015, -0.809, 0.209, -0.466, -0.119, 0.076, 0.374, -0.793, -0.065, 0.342, 0.181, 0.07, -0.248, -0.274]],
            [0.361, -0.865, [0.254, -0.353, 0.118, 0.271, 0.154, 0.361, -0.033, -0.207, 0.008, 0.327, 0.174], [-0.208, 0.689, 0.037, 0.415, -0.1, -0.025, 0.341, 0.565, -0.378, -0.241, -1.046, -2.279, -1.492, -0.581, 0.678, -0.371, 0.003, -0.013, -0.002, 0.125, -0.547, 0.498, -0.172, -1.177, -0.045, -0.01, 0.133, -0.449, -0.216, -0.136, -0.213, -0.412, -0.17, 0.316, -0.25, -0.119, 0.295, 0.341, 0.453, -0.108, 0.304, -0.004, 0.461, -0.277, 0.063, 0.575, 0.019, 0.254, 0.318, 0.117, 0.15, 0.276, -0.135, 0.105, -0.229, 0.324, 0.12, 0.82]],
            [0.218, 0.64, [0.272, 0.002, 0.021, -0.025, 0.289, 0.406, -0.449, -0.25, -0.033, 0.019, -0.08], [-0.199, -0.963, -0.801, 0.156, 0.269, 0.099, 0.301, 0.258, -0.228, 0.088, 0.445, -0.39, -0.139, 0.22, -0.046, -0.3, -0.08, -0.074, 0.116, -0.096, -0.558, -0.274, -0.016, 0.631, -0.194, -0.374, 0.822, 0.155, -0.104, -0.232, 0.277, 0.199, -0.02, -0.08, -0.256, -0.213, 0.103, 0.133, 0.053, 0.15, -0.251, -0.831, 0.128, -0.292, -0.17, 0.161, 0.183, 0.118, 0.005, -0.023, 0.271, -0.028, -0.233, 0.109, 0.166, -0.235, 0.426, -1.191]],
            [-0.406, -0.931, [0.576, -0.226, 0.166, 0.092, 0.473, 0.014, -0.005, 0.275, -0.15, 0.29, 0.208], [-0.13, -0.304, 0.169, -0.555, -0.175, 0.07, -0.092, -2.448, 0.47, -0.558, -0.466, -0.58, -1.572, 0.601, 0.066, 0.778, -0.19, 0.002, 0.075, 0.065, 0.138, 0.079, 0.232, 0.44, 0.034, 0.596, -0.359, 0.678, 0.219, -0.07, -0.143, -0.013, 0.287, 0.19, -0.031, -0.227, -0.041, -0.377, -0.525, -0.033, -0.371, -0.706, -0.721, 0.609, 0.109, 0.396, 0.403, -0.111, 0.115, -0.073, 0.385, 0.423, 0.192, 0.485, -0.342, -0.096, 0.368, 0.343]],
            [0.403, 1.699, [-0.248, 0.158, -0.158, -0.002, -0.866, -0.73, -0.215, 0.111, 0.15, -0.159, 0.109], [0.062, -1.837, 0.329, -0.306, -0.285, -0.539, 0.132, 0.179, 0.123, -0.236, 0.658, 0.089, 1.049, 0.398, -0.541, -1.212, 0.38, 0.113, -0.192, -0.029, 0.152, -0.528, 0.213, -0.309, -0.063, 0.842, -0.33, 1.423, -0.201, 0.053, 0.079, -0.071, 0.538, -0.395, -0.058, -0.168, -0.596, 0.222, 0.114, 0.228, -0.234, 0.686, -0.624, 0.308, 0.817, -0.487, 0.203, -0.487, 0.022, -0.073, 0.163, -0.12, -0.308, -0.309, 0.217, 0.052, -0.891, -0.139]],
            [0.536, 0.781, [-0.717, -0.366, 0.175, 0.164, 0.074, 0.608, -0.009, -0.105, 0.045, -0.184, 0.05], [-0.113, -0.862, 0.125, -0.762, -1.41, 0.005, 0.486, -0.865, -0.445, 0.901, 0.514, -1.371, 1.675, 0.283, 0.036, 0.681, -0.059, -0.006, 0.173, 0.124, -0.587, -0.061, 0.224, 0.867, -0.013, -0.591, 0.314, -0.778, 0.084, 0.032, 0.374, -0.123, 0.176, 0.782, 0.339, -0.045, -0.411, 0.065, -1.123, 0.261, 0.544, -0.495, 0.013, -0.031, -0.203, 0.028, -0.166, -0.567, 0.307, 0.176, -0.142, -0.001, -0.002, -0.915, -0.315, -0.233, 0.109, 0.857]],
            [0.636, 0.765, [-0.305, -0.042, -0.259, 0.265, -0.223, -0.152, -0.228, -0.204, 0.042, 0.076, 0.113], [0.002, -1.59, -0.002, 0.687, -0.137, -1.231, -0.116, -0.976, 0.149, 0.255, 0.636, 0.006, 1.439, 0.593, 0.742, 0.529, -0.1, 0.141, 0.135, 0.324, 0.2, 0.194, -0.146, -0.012, 0.109, 0.096, 0.036, -0.124, 0.07, -0.167, 0.147, -0.294, 0.074, 1.478, 0.072, -0.191, 0.058, -0.447, -0.584, -0.197, 0.026, 0.339, 0.264, -0.381, 0.034, 0.044, 0.127, -0.2, -0.37, 0.113, 0.129, 0.049, -0.264, -0.301, -0.3, -0.374, 0.473, 2.226]],
            [-0.452, 0.594, [-0.741, -0.119, -0.112, 0.201, -0.232, -0.122, -0.14, 0.093, 0.369, 0.041, -0.134], [0.27, -0.308, -0.232, 0.292, -1.769, -0.142, -0.175, 0.755, 0.083, -0.331, -0.691, 0.457, 0.538, 0.082, 0.082, 0.45, -0.228, 0.057, 0.195, 0.068, -2.053, -0.09, -0.176, 0.66, 0.213, -0.002, -0.086, -0.404, 0.062, -0.119, -0.033, -0.025, -0.533, -0.172, 0.169, -0.035, 0.617, 0.251, 0.343, -0.035, 0.36, 0.744, 0.424, -0.262, -0.048, -0.36, -0.155, -0.111, 0.655, 0.04, 0.1, 0.238, 0.021, -0.619, 0.062, -0.079, 0.012, -1.016]],
            [-0.534, -0.866, [0.643, -0.126, 0.085, -0.02, -0.19, -0.607, 0.099, -0.131, 0.247, 0.129, -0.062], [0.466, 0.98, -0.049, -0.57, -0.457, -0.59, -0.591, 0.375, -0.283, 0.861, 0.05, -0.134, 0.848, -2.886, -1.318, -1.288, 0.014, -0.006, 0.127, -0.026, -0.21, 0.112, -0.035, -0.016, 0.32, -0.188, 0.359, 0.019, -0.01, -0.101, 0.125, -0.2, -0.239, -0.529, 0.011, -0.216, 1.358, 0.296, 0.728, 0.668, 0.092, 0.06, 0.166, 0.246, -0.076, 0.002, -0.157, -0.314, 0.608, 0.159, -0.028, 0.465, -0.134, -0.065, -0.235, 0.003, 0.048, -0.161]],
            [0.459, 1.214, [-0.815, 0.276, -0.129, -0.281, 0.842, 0.999, -0.296, -0.028, -0.403, 0.066, 0.056], [-0.178, -0.571, -0.8, 0.415, 0.235, 0.078, 0.545, 0.31, 0.073, -0.401, 0.461, -0.013, -0.616, -0.855, 0.181, -0.865, 0.038, 0.088, 0.345, -0.051, -0.412, -0.277, -0.001, 1.236, 0.075, 0.076, 1.047, -0.543, -0.05, -0.074, 0.276, 0.173, -0.166, 0.156, -0.414, -0.409, 0.471, 0.276, 0.138, 0.408, -0.04, -1.079, 0.199, -0.174, -0.59, -0.533, 0.019, 0.346, -0.066, -0.025, 0.153, -0.548, 0.036, 0.17, -0.07, 0.009, 0.038, -1.647]],
            [0.403, -0.571, [-0.526, 0.172, 0.046, -0.078, 0.481, 0.525, -0.181, -0.43, 0.353, 0.128, 0.034], [-0.205, 0.439, 0.469, 0.029, 0.552, 0.366, -0.105, -0.262, 0.108, -0.922, -0.032, -0.362, -1.253, -0.405, -0.54, -1.336, -0.074, -0.244, -0.019, 0.079, -0.033, 0.13, -0.07, 0.01, -0.16, -0.397, 0.323, 0.975, -0.1, -0.077, 0.009, 0.117, -0.056, 1.22, -0.137, -0.188, 0.402, -0.104, 0.054, -0.245, 0.536, -0.399, 0.757, 0.212, -0.226, 0.496, -0.13, 0.406, 0.394, 0.201, -0.011, 0.084, -0.145, -0.12, -0.353, 0.271, 0.302, -1.171]],
            [0.44, -0.699, [0.433, 0.145, 0.28, -0.484, 0.049, -0.618, 0.236, -0.005, 0.199, -0.319, 0.147], [0.067, -0.054, 0.142, -0.484, -0.321, 0.123, 0.347, -0.318, -0.409, -1.242, -0.544, -0.159, -0.88, -1.525, -0.655, -0.861, 0.214, 0.019, -0.018, 0.16, 0.343, -0.119, -0.019, -0.471, -0.012, -0.174, -0.211, 1.043, -0.094, 0.145, -0.671, -0.075, -0.228, -0.507, -0.201, 0.156, 0.299, -0.043, 0.971, -0.235, -0.174, 0.628, -0.383, -0.364, 0.471, -0.314, -0.058, 0.14, 0.082, -0.281, -0.225, -0.192, 0.459, 0.084, 0.1, 0.409, 0.13, -4.297]],
            [-0.349, -1.961, [0.612, 0.267, -0.034, -0.348, -0.317, -0.239, 0.109, -0.488, 0.443, -0.057, -0.205], [0.216, 0.168, -0.004, -0.014, 0.362, -0.087, -0.089, 1.095, -0.081, 0.595, 0.597, 0.47, 0.667, -2.88, 0.456, -1.253, 0.051, -0.061, 0.157, -0.07, -0.11, -0.248, -0.244, 0.283, -0.049, -0.149, 0.206, 0.047, -0.119, 0.063, 0.375, 0.201, -0.092, -0.081, 0.36, 0.484, -0.138, 0.386, 0.498, 0.196, 0.052, 0.525, 0.304, -0.501, -0.87, -0.184, -0.19, 0.428, -0.051, -0.113, -0.516, 0.181, 0.265, -0.104, 0.035, -0.083, -0.055, 1.112]],
            [0.421, 0.247, [-0.676, 0.323, -0.112, -0.081, -0.289, -0.086, -0.056, 0.167, -0.564, 0.075, 0.164], [0.29, 0.123, 0.006, -0.875, -0.727, 0.021, -0.11, -0.552, -0.643, -1.188, -0.309, 0.449, 1.259, 0.914, 0.156, 1.019, 0.254, 0.232, 0.161, 0.268, -0.423, 0.784, -0.004, -0.218, 0.063, 0.089, 0.456, -0.225, 0.037, 0.358, -0.178, 0.048, -0.397, 0.928, 0.57, -0.082, 0.158, 0.172, 0.776, -0.338, -0.173, 0.532, 0.258, 0.253, -0.2, -0.129, 0.079, -0.07, 0.048, -0.079, 0.075, -0.186, -0.211, -0.5, -0.103, -0.074, -0.273, -0.296]],
            [0.241, -1.395, [0.205, -0.031, -0.004, 0.0, 1.193, 0.75, -0.392, 0.036, -0.257, -0.194, 0.152], [0.035, 0.335, -0.702, 0.307, -0.648, 0.518, -0.141, 0.654, 0.197, 0.45, -0.054, -0.557, -0.344, -0.19, 0.69, 0.038, -0.059, 0.002, 0.273, 0.159, 0.01, 0.24, -0.356, 0.848, 0.056, -0.708, 0.977, -0.682, -0.041, 0.026, 0.074, -0.088, -0.014, 0.739, 0.028, 0.116, -0.046, -0.174, -0.145, 0.159, -0.103, -0.431, -0.048, 0.399, -0.274, 0.281, -0.095, -0.078, 0.155, 0.147, -0.238, 0.001, 0.519, 0.205, -0.091, -0.15, 0.171, -0.235]],
            [0.46, 1.404, [-0.995, 0.359, -0.022, -0.463, 0.529, 0.918, -0.363, -0.184, 0.65, -0.28, -0.285], [0.146, -0.209, -0.177, 0.237, 0.296, 0.603, -0.506, -1.845, 0.353, 0.342, -0.829, -0.439, 1.061, 1.245, -0.566, -0.592, 0.246, -0.082, 0.391, -0.199, -0.451, -0.22, -0.224, -0.631, -0.035, -0.155, 0.303, 0.678, -0.115, -0.144, 0.295, 0.253, -0.102, -0.261, -0.428, -0.323, -0.033, -0.386, -0.48, 0.408, 0.066, -0.057, 0.333, -0.372, 0.12, 0.086, 0.049, -0.286, -0.064, -0.025, -0.02, 0.001, -0.254, 0.14, 0.029, -0.235, -0.287, -0.839]],
            [0.707, -0.767, [-1.138, 0.188, 0.118, -0.208, 0.879, 1.011, -0.038, -0.287, 0.134, -0.025, 0.153], [-0.015, 0.442, 0.042, 0.323, -0.055, -0.873, -0.066, -0.746, -0.959, -0.036, -0.643, 1.949, 0.186, -0.785, -1.285, -1.943, 0.238, 0.067, 0.493, 0.072, 0.254, 0.21, -0.21, 1.905, -0.118, -0.548, 0.727, 0.724, -0.01, 0.123, 0.453, 0.169, -0.146, 1.4, 0.145, 0.178, -0.651, -0.782, -1.036, -0.16, 0.058, -0.438, 0.585, 0.177, -0.102, -0.15, 0.006, -0.354, -0.202, -0.011, -0.517, 0.09, 0.536, -0.323, 0.061, -0.01, -0.18, -2.15]],
            [0.57, 1.616, [-0.934, 0.344, -0.098, -0.316, -0.004, 0.247, 0.068, 0.064, -0.279, -0.234, -0.027], [0.058, 0.05, -0.116, -0.405, 0.243, -0.376, 0.348, -0.561, -0.52, 0.433, 0.228, 1.827, -0.16, -0.193, -0.672, 0.758, 0.087, -0.061, 0.499, 0.096, -0.02, 0.011, -0.036, 0.799, 0.052, -0.97, 0.167, -0.376, -0.01, 0.08, 0.17, 0.274, -0.159, -0.104, 0.053, 0.231, -0.609, 0.037, 0.177, 0.368, -0.303, -0.388, 0.082, -0.325, 0.139, -0.884, 0.046, -0.251, -0.158, -0.267, -0.204, -0.54, 0.178, -0.541, 0.194, -0.188, 0.016, -2.896]],
            [-0.393, -1.337, [0.487, -0.101, -0.154, 0.389, -0.398, -0.835, -0.136, -0.028, 0.226, 0.162, -0.162], [0.281, -1.058, 0.018, -0.7, -1.019, -0.373, -0.231, 0.499, -0.125, 0.269, 0.018, 0.118, -0.853, 0.587, -0.297, -1.433, -0.048, 0.143, 0.008, 0.104, -0.752, 0.319, 0.134, 0.315, 0.354, -0.542, 0.418, 0.302, -0.007, 0.056, 0.346, 0.002, -0.055, -0.299, -0.142, 0.014, 1.007, -0.059, -0.627, 0.613, 0.068, 0.297, 0.287, -0.584, 0.254, -0.22, -0.042, -0.015, 0.408, 0.082, 0.106, 0.003, -0.044, 0.184, 0.139, 0.006, 0.431, 0.256]],
            [0.401, 0.015, [-0.186, -0.14, 0.035, 0.093, -0.596, -0.138, 0.161, -0.064, 0.276, -0.286, -0.034], [0.421, -0.025, -0.253, -0.161, -0.379, -0.466, -0.239, -1.027, 0.012, -0.509, 0.56, -0.572, 1.801, 0.25, -0.153, 1.053, 0.135, 0.026, -0.603, -0.154, -0.319, -0.04, 0.051, -0.555, -0.125, 0.159, -0.209, 0.308, -0.217, 0.103, -0.094, 0.27, 0.054, 1.043, 0.208, 0.41, -0.822, -0.36, -1.067, -0.091, -0.243, 0.084, -0.21, -0.045, -0.169, -0.19, 0.149, -0.209, -0.387, 0.09, 0.011, 0.205, -0.084, 0.086, 0.105, -0.108, 0.379, 1.214]],
            [-0.414, 2.183, [0.166, -0.414, 0.054, 0.393, 0.126, -0.247, 0.019, 0.268, -0.388, -0.125, 0.118], [0.033, 0.021, -0.131, 0.362, -0.445, 0.195, 0.225, -0.174, -0.709, -2.108, -0.872, -1.024, 1.637, 1.734, -0.792, -0.351, -0.105, -0.175, -0.311, 0.036, -0.117, 0.037, -0.002, -0.383, 0.048, -0.676, 0.19, 0.232, -0.228, -0.164, -0.329, -0.082, -0.523, 0.159, -0.298, -0.362, 0.285, -0.209, -0.222, -0.296, 0.278, 0.69, 0.045, -0.316, 0.369, -0.278, 0.15, -0.708, 0.192, 0.024, 0.205, -0.275, -0.154, 0.3, -0.11, -0.053, -0.056, -3.0]],
            [0.214, 0.255, [-0.001, 0.139, -0.137, -0.115, 0.226, -0.116, -0.091, -0.198, -0.051, 0.024, 0.017], [-0.285, 0.086, 0.11, 0.194, 0.372, 0.176, 0.224, -1.439, 0.147, 0.142, 0.296, -1.487, 0.694, 0.42, -0.702, -0.06, -0.062, -0.171, -0.141, -0.157, -0.095, -0.687, 0.038, -1.264, -0.093, 0.205, 0.132, 0.554, -0.012, 0.141, 0.223, 0.058, -0.054, -0.296, -0.097, -0.151, 0.251, 0.894, 0.453, 0.584, 0.141, -0.024, -0.146, 0.901, -0.022, -0.027, 0.029, 0.425, 0.401, -0.218, -0.301, -0.292, -0.114, -0.207, 0.16, -0.309, -0.175, -0.121]],
            [0.312, 0.424, [-0.087, -0.328, 0.074, 0.242, 0.305, 0.523, -0.059, -0.214, -0.166, 0.037, 0.05], [-0.365, -0.85, 0.126, -0.228, 0.035, 0.1, 0.405, 1.112, 0.215, 0.093, 0.332, -2.481, -1.399, -0.704, 0.319, -0.316, -0.255, 0.003, 0.247, -0.025, 0.433, -0.142, 0.277, -0.426, -0.36, -0.609, -0.263, -0.307, -0.159, -0.237, 0.11, -0.029, -0.181, 0.187, 0.048, 0.064, 0.303, 0.332, 0.221, -0.125, 0.327, -0.629, 0.126, -0.954, -0.198, 0.108, -0.004, 0.456, 0.212, 0.092, 0.255, -0.221, -0.081, -0.446, -0.439, -0.133, 0.236, 0.951]],
            [-0.569, -1.685, [1.042, 0.023, 0.117, -0.331, -0.558, -0.817, 0.011, 0.183, -0.117, 0.406, 0.067], [0.064, -0.263, 0.135, -0.969, 0.194, -0.224, 0.532, -1.234, 0.148, 0.893, -0.237, -0.544, -1.088, -1.293, -0.057, -0.584, 0.261, 0.204, -0.532, 0.13, 0.89, 0.212, -0.144, 0.255, 0.227, 0.947, 0.633, 0.907, 0.41, 0.071, 0.227, 0.205, 0.022, -0.693, -0.097, -0.172, 0.086, -0.671, 0.17, 0.334, -0.739, -0.656, -0.032, 0.161, -0.411, 0.755, -0.144, 0.231, -0.109, 0.235, -0.067, 0.34, -0.183, -0.204, -0.054, -0.143, 0.479, 0.936]],
            [-0.36, -0.947, [0.677, -0.272, 0.056, -0.026, 0.182, -0.389, -0.313, -0.362, -0.006, -0.23, -0.182], [0.341, -1.089, 0.022, -0.388, 0.781, -0.24, -0.708, 0.304, -0.126, 0.55, 0.769, -0.087, -0.643, 0.581, -0.151, -1.804, -0.055, 0.074, 0.54, -0.043, -0.028, 0.046, 0.223, -0.507, -0.146, -0.178, -0.22, 0.03, 0.008, -0.158, 0.273, -0.116, 0.017, -0.164, -0.054, 0.244, 1.258, 0.044, -0.362, 0.274, 0.392, 0.37, 0.254, -0.76, 0.344, -0.832, -0.008, 0.054, 0.223, 0.052, 0.283, -0.578, 0.354, 0.418, -0.052, 0.349, -0.106, 0.094]],
            [0.526, -0.639, [-0.901, 0.025, 0.043, 0.052, 0.21, 0.432, 0.398, -0.068, 0.141, -0.235, 0.119], [0.295, -1.077, 0.206, -0.678, -0.445, -0.22, -0.202, -1.313, 0.076, -0.134, -0.176, 1.015, 1.607, 0.512, -0.088, 0.564, 0.029, 0.137, -0.17, 0.127, 0.332, 0.23, -0.261, 1.193, 0.046, 0.257, 0.174, -0.773, 0.091, -0.107, 0.402, 0.315, 0.188, 0.835, 0.156, 0.009, -0.614, -0.183, -1.052, -0.407, -0.043, -0.294, 0.646, -0.705, -0.155, -0.182, 0.034, -0.169, -0.154, 0.121, 0.064, -0.059, -0.092, -0.234, -0.122, -0.086, 0.364, 0.941]],
            [0.33, 1.076, [-0.866, -0.302, 0.028, 0.056, -0.262, 0.037, -0.11, 0.282, -0.075, -0.034, 0.003], [0.178, -0.27, 0.126, -0.589, -0.634, -0.937, -0.223, -0.051, -0.767, -0.835, 0.292, 0.393, 0.312, 0.076, -0.008, -0.015, 0.121, -0.095, 0.087, 0.023, -0.256, -0.212, -0.185, 0.097, 0.11, 0.524, 0.318, 0.282, 0.037, -0.034, 0.061, 0.024, 0.12, 0.684, 0.015, -0.066, -1.467, -0.611, -0.226, -0.63, -0.143, 0.372, 0.377, -0.586, 0.617, -0.054, 0.092, -0.124, -0.113, 0.01, 0.183, -0.008, -0.22, 0.248, -0.232, 0.104, 0.248, 0.723]],
            [-0.633, -1.186, [0.053, 0.049, 0.04, -0.074, -0.775, -0.408, 0.175, -0.128, 0.21, -0.222, -0.16], [-0.248, -0.532, 0.333, 0.068, 0.183, 0.556, 0.157, -1.289, 0.673, -0.031, -0.901, -0.987, -0.844, 0.882, 0.995, -1.537, -0.009, 0.246, -0.211, 0.23, -0.166, 0.428, 0.229, 1.074, 0.586, 0.496, 0.502, -0.961, 0.208, 0.101, -0.032, 0.09, -0.036, 0.237, -0.011, 0.241, 0.006, -0.393, 0.071, -0.492, -0.149, -0.49, -0.108, -1.731, -0.243, 0.479, -0.053, 0.544, 0.118, -0.038, -0.222, -0.149, -0.201, -0.33, 0.077, 0.232, 0.243, -0.828]],
            [0.364, -0.73, [0.689, -0.113, 0.036, 0.19, -0.192, -0.49, 0.129, 0.154, 0.168, 0.018, 0.034], [-0.041, -0.367, -0.273, -0.001, 0.436, -0.59, -0.083, -1.075, -0.198, -1.125, -1.44, 1.311, -2.141, 1.046, -0.777, 0.459, 0.069, 0.252, 0.038, 0.036, 0.238, 0.187, -0.018, 0.486, 0.008, 0.176, 0.086, 0.435, -0.149, 0.016, -0.665, -0.254, -0.084, -0.633, 0.2, 0.373, -0.531, -0.366, -0.102, -0.103, -0.465, 0.806, -0.24, 0.093, 0.307, -0.328, 0.264, 0.074, -0.288, -0.058, 0.209, 0.395, 0.388, 0.102, 0.218, 0.105, -0.422, -1.243]],
            [0.481, 0.069, [-0.941, 0.118, -0.336, 0.183, 0.499, 0.861, 0.106, -0.242, 0.174, 0.089, -0.081], [-0.086, 0.199, -0.408, 0.645, 0.595, -0.264, -0.04, -0.883, -0.204, -0.214, 0.711, 0.736, -0.757, -0.208, -0.368, -1.486, 0.133, -0.039, 0.383, -0.144, -0.075, -0.169, 0.203, 0.105, -0.136, -0.341, 0.453, -0.238, 0.047, -0.004, 0.41, 0.104, 0.177, 1.022, -0.032, -0.116, -0.258, -0.059, -1.064, -0.326, 0.194, -0.439, 0.412, -0.146, -0.543, 0.167, -0.195, -0.05, 0.202, 0.216, -0.062, 0.621, 0.034, -0.297, -0.023, -0.421, 0.108, -2.207]],
            [0.225, -1.054, [0.09, 0.259, -0.262, -0.002, 0.29, -0.072, -0.12, -0.032, -0.171, 0.05, 0.153], [0.108, 0.299, -0.524, 0.754, -0.012, 0.061, -0.252, 0.298, -0.627, -0.407, -0.851, 0.26, -0.398, 0.396, 0.476, -0.209, 0.256, 0.27, 0.005, 0.086, -0.457, 0.248, -0.018, 0.495, 0.322, 0.38, 0.191, -0.146, -0.007, 0.213, -0.195, -0.059, 0.02, 0.708, 0.047, -0.005, -0.545, -0.085, 0.11, -0.095, -0.334, 0.934, 0.21, 1.428, 0.339, -0.365, -0.015, 0.239, -0.002, 0.113, -0.022, 0.111, 0.303, 0.42, 0.091, -0.16, -0.381, 0.167]],
            [0.213, 1.312, [0.383, -0.095, 0.092, 0.181, -0.394, -0.242, 0.168, -0.102, 0.212, 0.085, -0.179], [-0.125, 0.677, 0.195, 0.53, 0.12, 0.07, -0.076, 0.617, 0.127, 0.085, -0.327, -2.096, -0.358, -0.045, -0.012, 0.143, 0.07, -0.122, -0.807, -0.269, -0.195, -0.454, 0.212, -1.034, -0.545, -0.059, -0.663, -0.439, -0.137, -0.072, -0.16, -0.047, -0.261, -0.129, -0.322, -0.122, 0.202, -0.2, 0.046, 0.034, 0.358, -0.376, 0.226, -0.961, 0.412, -0.023, 0.062, -0.009, -0.068, 0.038, -0.006, 0.238, -0.294, -0.146, 0.003, -0.217, 0.096, 1.756]],
            [-0.594, 0.793, [-0.547, 0.36, -0.282, -0.044, -0.6, -0.491, -0.316, -0.231, 0.344, -0.139, 0.13], [-0.085, -1.387, -0.186, 0.646, -0.04, 0.392, 0.251, 0.859, 0.07, 0.464, -1.115, 0.656, 1.071, -0.798, 0.216, -1.195, -0.113, 0.084, -0.265, -0.014, -1.939, 0.548, -0.349, -0.014, 0.22, -0.238, 0.845, -1.503, -0.136, -0.028, -0.308, 0.204, -0.188, 0.397, 0.101, -0.103, 0.057, 0.266, 0.473, 0.538, -0.275, 0.883, 0.659, -0.273, 0.571, 0.37, -0.249, -0.149, 0.43, -0.075, -0.218, 0.312, -0.237, -0.566, -0.231, -0.349, 0.151, -1.191]],
        ],
    }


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


# turnkit: "turnbots/samurai/engine/main.py" lines 3-11
stop_collecting = __turnkit__.take("turnbots.common.collector", "stop_collecting")
Bot = __turnkit__.take("turnbots.samurai.engine.bot", "Bot")
Model = __turnkit__.take("turnbots.samurai.engine.model", "Model")
WEIGHTS = __turnkit__.take("turnbots.samurai.engine.weights", "WEIGHTS")
play = __turnkit__.take("turnbots.samurai.protocol", "play")

if __name__ == "__main__":
    stop_collecting()
    play(lambda opening: Bot(opening, Model(WEIGHTS)))
