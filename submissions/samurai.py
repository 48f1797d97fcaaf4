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
#  line  1165  turnbots/samurai/engine/habits.py
#  line  1364  turnbots/samurai/engine/model.py
#  line  1436  turnbots/samurai/engine/outlook.py
#  line  1615  turnbots/samurai/engine/plans.py
#  line  1688  turnbots/samurai/engine/territory.py
#  line  1739  turnbots/samurai/engine/weights.py
#  line  1927  turnbots/samurai/protocol.py
#  line  2015  turnbots/samurai/engine/main.py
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
    global WEAPONS, Candidate, Bot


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
        __slots__ = ("features", "plan", "score")

        def __init__(self, plan, features, score):
            self.plan, self.features, self.score = plan, features, score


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
            chosen = self.choose(self._shortlist(plans, appraisal, deadline), appraisal.context)
            if overlay.ENABLED:
                self._draw_choice(chosen, outlook)
            self._known = appraisal.known_after(chosen.plan)
            self.beliefs.acted(chosen.plan)
            return chosen.plan.codes

        def choose(self, shortlist, context):
            """The trainer overrides this, to explore and to take notes."""
            return max(shortlist, key=lambda candidate: candidate.score + TIE_MARGIN * random.random())

        def _shortlist(self, plans, appraisal, deadline):
            model, stake = self._model, appraisal.context["stake"]
            candidates = []
            for plan in plans:
                features = appraisal.describe(plan)
                features["risk"] = stake * model.risk(features)
                candidates.append(Candidate(plan, features, model.rough_score(features)))
                if deadline.passed():
                    break
            self.plans_scored += len(candidates)
            shortlist = sorted(candidates, key=lambda candidate: -candidate.score)[:SHORTLIST]
            biases = model.biases(appraisal.context)
            for corrected, candidate in enumerate(shortlist, 1):
                candidate.score += model.correction(candidate.features, biases)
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
            shown = {**dict.fromkeys(EXPOSURES, 0.0), "shown": 1.0}
            squares = self._board.sights[self.beliefs.allies[self._me][1]]
            danger = {square: self._model.risk({**shown, **outlook.threats(square, [])}) for square in squares}
            overlay.heat(
                "danger", [(*self._board.points[at], risk) for at, risk in danger.items() if risk > 0.01]
            )
            overlay.note(
                f"score {chosen.score:.1f}, chance of being injured {self._model.risk(chosen.features):.0%}"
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
    # turnkit: "turnbots/samurai/engine/features.py" lines 1-4,4,4,4,4-5,7,10-11,11,11-12,12,12-14,16-287
    """Describes each plan in named numbers: what it takes and risks now, and what it leaves for our next turns.

Our twin is the enemy with our weapon. Between two of our turns it acts twice or not at all.
"""
    global Beliefs, DISTANCE, NO_STEP, ONE_STEP, RANGE, TURNS_LOST
    global Outlook, Prospect, NO_STRIKE, Plan, EXPOSURES, KNOWN_AFTER
    global NEAR_DECAY, FAR_DECAY, _NEAR, GAIN_UNIT, NEAR_UNIT, FAR_UNIT
    global VIEW_UNIT, Appraisal


    Beliefs = __turnkit__.take("turnbots.samurai.engine.beliefs", "Beliefs")
    DISTANCE, NO_STEP, ONE_STEP, RANGE = __turnkit__.take(
        "turnbots.samurai.engine.board", "DISTANCE", "NO_STEP", "ONE_STEP", "RANGE"
    )
    TURNS_LOST, Outlook, Prospect = __turnkit__.take(
        "turnbots.samurai.engine.outlook", "TURNS_LOST", "Outlook", "Prospect"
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

    # The chance that the enemy knows where we hide, after each of them.
    KNOWN_AFTER = {
        "popped_up": 1.0,
        "hid_at_origin": 0.8,
        "slipped_away": 0.6,
        "vanished_near": 0.4,
        "vanished_far": 0.15,
    }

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
            self._strikes = {}
            self._places = {}
            self._meetings = {}
            self._best_gains = {}
            self._outcomes = {}
            # The same for all the plans of a turn.
            self.context = {
                "stake": min(1.0, outlook.turns_left / TURNS_LOST),
                "spear": float(me == 0),
                "swords": float(me == 1),
                "axe": float(me == 2),
                "progress": progress,
                "lateness": self._lateness,
                "twin_idle": float(not self._twin.turns),
                "was_hidden": float(self._was_hidden),
                "known": known,
                "lead": (sum(territory.ours) - sum(territory.theirs)) / 60,
                "enemies_resting": sum(prospect.resting for prospect in outlook.prospects),
            }

        def describe(self, plan):
            key = plan.strike * self._board.size + plan.square
            if key not in self._outcomes:
                struck = self._squares_of(plan.strike)
                threats = self._outlook.threats(plan.square, struck)
                self._outcomes[key] = {**threats, **self._strike(plan.strike), **self._future(plan, struck)}
            return {**self._exposure(plan), **self._outcomes[key]}

        def known_after(self, plan):
            if not plan.hidden:
                return max(self._outlook.seen(plan.square), 0.5 * self._strike(plan.strike)["telltale"])
            exposure = self._exposure(plan)
            return sum([known * exposure[name] for name, known in KNOWN_AFTER.items()])

        def _squares_of(self, strike):
            return [] if strike == NO_STRIKE else self._struck[strike]

        def _exposure(self, plan):
            exposure = dict.fromkeys(EXPOSURES, 0.0)
            if not plan.hidden:
                exposure["shown"] = 1.0
                return exposure
            telltale = self._strike(plan.strike)["telltale"]
            if self._was_hidden:
                exposure["popped_up"] = telltale
            else:
                exposure["hid_at_origin" if plan.square == plan.strike >> 2 else "slipped_away"] = telltale
            is_near = self._board.distance(plan.square, self._start) <= 1
            exposure["vanished_near" if is_near else "vanished_far"] = (1 - telltale) * self._known
            exposure["lurking"] = (1 - telltale) * (1 - self._known)
            return exposure

        def _strike(self, strike):
            if strike in self._strikes:
                return self._strikes[strike]
            board, outlook, owners = self._board, self._outlook, self._territory.owners
            gain = from_enemy = from_mates = remote = homely = doomed = contested = shared = 0.0
            injury = twin_injury = traces = telltale = 0.0
            for square in self._squares_of(strike):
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
            self._strikes[strike] = features = {
                "strikes": float(strike != NO_STRIKE),
                "gain": gain,
                "late_gain": gain * self._lateness,
                "from_enemy": from_enemy,
                "from_mates": from_mates,
                "remote_gain": remote,
                "homely_gain": homely,
                "doomed_gain": doomed,
                "contested_gain": contested,
                "shared_gain": shared,
                "injury": injury,
                "twin_injury": twin_injury,
                "traces": traces,
                "telltale": telltale,
            }
            return features

        def _future(self, plan, struck):
            """The best that our next turn can do after this plan, and the promise of the place after that."""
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
            lasting = self.context["stake"]
            features = {
                "next_gain": best,
                "next_gain_here": here,
                "next_quiet_gain": quiet,
                "next_injury": self._next_injury(square, struck),
                "near_riches": lasting * near / NEAR_UNIT,
                "far_riches": lasting * self._far_riches[square] / FAR_UNIT,
                **self._prey(square, struck),
                **self._place(square),
                "on_cover": 1.0 if square in struck else self._territory.ours[square],
                "cover": cover,
                "walked": board.distance(square, self._start) / 3,
            }
            return features if self._outlook.turns_left else dict.fromkeys(features, 0.0)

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
            one, two, three = self._meetings[square]
            return {name: spear * one[name] + swords * two[name] + axe * three[name] for name in one}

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
            moves = float(bool(prospect.turns))  # one that cannot move first is counted in `next_injury`
            return {
                "prey_shown": moves * shown_prey,
                "prey_hidden": moves * hidden_prey,
                "prey_close": moves * close,
                "twin_prey": moves * twin,
                "next_threat": threat,
                "twin_threat": (1 - moves) * twin,
            }

        def _place(self, square):
            if square not in self._places:
                board, outlook = self._board, self._outlook
                ambush = view = 0.0
                for prospect in outlook.prospects:
                    ambush += prospect.resting * 0.8 ** DISTANCE[board.keys[square] - board.keys[prospect.home]]
                for visible in board.sights[square]:
                    view += 0.0 if self._watched[visible] else 1 / VIEW_UNIT
                east, south = board.bearings[square]
                self._places[square] = {
                    "crowd": self._crowd[square],
                    "ambush": ambush,
                    "company": self._company[square],
                    "remoteness": board.remoteness[square],
                    "homeliness": board.homeliness[square],
                    "view": view,
                    "seen": outlook.seen(square),
                    "east": east,
                    "south": south,
                    "edge": max(abs(east), abs(south)),
                    "far_spoils": self.context["stake"] * self._far_spoils[square] / FAR_UNIT,
                    "hideouts": sum([self._territory.ours[near] for near in board.walks[square]]) / 25,
                }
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
    # turnkit: "turnbots/samurai/engine/model.py" lines 1,1-2,4-6,8-68
    """Turns a plan's features into a score, in squares of lead."""
    global dist, itemgetter, mul, Model, _Sum, _dot


    from math import dist
    from operator import itemgetter, mul

    __turnkit__.load("turnbots.samurai.engine.features")


    class Model:
        """The fitted weights, as in weights.py. Each is under its feature's name; other features are ignored.

    `habits` are the enemy's, and `hazards` the chance of an injury, by exposure and threat. `linear` gives a
    rough score, which a network corrects. `units`, `by_context` and `by_input` hold a number for each unit.
    """

        def __init__(self, weights):
            self.habits = weights["habits"]
            self._hazards = {exposure: _Sum(row) for exposure, row in weights["hazards"].items()}
            self.rough_score = _Sum(weights["linear"])
            self._outputs = weights["units"]["output"]
            self._context_of = itemgetter(*weights["by_context"])
            self._inputs_of = itemgetter(*weights["by_input"])
            self._by_context = list(zip(*weights["by_context"].values()))
            self._by_input = list(zip(*weights["by_input"].values()))
            self._biases = [
                bias + _dot(row, row) / 2 for bias, row in zip(weights["units"]["bias"], self._by_input)
            ]

        def risk(self, features):
            """The chance of being injured before our next turn, from the exposures and threats."""
            risk = sum(
                [features[name] * hazard(features) for name, hazard in self._hazards.items() if features[name]]
            )
            return min(1.0, max(0.0, risk))

        def biases(self, context):
            """What `correction` needs that is the same for all the plans of a turn."""
            values = self._context_of(context)
            return [bias + _dot(weights, values) for bias, weights in zip(self._biases, self._by_context)]

        def correction(self, features, biases):
            # w.x is (w.w + x.x - dist(w, x) ** 2) / 2, and `dist` is one loop in C. The biases hold w.w / 2.
            point = self._inputs_of(features)
            half_square, total = _dot(point, point) / 2, 0.0
            for output, weights, bias in zip(self._outputs, self._by_input, biases):
                gap = dist(weights, point)
                level = bias + half_square - gap * gap / 2
                if level > 0:
                    total += level * output
            return total


    class _Sum:
        """Of features, each times the weight of its name."""

        def __init__(self, weights):
            self._weights, self._values_of = list(weights.values()), itemgetter(*weights)

        def __call__(self, features):
            return _dot(self._weights, self._values_of(features))


    def _dot(weights, values):
        total = sum(map(mul, weights, values))
        return total


@__turnkit__.module("turnbots.samurai.engine.outlook")
def __body__():
    # turnkit: "turnbots/samurai/engine/outlook.py" lines 1,1,1,1-2,4,7,7,7-8,8,8-9,9,9-17,19,21-170
    """What the enemies may do before our next turn: whom they can hit, what they paint, where they end."""
    global FOG_COVER, Belief, Beliefs, DISTANCE, NO_STEP, ONE_STEP
    global RANGE, TWO_TURNS, VISION, EnemyTurn, Landscape, Spread
    global FOG, LEAST_CHANCE, FURTHEST, TURNS_LOST, Prospect, Outlook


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
            """How many enemies, but for those `struck`, are expected to have `square` in range."""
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
            double_seen = double * self.seen(square)
            return {
                "threat": direct,  # in range without a step
                "threat_by_step": by_step,
                "double_seen": double_seen,  # in range of two turns in a row, with us in view
                "double_unseen": double - double_seen,
                "stray_paint": min(1.0, self.paint[square]),  # the chance of a strike that is not aimed at us
                # Parts of the first two.
                "guarded": all_guarded,
                "avenged": all_avenged,
                "hidden_threat": all_hidden,
                "double_threat": by_twin,
            }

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
    # turnkit: "turnbots/samurai/engine/weights.py" lines 1,1-182
    """Written by tools/samurai/train.py. model.py says what the weights mean."""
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
            "shown": {"threat": 0.897, "threat_by_step": 0.877, "double_seen": 0.546, "double_unseen": 0.388, "stray_paint": 0.092, "guarded": -0.772, "avenged": -0.402, "hidden_threat": 0.436, "double_threat": 0.226},
            "popped_up": {"threat": 0.912, "threat_by_step": 1.175, "double_seen": 0.416, "double_unseen": 0.153, "stray_paint": 0.227, "guarded": -0.403, "avenged": -0.072, "hidden_threat": 0.576, "double_threat": -0.219},
            "hid_at_origin": {"threat": 0.697, "threat_by_step": 0.813, "double_seen": 0.321, "double_unseen": 0.205, "stray_paint": 0.275, "guarded": -0.274, "avenged": 0.055, "hidden_threat": 0.667, "double_threat": -0.15},
            "slipped_away": {"threat": 0.77, "threat_by_step": 0.297, "double_seen": 0.216, "double_unseen": 0.046, "stray_paint": 0.095, "guarded": -0.323, "avenged": -0.263, "hidden_threat": 0.341, "double_threat": 0.364},
            "vanished_near": {"threat": 0.24, "threat_by_step": 0.088, "double_seen": 0.179, "double_unseen": 0.053, "stray_paint": 0.869, "guarded": -0.15, "avenged": 0.054, "hidden_threat": -0.049, "double_threat": 0.169},
            "vanished_far": {"threat": 0.358, "threat_by_step": 0.071, "double_seen": -0.001, "double_unseen": 0.022, "stray_paint": 0.874, "guarded": -0.072, "avenged": -0.079, "hidden_threat": -0.018, "double_threat": -0.011},
            "lurking": {"threat": 0.096, "threat_by_step": -0.031, "double_seen": 0.029, "double_unseen": -0.011, "stray_paint": 0.888, "guarded": -0.044, "avenged": -0.126, "hidden_threat": 0.087, "double_threat": -0.093},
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
        "units": {
            "output": [0.529, -0.437, -0.351, -0.298, 0.304, 0.381, 0.203, -0.362, 0.399, -0.487, -0.384, 0.021, -0.402, -0.399, 0.49, -0.221, 0.361, 0.218, -0.406, 0.403, 0.536, 0.636, -0.452, -0.534, 0.459, 0.403, 0.44, -0.349, 0.421, 0.241, 0.46, 0.707, 0.57, -0.393, 0.401, -0.414, 0.214, 0.312, -0.569, -0.36, 0.526, 0.33, -0.633, 0.364, 0.481, 0.225, 0.213, -0.594],
            "bias": [0.349, 0.789, 0.831, -0.341, 1.223, -1.637, 0.075, 1.578, -1.334, 1.364, 2.36, -0.846, 0.974, 3.089, -1.926, 2.275, -0.865, 0.64, -0.931, 1.699, 0.781, 0.765, 0.594, -0.866, 1.214, -0.571, -0.699, -1.961, 0.247, -1.395, 1.404, -0.767, 1.616, -1.337, 0.015, 2.183, 0.255, 0.424, -1.685, -0.947, -0.639, 1.076, -1.186, -0.73, 0.069, -1.054, 1.312, 0.793],
        },
        "by_context": {
            "stake": [0.215, -0.41, -0.277, -0.015, 0.857, 0.011, 0.611, -0.907, 0.926, -0.46, -0.467, 0.354, -0.779, -0.631, 0.285, -0.719, 0.254, 0.272, 0.576, -0.248, -0.717, -0.305, -0.741, 0.643, -0.815, -0.526, 0.433, 0.612, -0.676, 0.205, -0.995, -1.138, -0.934, 0.487, -0.186, 0.166, -0.001, -0.087, 1.042, 0.677, -0.901, -0.866, 0.053, 0.689, -0.941, 0.09, 0.383, -0.547],
            "spear": [0.205, 0.051, -0.012, 0.389, 0.074, -0.119, 0.011, -0.281, -0.115, -0.203, -0.139, -0.212, 0.302, -0.427, 0.373, -0.303, -0.353, 0.002, -0.226, 0.158, -0.366, -0.042, -0.119, -0.126, 0.276, 0.172, 0.145, 0.267, 0.323, -0.031, 0.359, 0.188, 0.344, -0.101, -0.14, -0.414, 0.139, -0.328, 0.023, -0.272, 0.025, -0.302, 0.049, -0.113, 0.118, 0.259, -0.095, 0.36],
            "swords": [-0.28, 0.272, 0.004, -0.124, 0.179, 0.241, 0.233, 0.342, -0.162, 0.538, 0.252, 0.105, -0.208, 0.036, 0.035, 0.202, 0.118, 0.021, 0.166, -0.158, 0.175, -0.259, -0.112, 0.085, -0.129, 0.046, 0.28, -0.034, -0.112, -0.004, -0.022, 0.118, -0.098, -0.154, 0.035, 0.054, -0.137, 0.074, 0.117, 0.056, 0.043, 0.028, 0.04, 0.036, -0.336, -0.262, 0.092, -0.282],
            "axe": [0.071, -0.452, 0.037, -0.217, -0.139, -0.114, -0.124, -0.109, 0.115, -0.45, -0.141, 0.167, -0.088, 0.34, -0.378, 0.165, 0.271, -0.025, 0.092, -0.002, 0.164, 0.265, 0.201, -0.02, -0.281, -0.078, -0.484, -0.348, -0.081, 0.0, -0.463, -0.208, -0.316, 0.389, 0.093, 0.393, -0.115, 0.242, -0.331, -0.026, 0.052, 0.056, -0.074, 0.19, 0.183, -0.002, 0.181, -0.044],
            "progress": [-0.301, -0.439, 0.255, -0.395, -0.634, -0.302, 0.105, 0.003, -0.032, 0.524, 0.342, 0.021, -0.585, 0.077, 0.729, 0.402, 0.154, 0.289, 0.473, -0.866, 0.074, -0.223, -0.232, -0.19, 0.842, 0.481, 0.049, -0.317, -0.289, 1.193, 0.529, 0.879, -0.004, -0.398, -0.596, 0.126, 0.226, 0.305, -0.558, 0.182, 0.21, -0.262, -0.775, -0.192, 0.499, 0.29, -0.394, -0.6],
            "lateness": [-0.393, -0.704, 0.159, -0.116, -0.783, -0.145, -0.19, 0.101, -0.289, 0.713, 0.292, -0.241, -0.333, 0.33, 0.462, 0.626, 0.361, 0.406, 0.014, -0.73, 0.608, -0.152, -0.122, -0.607, 0.999, 0.525, -0.618, -0.239, -0.086, 0.75, 0.918, 1.011, 0.247, -0.835, -0.138, -0.247, -0.116, 0.523, -0.817, -0.389, 0.432, 0.037, -0.408, -0.49, 0.861, -0.072, -0.242, -0.491],
            "twin_idle": [-0.06, 0.162, 0.072, -0.073, 0.244, 0.232, -0.241, 0.35, 0.142, -0.003, -0.053, -0.129, -0.129, -0.062, 0.235, 0.064, -0.033, -0.449, -0.005, -0.215, -0.009, -0.228, -0.14, 0.099, -0.296, -0.181, 0.236, 0.109, -0.056, -0.392, -0.363, -0.038, 0.068, -0.136, 0.161, 0.019, -0.091, -0.059, 0.011, -0.313, 0.398, -0.11, 0.175, 0.129, 0.106, -0.12, 0.168, -0.316],
            "was_hidden": [-0.069, 0.17, 0.227, 0.025, -0.054, 0.218, 0.105, 0.102, -0.175, -0.221, 0.148, 0.143, -0.003, 0.136, 0.293, 0.138, -0.207, -0.25, 0.275, 0.111, -0.105, -0.204, 0.093, -0.131, -0.028, -0.43, -0.005, -0.488, 0.167, 0.036, -0.184, -0.287, 0.064, -0.028, -0.064, 0.268, -0.198, -0.214, 0.183, -0.362, -0.068, 0.282, -0.128, 0.154, -0.242, -0.032, -0.102, -0.231],
            "known": [0.084, -0.209, -0.084, -0.011, 0.234, 0.218, -0.288, 0.158, 0.224, -0.077, -0.123, -0.304, -0.31, -0.419, -0.054, -0.156, 0.008, -0.033, -0.15, 0.15, 0.045, 0.042, 0.369, 0.247, -0.403, 0.353, 0.199, 0.443, -0.564, -0.257, 0.65, 0.134, -0.279, 0.226, 0.276, -0.388, -0.051, -0.166, -0.117, -0.006, 0.141, -0.075, 0.21, 0.168, 0.174, -0.171, 0.212, 0.344],
            "lead": [0.084, 0.203, 0.029, 0.214, 0.04, -0.174, -0.112, -0.079, 0.393, 0.206, 0.169, 0.131, -0.499, -0.012, 0.169, -0.224, 0.327, 0.019, 0.29, -0.159, -0.184, 0.076, 0.041, 0.129, 0.066, 0.128, -0.319, -0.057, 0.075, -0.194, -0.28, -0.025, -0.234, 0.162, -0.286, -0.125, 0.024, 0.037, 0.406, -0.23, -0.235, -0.034, -0.222, 0.018, 0.089, 0.05, 0.085, -0.139],
            "enemies_resting": [0.019, -0.086, 0.16, -0.09, -0.193, 0.06, -0.039, 0.164, 0.01, -0.082, 0.266, 0.075, -0.092, 0.027, 0.141, 0.033, 0.174, -0.08, 0.208, 0.109, 0.05, 0.113, -0.134, -0.062, 0.056, 0.034, 0.147, -0.205, 0.164, 0.152, -0.285, 0.153, -0.027, -0.162, -0.034, 0.118, 0.017, 0.05, 0.067, -0.182, 0.119, 0.003, -0.16, 0.034, -0.081, 0.153, -0.179, 0.13],
        },
        "by_input": {
            "shown": [-0.181, 0.127, -0.18, 0.368, -0.404, 0.414, -0.365, 0.049, -0.202, 0.073, 0.011, 0.077, -0.119, -0.017, -0.044, -0.106, -0.208, -0.199, -0.13, 0.062, -0.113, 0.002, 0.27, 0.466, -0.178, -0.205, 0.067, 0.216, 0.29, 0.035, 0.146, -0.015, 0.058, 0.281, 0.421, 0.033, -0.285, -0.365, 0.064, 0.341, 0.295, 0.178, -0.248, -0.041, -0.086, 0.108, -0.125, -0.085],
            "popped_up": [0.413, 0.571, -0.131, 0.712, 0.001, 0.258, -0.592, -0.478, 0.136, -0.17, -0.882, -0.049, -1.527, -0.008, -0.776, 0.104, 0.689, -0.963, -0.304, -1.837, -0.862, -1.59, -0.308, 0.98, -0.571, 0.439, -0.054, 0.168, 0.123, 0.335, -0.209, 0.442, 0.05, -1.058, -0.025, 0.021, 0.086, -0.85, -0.263, -1.089, -1.077, -0.27, -0.532, -0.367, 0.199, 0.299, 0.677, -1.387],
            "hid_at_origin": [0.121, -0.803, 0.317, -0.559, -0.085, -0.228, 0.198, -0.948, 0.199, 0.01, -0.463, -0.236, 0.387, 0.023, 0.05, -0.213, 0.037, -0.801, 0.169, 0.329, 0.125, -0.002, -0.232, -0.049, -0.8, 0.469, 0.142, -0.004, 0.006, -0.702, -0.177, 0.042, -0.116, 0.018, -0.253, -0.131, 0.11, 0.126, 0.135, 0.022, 0.206, 0.126, 0.333, -0.273, -0.408, -0.524, 0.195, -0.186],
            "slipped_away": [0.403, 0.506, 0.424, -0.085, 0.544, -0.618, 0.346, 0.634, 0.251, -0.544, 0.393, 0.239, 0.706, 0.481, -0.468, 0.485, 0.415, 0.156, -0.555, -0.306, -0.762, 0.687, 0.292, -0.57, 0.415, 0.029, -0.484, -0.014, -0.875, 0.307, 0.237, 0.323, -0.405, -0.7, -0.161, 0.362, 0.194, -0.228, -0.969, -0.388, -0.678, -0.589, 0.068, -0.001, 0.645, 0.754, 0.53, 0.646],
            "vanished_near": [-0.016, -0.179, -0.106, -0.106, 0.181, -0.416, -0.327, 0.618, 0.167, 0.484, 0.044, -0.31, -0.391, -0.285, -0.087, 0.233, -0.1, 0.269, -0.175, -0.285, -1.41, -0.137, -1.769, -0.457, 0.235, 0.552, -0.321, 0.362, -0.727, -0.648, 0.296, -0.055, 0.243, -1.019, -0.379, -0.445, 0.372, 0.035, 0.194, 0.781, -0.445, -0.634, 0.183, 0.436, 0.595, -0.012, 0.12, -0.04],
            "vanished_far": [-0.436, -0.475, 0.391, -0.653, 0.325, 0.236, 0.342, -0.158, 0.519, -0.092, 0.51, -0.064, -0.411, 0.247, 0.212, 0.367, -0.025, 0.099, 0.07, -0.539, 0.005, -1.231, -0.142, -0.59, 0.078, 0.366, 0.123, -0.087, 0.021, 0.518, 0.603, -0.873, -0.376, -0.373, -0.466, 0.195, 0.176, 0.1, -0.224, -0.24, -0.22, -0.937, 0.556, -0.59, -0.264, 0.061, 0.07, 0.392],
            "lurking": [-0.215, 0.152, 0.211, -0.336, 0.23, -0.801, 0.227, -0.075, 0.303, 0.08, -0.236, 0.015, -0.132, 0.179, 0.209, 0.068, 0.341, 0.301, -0.092, 0.132, 0.486, -0.116, -0.175, -0.591, 0.545, -0.105, 0.347, -0.089, -0.11, -0.141, -0.506, -0.066, 0.348, -0.231, -0.239, 0.225, 0.224, 0.405, 0.532, -0.708, -0.202, -0.223, 0.157, -0.083, -0.04, -0.252, -0.076, 0.251],
            "threat": [-0.133, 0.683, 0.006, 1.108, 0.406, -0.561, 0.976, 0.367, 0.402, -1.116, -1.489, -0.159, 0.229, -1.033, -3.312, -0.045, 0.565, 0.258, -2.448, 0.179, -0.865, -0.976, 0.755, 0.375, 0.31, -0.262, -0.318, 1.095, -0.552, 0.654, -1.845, -0.746, -0.561, 0.499, -1.027, -0.174, -1.439, 1.112, -1.234, 0.304, -1.313, -0.051, -1.289, -1.075, -0.883, 0.298, 0.617, 0.859],
            "threat_by_step": [0.168, 0.459, 0.268, -0.138, 0.373, -0.215, -0.136, 0.576, 0.091, 0.769, 0.196, 0.092, -0.103, 0.077, -0.148, 0.259, -0.378, -0.228, 0.47, 0.123, -0.445, 0.149, 0.083, -0.283, 0.073, 0.108, -0.409, -0.081, -0.643, 0.197, 0.353, -0.959, -0.52, -0.125, 0.012, -0.709, 0.147, 0.215, 0.148, -0.126, 0.076, -0.767, 0.673, -0.198, -0.204, -0.627, 0.127, 0.07],
            "double_seen": [-0.061, -0.567, -0.265, -0.475, 0.161, -0.4, -0.534, -0.0, -0.255, 0.988, -1.297, 0.317, -0.948, 0.333, 0.272, -0.513, -0.241, 0.088, -0.558, -0.236, 0.901, 0.255, -0.331, 0.861, -0.401, -0.922, -1.242, 0.595, -1.188, 0.45, 0.342, -0.036, 0.433, 0.269, -0.509, -2.108, 0.142, 0.093, 0.893, 0.55, -0.134, -0.835, -0.031, -1.125, -0.214, -0.407, 0.085, 0.464],
            "double_unseen": [0.017, 0.011, -0.563, 0.661, 0.313, -0.797, 0.043, -0.103, -0.91, 0.126, 0.376, -0.585, 0.376, -0.573, -1.131, 0.891, -1.046, 0.445, -0.466, 0.658, 0.514, 0.636, -0.691, 0.05, 0.461, -0.032, -0.544, 0.597, -0.309, -0.054, -0.829, -0.643, 0.228, 0.018, 0.56, -0.872, 0.296, 0.332, -0.237, 0.769, -0.176, 0.292, -0.901, -1.44, 0.711, -0.851, -0.327, -1.115],
            "stray_paint": [-0.348, 2.314, -0.046, 0.261, -1.446, -0.85, -0.01, 1.129, -2.08, 0.288, -0.563, -0.255, 1.393, -0.189, -0.155, 0.584, -2.279, -0.39, -0.58, 0.089, -1.371, 0.006, 0.457, -0.134, -0.013, -0.362, -0.159, 0.47, 0.449, -0.557, -0.439, 1.949, 1.827, 0.118, -0.572, -1.024, -1.487, -2.481, -0.544, -0.087, 1.015, 0.393, -0.987, 1.311, 0.736, 0.26, -2.096, 0.656],
            "guarded": [-0.53, 1.988, 0.222, 0.672, 0.631, 1.284, -0.78, 1.396, 0.335, -1.123, -0.425, -0.033, 1.239, -0.172, 1.67, -0.007, -1.492, -0.139, -1.572, 1.049, 1.675, 1.439, 0.538, 0.848, -0.616, -1.253, -0.88, 0.667, 1.259, -0.344, 1.061, 0.186, -0.16, -0.853, 1.801, 1.637, 0.694, -1.399, -1.088, -0.643, 1.607, 0.312, -0.844, -2.141, -0.757, -0.398, -0.358, 1.071],
            "avenged": [0.115, -0.708, 1.474, 1.172, 1.107, 0.396, 0.415, 1.234, 0.09, -1.894, -1.947, 0.769, 1.136, -4.233, 0.016, 0.609, -0.581, 0.22, 0.601, 0.398, 0.283, 0.593, 0.082, -2.886, -0.855, -0.405, -1.525, -2.88, 0.914, -0.19, 1.245, -0.785, -0.193, 0.587, 0.25, 1.734, 0.42, -0.704, -1.293, 0.581, 0.512, 0.076, 0.882, 1.046, -0.208, 0.396, -0.045, -0.798],
            "hidden_threat": [0.729, -0.13, 0.332, -0.359, 0.052, 0.025, 0.58, 0.065, 0.219, 0.39, -0.855, 0.421, 0.646, -0.21, -2.19, 0.243, 0.678, -0.046, 0.066, -0.541, 0.036, 0.742, 0.082, -1.318, 0.181, -0.54, -0.655, 0.456, 0.156, 0.69, -0.566, -1.285, -0.672, -0.297, -0.153, -0.792, -0.702, 0.319, -0.057, -0.151, -0.088, -0.008, 0.995, -0.777, -0.368, 0.476, -0.012, 0.216],
            "double_threat": [0.683, 0.638, 0.482, -0.786, 0.286, 0.911, 0.097, 0.17, -1.372, -0.859, -0.06, 0.088, 0.922, 0.309, -1.602, -0.206, -0.371, -0.3, 0.778, -1.212, 0.681, 0.529, 0.45, -1.288, -0.865, -1.336, -0.861, -1.253, 1.019, 0.038, -0.592, -1.943, 0.758, -1.433, 1.053, -0.351, -0.06, -0.316, -0.584, -1.804, 0.564, -0.015, -1.537, 0.459, -1.486, -0.209, 0.143, -1.195],
            "strikes": [0.007, 0.019, -0.143, -0.099, 0.002, -0.038, -0.029, 0.133, -0.12, 0.115, -0.088, 0.073, 0.061, -0.087, -0.064, 0.001, 0.003, -0.08, -0.19, 0.38, -0.059, -0.1, -0.228, 0.014, 0.038, -0.074, 0.214, 0.051, 0.254, -0.059, 0.246, 0.238, 0.087, -0.048, 0.135, -0.105, -0.062, -0.255, 0.261, -0.055, 0.029, 0.121, -0.009, 0.069, 0.133, 0.256, 0.07, -0.113],
            "gain": [-0.004, -0.14, -0.183, -0.047, -0.206, 0.022, -0.109, 0.121, 0.128, 0.074, -0.226, 0.126, -0.159, -0.168, -0.11, -0.039, -0.013, -0.074, 0.002, 0.113, -0.006, 0.141, 0.057, -0.006, 0.088, -0.244, 0.019, -0.061, 0.232, 0.002, -0.082, 0.067, -0.061, 0.143, 0.026, -0.175, -0.171, 0.003, 0.204, 0.074, 0.137, -0.095, 0.246, 0.252, -0.039, 0.27, -0.122, 0.084],
            "late_gain": [-0.084, -0.632, -0.361, 0.028, -0.544, -0.666, 0.094, -0.042, -0.591, 0.242, -0.015, -0.244, 0.084, -0.087, -0.229, 0.194, -0.002, 0.116, 0.075, -0.192, 0.173, 0.135, 0.195, 0.127, 0.345, -0.019, -0.018, 0.157, 0.161, 0.273, 0.391, 0.493, 0.499, 0.008, -0.603, -0.311, -0.141, 0.247, -0.532, 0.54, -0.17, 0.087, -0.211, 0.038, 0.383, 0.005, -0.807, -0.265],
            "from_enemy": [0.072, -0.161, -0.067, -0.177, -0.176, 0.054, -0.082, -0.007, 0.107, 0.149, -0.032, 0.214, -0.253, -0.186, 0.033, -0.085, 0.125, -0.096, 0.065, -0.029, 0.124, 0.324, 0.068, -0.026, -0.051, 0.079, 0.16, -0.07, 0.268, 0.159, -0.199, 0.072, 0.096, 0.104, -0.154, 0.036, -0.157, -0.025, 0.13, -0.043, 0.127, 0.023, 0.23, 0.036, -0.144, 0.086, -0.269, -0.014],
            "from_mates": [0.562, -0.848, -0.367, 0.768, -0.188, -0.369, -0.484, -2.39, -0.103, 0.388, 0.212, 0.166, -0.09, -0.345, 0.269, -0.21, -0.547, -0.558, 0.138, 0.152, -0.587, 0.2, -2.053, -0.21, -0.412, -0.033, 0.343, -0.11, -0.423, 0.01, -0.451, 0.254, -0.02, -0.752, -0.319, -0.117, -0.095, 0.433, 0.89, -0.028, 0.332, -0.256, -0.166, 0.238, -0.075, -0.457, -0.195, -1.939],
            "remote_gain": [0.451, 0.118, -0.353, -0.369, -0.287, 0.181, -0.103, -0.023, 0.138, 0.047, -0.157, 0.208, 0.001, -0.066, 0.089, -0.284, 0.498, -0.274, 0.079, -0.528, -0.061, 0.194, -0.09, 0.112, -0.277, 0.13, -0.119, -0.248, 0.784, 0.24, -0.22, 0.21, 0.011, 0.319, -0.04, 0.037, -0.687, -0.142, 0.212, 0.046, 0.23, -0.212, 0.428, 0.187, -0.169, 0.248, -0.454, 0.548],
            "homely_gain": [0.074, -0.085, -0.026, -0.269, 0.091, -0.223, 0.078, -0.067, -0.184, 0.037, -0.13, -0.033, -0.219, 0.025, 0.042, 0.285, -0.172, -0.016, 0.232, 0.213, 0.224, -0.146, -0.176, -0.035, -0.001, -0.07, -0.019, -0.244, -0.004, -0.356, -0.224, -0.21, -0.036, 0.134, 0.051, -0.002, 0.038, 0.277, -0.144, 0.223, -0.261, -0.185, 0.229, -0.018, 0.203, -0.018, 0.212, -0.349],
            "doomed_gain": [-0.606, -0.339, -0.343, -0.045, -0.78, -0.482, 0.727, -0.014, -0.367, 0.396, -0.087, -0.205, -0.999, 0.605, 0.647, 0.759, -1.177, 0.631, 0.44, -0.309, 0.867, -0.012, 0.66, -0.016, 1.236, 0.01, -0.471, 0.283, -0.218, 0.848, -0.631, 1.905, 0.799, 0.315, -0.555, -0.383, -1.264, -0.426, 0.255, -0.507, 1.193, 0.097, 1.074, 0.486, 0.105, 0.495, -1.034, -0.014],
            "contested_gain": [0.188, 0.132, -0.253, -0.04, -0.115, 0.014, 0.266, 0.255, 0.077, -0.065, -0.374, -0.067, -0.486, -0.145, -0.029, 0.148, -0.045, -0.194, 0.034, -0.063, -0.013, 0.109, 0.213, 0.32, 0.075, -0.16, -0.012, -0.049, 0.063, 0.056, -0.035, -0.118, 0.052, 0.354, -0.125, 0.048, -0.093, -0.36, 0.227, -0.146, 0.046, 0.11, 0.586, 0.008, -0.136, 0.322, -0.545, 0.22],
            "shared_gain": [-0.598, 0.138, -0.006, -0.056, -0.307, 0.315, 0.038, 0.348, 0.038, 0.764, 0.122, 0.259, -0.33, -0.362, 0.291, 0.282, -0.01, -0.374, 0.596, 0.842, -0.591, 0.096, -0.002, -0.188, 0.076, -0.397, -0.174, -0.149, 0.089, -0.708, -0.155, -0.548, -0.97, -0.542, 0.159, -0.676, 0.205, -0.609, 0.947, -0.178, 0.257, 0.524, 0.496, 0.176, -0.341, 0.38, -0.059, -0.238],
            "injury": [-0.51, 0.275, -0.24, 0.322, -0.686, -0.635, 0.37, -0.718, -0.309, -0.306, -0.527, 0.027, -0.054, -1.021, 0.364, -0.947, 0.133, 0.822, -0.359, -0.33, 0.314, 0.036, -0.086, 0.359, 1.047, 0.323, -0.211, 0.206, 0.456, 0.977, 0.303, 0.727, 0.167, 0.418, -0.209, 0.19, 0.132, -0.263, 0.633, -0.22, 0.174, 0.318, 0.502, 0.086, 0.453, 0.191, -0.663, 0.845],
            "twin_injury": [0.683, -1.092, -0.199, -0.124, 0.607, 0.155, -0.188, -0.742, 0.5, -0.078, -1.161, -0.553, -0.289, -0.74, 0.085, -0.131, -0.449, 0.155, 0.678, 1.423, -0.778, -0.124, -0.404, 0.019, -0.543, 0.975, 1.043, 0.047, -0.225, -0.682, 0.678, 0.724, -0.376, 0.302, 0.308, 0.232, 0.554, -0.307, 0.907, 0.03, -0.773, 0.282, -0.961, 0.435, -0.238, -0.146, -0.439, -1.503],
            "traces": [0.069, -0.096, 0.11, 0.018, -0.087, 0.091, 0.021, 0.091, 0.268, 0.3, 0.211, -0.054, -0.191, 0.109, 0.102, -0.008, -0.216, -0.104, 0.219, -0.201, 0.084, 0.07, 0.062, -0.01, -0.05, -0.1, -0.094, -0.119, 0.037, -0.041, -0.115, -0.01, -0.01, -0.007, -0.217, -0.228, -0.012, -0.159, 0.41, 0.008, 0.091, 0.037, 0.208, -0.149, 0.047, -0.007, -0.137, -0.136],
            "telltale": [0.102, -0.109, 0.107, -0.04, 0.063, 0.173, 0.064, -0.077, 0.199, -0.072, 0.083, 0.092, -0.044, -0.142, 0.141, -0.035, -0.136, -0.232, -0.07, 0.053, 0.032, -0.167, -0.119, -0.101, -0.074, -0.077, 0.145, 0.063, 0.358, 0.026, -0.144, 0.123, 0.08, 0.056, 0.103, -0.164, 0.141, -0.237, 0.071, -0.158, -0.107, -0.034, 0.101, 0.016, -0.004, 0.213, -0.072, -0.028],
            "next_gain": [-0.851, -0.01, 0.188, 0.099, -0.279, 0.19, -0.461, -0.44, -0.433, -0.055, -0.304, 0.018, 0.019, -0.092, -0.12, -0.159, -0.213, 0.277, -0.143, 0.079, 0.374, 0.147, -0.033, 0.125, 0.276, 0.009, -0.671, 0.375, -0.178, 0.074, 0.295, 0.453, 0.17, 0.346, -0.094, -0.329, 0.223, 0.11, 0.227, 0.273, 0.402, 0.061, -0.032, -0.665, 0.41, -0.195, -0.16, -0.308],
            "next_gain_here": [-0.392, 0.119, 0.011, 0.054, -0.077, 0.227, -0.309, 0.051, -0.291, -0.107, -0.142, -0.042, -0.021, -0.201, -0.044, -0.144, -0.412, 0.199, -0.013, -0.071, -0.123, -0.294, -0.025, -0.2, 0.173, 0.117, -0.075, 0.201, 0.048, -0.088, 0.253, 0.169, 0.274, 0.002, 0.27, -0.082, 0.058, -0.029, 0.205, -0.116, 0.315, 0.024, 0.09, -0.254, 0.104, -0.059, -0.047, 0.204],
            "next_quiet_gain": [-0.522, 0.184, -0.004, 0.096, -0.487, 0.144, -0.546, -0.135, -0.282, 0.283, 0.015, 0.043, -0.114, -0.339, -0.81, 0.027, -0.17, -0.02, 0.287, 0.538, 0.176, 0.074, -0.533, -0.239, -0.166, -0.056, -0.228, -0.092, -0.397, -0.014, -0.102, -0.146, -0.159, -0.055, 0.054, -0.523, -0.054, -0.181, 0.022, 0.017, 0.188, 0.12, -0.036, -0.084, 0.177, 0.02, -0.261, -0.188],
            "next_injury": [-0.018, 0.178, 0.813, -0.705, -1.997, 0.505, -1.326, 0.238, -0.601, 0.277, -0.021, -0.151, -0.233, 0.869, 0.451, 0.669, 0.316, -0.08, 0.19, -0.395, 0.782, 1.478, -0.172, -0.529, 0.156, 1.22, -0.507, -0.081, 0.928, 0.739, -0.261, 1.4, -0.104, -0.299, 1.043, 0.159, -0.296, 0.187, -0.693, -0.164, 0.835, 0.684, 0.237, -0.633, 1.022, 0.708, -0.129, 0.397],
            "near_riches": [0.105, -0.434, -0.117, 0.159, -0.159, 0.193, 0.045, -0.218, -0.252, -0.313, -0.018, 0.216, 0.302, -0.212, -0.19, -0.274, -0.25, -0.256, -0.031, -0.058, 0.339, 0.072, 0.169, 0.011, -0.414, -0.137, -0.201, 0.36, 0.57, 0.028, -0.428, 0.145, 0.053, -0.142, 0.208, -0.298, -0.097, 0.048, -0.097, -0.054, 0.156, 0.015, -0.011, 0.2, -0.032, 0.047, -0.322, 0.101],
            "far_riches": [0.001, -0.249, -0.231, 0.077, -0.185, 0.276, -0.152, -0.078, -0.088, -0.347, -0.381, 0.07, 0.409, -0.429, 0.053, -0.141, -0.119, -0.213, -0.227, -0.168, -0.045, -0.191, -0.035, -0.216, -0.409, -0.188, 0.156, 0.484, -0.082, 0.116, -0.323, 0.178, 0.231, 0.014, 0.41, -0.362, -0.151, 0.064, -0.172, 0.244, 0.009, -0.066, 0.241, 0.373, -0.116, -0.005, -0.122, -0.103],
            "prey_shown": [-0.213, -0.922, -0.843, 0.857, 0.738, -1.287, 0.119, -0.65, 0.884, -0.857, -0.154, -0.299, 0.627, -0.239, 0.302, -1.133, 0.295, 0.103, -0.041, -0.596, -0.411, 0.058, 0.617, 1.358, 0.471, 0.402, 0.299, -0.138, 0.158, -0.046, -0.033, -0.651, -0.609, 1.007, -0.822, 0.285, 0.251, 0.303, 0.086, 1.258, -0.614, -1.467, 0.006, -0.531, -0.258, -0.545, 0.202, 0.057],
            "prey_hidden": [0.185, 0.635, -0.535, 0.604, 0.087, 0.205, 0.448, -0.267, 0.658, 0.045, -0.678, -0.178, 0.268, -0.795, 0.96, -0.543, 0.341, 0.133, -0.377, 0.222, 0.065, -0.447, 0.251, 0.296, 0.276, -0.104, -0.043, 0.386, 0.172, -0.174, -0.386, -0.782, 0.037, -0.059, -0.36, -0.209, 0.894, 0.332, -0.671, 0.044, -0.183, -0.611, -0.393, -0.366, -0.059, -0.085, -0.2, 0.266],
            "prey_close": [-0.599, 0.049, -1.603, 0.549, 0.117, 0.278, -0.169, 0.352, -0.153, 0.278, -1.178, -0.128, -0.338, -0.688, 0.144, -0.302, 0.453, 0.053, -0.525, 0.114, -1.123, -0.584, 0.343, 0.728, 0.138, 0.054, 0.971, 0.498, 0.776, -0.145, -0.48, -1.036, 0.177, -0.627, -1.067, -0.222, 0.453, 0.221, 0.17, -0.362, -1.052, -0.226, 0.071, -0.102, -1.064, 0.11, 0.046, 0.473],
            "twin_prey": [0.135, 0.343, -0.746, 0.197, 0.38, 0.2, 0.337, -0.282, -0.1, 0.123, -0.398, -0.154, -0.287, 0.006, -0.409, 0.015, -0.108, 0.15, -0.033, 0.228, 0.261, -0.197, -0.035, 0.668, 0.408, -0.245, -0.235, 0.196, -0.338, 0.159, 0.408, -0.16, 0.368, 0.613, -0.091, -0.296, 0.584, -0.125, 0.334, 0.274, -0.407, -0.63, -0.492, -0.103, -0.326, -0.095, 0.034, 0.538],
            "next_threat": [-0.016, -0.178, -0.162, 0.245, 0.343, 0.106, 0.087, 0.333, 0.466, -0.177, -0.054, -0.015, -0.056, 0.074, 0.414, 0.095, 0.304, -0.251, -0.371, -0.234, 0.544, 0.026, 0.36, 0.092, -0.04, 0.536, -0.174, 0.052, -0.173, -0.103, 0.066, 0.058, -0.303, 0.068, -0.243, 0.278, 0.141, 0.327, -0.739, 0.392, -0.043, -0.143, -0.149, -0.465, 0.194, -0.334, 0.358, -0.275],
            "twin_threat": [0.878, 0.277, 0.302, -0.43, -0.478, 0.514, -0.376, 0.269, 0.05, -0.9, 0.147, 0.001, 0.509, 0.397, 0.321, 0.174, -0.004, -0.831, -0.706, 0.686, -0.495, 0.339, 0.744, 0.06, -1.079, -0.399, 0.628, 0.525, 0.532, -0.431, -0.057, -0.438, -0.388, 0.297, 0.084, 0.69, -0.024, -0.629, -0.656, 0.37, -0.294, 0.372, -0.49, 0.806, -0.439, 0.934, -0.376, 0.883],
            "crowd": [0.03, -0.194, -0.67, 0.586, -0.079, 0.197, 0.116, -0.417, -0.087, -0.847, -0.653, 0.128, 0.444, -0.482, 0.504, -0.419, 0.461, 0.128, -0.721, -0.624, 0.013, 0.264, 0.424, 0.166, 0.199, 0.757, -0.383, 0.304, 0.258, -0.048, 0.333, 0.585, 0.082, 0.287, -0.21, 0.045, -0.146, 0.126, -0.032, 0.254, 0.646, 0.377, -0.108, -0.24, 0.412, 0.21, 0.226, 0.659],
            "ambush": [-0.468, 0.155, 0.401, 0.364, -0.165, -0.034, -0.01, -0.134, 0.654, 0.182, 1.049, 0.137, 0.268, 0.196, -0.388, -0.446, -0.277, -0.292, 0.609, 0.308, -0.031, -0.381, -0.262, 0.246, -0.174, 0.212, -0.364, -0.501, 0.253, 0.399, -0.372, 0.177, -0.325, -0.584, -0.045, -0.316, 0.901, -0.954, 0.161, -0.76, -0.705, -0.586, -1.731, 0.093, -0.146, 1.428, -0.961, -0.273],
            "company": [0.375, -0.775, 0.652, -0.004, -0.082, -0.076, 0.507, -0.446, -0.224, -0.219, 0.531, 0.065, -1.042, 0.323, -0.629, 0.015, 0.063, -0.17, 0.109, 0.817, -0.203, 0.034, -0.048, -0.076, -0.59, -0.226, 0.471, -0.87, -0.2, -0.274, 0.12, -0.102, 0.139, 0.254, -0.169, 0.369, -0.022, -0.198, -0.411, 0.344, -0.155, 0.617, -0.243, 0.307, -0.543, 0.339, 0.412, 0.571],
            "remoteness": [0.189, 0.832, -0.547, -0.107, 0.396, 0.302, 0.246, -0.496, 0.444, -0.39, -0.52, 0.173, -0.062, -0.689, 0.11, -0.809, 0.575, 0.161, 0.396, -0.487, 0.028, 0.044, -0.36, 0.002, -0.533, 0.496, -0.314, -0.184, -0.129, 0.281, 0.086, -0.15, -0.884, -0.22, -0.19, -0.278, -0.027, 0.108, 0.755, -0.832, -0.182, -0.054, 0.479, -0.328, 0.167, -0.365, -0.023, 0.37],
            "homeliness": [0.057, -0.198, 0.1, -0.355, 0.08, 0.059, 0.065, -0.073, 0.089, 0.145, 0.055, 0.014, -0.307, 0.172, 0.046, 0.209, 0.019, 0.183, 0.403, 0.203, -0.166, 0.127, -0.155, -0.157, 0.019, -0.13, -0.058, -0.19, 0.079, -0.095, 0.049, 0.006, 0.046, -0.042, 0.149, 0.15, 0.029, -0.004, -0.144, -0.008, 0.034, 0.092, -0.053, 0.264, -0.195, -0.015, 0.062, -0.249],
            "view": [0.09, 0.305, -0.218, 0.035, -0.117, 0.167, 0.015, 0.11, 0.541, 0.033, -0.557, -0.209, 0.803, -0.65, 0.965, -0.466, 0.254, 0.118, -0.111, -0.487, -0.567, -0.2, -0.111, -0.314, 0.346, 0.406, 0.14, 0.428, -0.07, -0.078, -0.286, -0.354, -0.251, -0.015, -0.209, -0.708, 0.425, 0.456, 0.231, 0.054, -0.169, -0.124, 0.544, 0.074, -0.05, 0.239, -0.009, -0.149],
            "seen": [0.052, 0.227, -0.143, 0.205, 0.124, -0.246, 0.267, -0.171, 0.497, -0.195, -0.142, 0.066, 0.232, 0.048, 0.236, -0.119, 0.318, 0.005, 0.115, 0.022, 0.307, -0.37, 0.655, 0.608, -0.066, 0.394, 0.082, -0.051, 0.048, 0.155, -0.064, -0.202, -0.158, 0.408, -0.387, 0.192, 0.401, 0.212, -0.109, 0.223, -0.154, -0.113, 0.118, -0.288, 0.202, -0.002, -0.068, 0.43],
            "east": [0.098, -0.185, 0.114, -0.011, -0.21, 0.154, -0.088, 0.187, 0.169, -0.182, -0.138, 0.004, 0.096, -0.023, -0.082, 0.076, 0.117, -0.023, -0.073, -0.073, 0.176, 0.113, 0.04, 0.159, -0.025, 0.201, -0.281, -0.113, -0.079, 0.147, -0.025, -0.011, -0.267, 0.082, 0.09, 0.024, -0.218, 0.092, 0.235, 0.052, 0.121, 0.01, -0.038, -0.058, 0.216, 0.113, 0.038, -0.075],
            "south": [0.174, 0.026, 0.276, -0.251, -0.033, -0.137, 0.026, 0.156, 0.142, 0.393, 0.03, -0.107, -0.281, 0.388, -0.088, 0.374, 0.15, 0.271, 0.385, 0.163, -0.142, 0.129, 0.1, -0.028, 0.153, -0.011, -0.225, -0.516, 0.075, -0.238, -0.02, -0.517, -0.204, 0.106, 0.011, 0.205, -0.301, 0.255, -0.067, 0.283, 0.064, 0.183, -0.222, 0.209, -0.062, -0.022, -0.006, -0.218],
            "edge": [0.0, 0.722, -0.118, -0.106, -0.206, 0.141, -0.188, -0.421, -0.24, -0.221, -0.303, -0.131, -0.27, -0.521, -0.291, -0.793, 0.276, -0.028, 0.423, -0.12, -0.001, 0.049, 0.238, 0.465, -0.548, 0.084, -0.192, 0.181, -0.186, 0.001, 0.001, 0.09, -0.54, 0.003, 0.205, -0.275, -0.292, -0.221, 0.34, -0.578, -0.059, -0.008, -0.149, 0.395, 0.621, 0.111, 0.238, 0.312],
            "far_spoils": [-0.114, -0.565, 0.003, -0.32, -0.434, 0.048, 0.206, -0.525, -0.082, -0.311, -0.127, 0.222, -0.158, -0.142, 0.221, -0.065, -0.135, -0.233, 0.192, -0.308, -0.002, -0.264, 0.021, -0.134, 0.036, -0.145, 0.459, 0.265, -0.211, 0.519, -0.254, 0.536, 0.178, -0.044, -0.084, -0.154, -0.114, -0.081, -0.183, 0.354, -0.092, -0.22, -0.201, 0.388, 0.034, 0.303, -0.294, -0.237],
            "hideouts": [0.828, 0.109, 0.589, -0.233, -0.203, -0.448, 0.371, -0.234, 0.18, 0.177, 0.248, -0.179, -0.551, 0.298, 0.278, 0.342, 0.105, 0.109, 0.485, -0.309, -0.915, -0.301, -0.619, -0.065, 0.17, -0.12, 0.084, -0.104, -0.5, 0.205, 0.14, -0.323, -0.541, 0.184, 0.086, 0.3, -0.207, -0.446, -0.204, 0.418, -0.234, 0.248, -0.33, 0.102, -0.297, 0.42, -0.146, -0.566],
            "on_cover": [-0.24, -0.145, 0.147, 0.056, -0.013, 0.16, -0.081, 0.009, -0.197, -0.344, -0.093, -0.04, 0.016, 0.215, 0.018, 0.181, -0.229, 0.166, -0.342, 0.217, -0.315, -0.3, 0.062, -0.235, -0.07, -0.353, 0.1, 0.035, -0.103, -0.091, 0.029, 0.061, 0.194, 0.139, 0.105, -0.11, 0.16, -0.439, -0.054, -0.052, -0.122, -0.232, 0.077, 0.218, -0.023, 0.091, 0.003, -0.231],
            "cover": [-0.011, -0.065, 0.116, 0.103, -0.094, -0.103, 0.117, 0.149, 0.14, -0.032, -0.175, -0.27, -0.04, 0.094, 0.358, 0.07, 0.324, -0.235, -0.096, 0.052, -0.233, -0.374, -0.079, 0.003, 0.009, 0.271, 0.409, -0.083, -0.074, -0.15, -0.235, -0.01, -0.188, 0.006, -0.108, -0.053, -0.309, -0.133, -0.143, 0.349, -0.086, 0.104, 0.232, 0.105, -0.421, -0.16, -0.217, -0.349],
            "walked": [-0.258, 0.076, 0.039, 0.045, -0.054, 0.572, -0.137, -0.093, -0.077, -0.037, -0.193, 0.034, 0.125, -0.359, 0.049, -0.248, 0.12, 0.426, 0.368, -0.891, 0.109, 0.473, 0.012, 0.048, 0.038, 0.302, 0.13, -0.055, -0.273, 0.171, -0.287, -0.18, 0.016, 0.431, 0.379, -0.056, -0.175, 0.236, 0.479, -0.106, 0.364, 0.248, 0.243, -0.422, 0.108, -0.381, 0.096, 0.151],
            "risk": [1.608, -0.458, -1.729, 0.133, 0.772, 0.203, 0.704, -0.11, 0.611, 1.471, -1.093, 0.303, -0.413, -1.748, -2.422, -0.274, 0.82, -1.191, 0.343, -0.139, 0.857, 2.226, -1.016, -0.161, -1.647, -1.171, -4.297, 1.112, -0.296, -0.235, -0.839, -2.15, -2.896, 0.256, 1.214, -3.0, -0.121, 0.951, 0.936, 0.094, 0.941, 0.723, -0.828, -1.243, -2.207, 0.167, 1.756, -1.191],
        },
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
