# Bundled by turnkit (format 1). Edit the original files, not this one.
# To trace a crash back: turnkit bundle THIS_FILE --locate TRACEBACK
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
    # turnkit: "turnbots/common/overlay.py" lines 1-4,4,4-5,7-8,10-40
    """Debug lines that the replay viewer draws on the turn that printed them.

They go to standard error, which no judge reads as a move. Cells are (column, row) from the top left.
"""
    global sys, ENABLED, heat, path, cells, note
    global _emit


    import sys

    # Off in uploads. Test it before computing anything that only an overlay needs.
    ENABLED = False


    def heat(label, values):
        """Shade cells, given as (column, row, value)."""
        if ENABLED:
            _emit("heat", label, [f"{column},{row},{value:.3g}" for column, row, value in values])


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
    # turnkit: "turnbots/samurai/engine/board.py" lines 1,1,1,1,1-2,4,7,7,7-132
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
            self.homeliness = [self._homeliness(square) for square in range(self.size)]

        def square(self, point):
            return point[1] * self.width + point[0]

        def distance(self, one, other):
            return DISTANCE[self.keys[one] - self.keys[other]]

        def actor(self, turn):
            return self._actors[turn % len(ORDER)]

        def in_range(self, weapon, square):
            """The squares that a samurai on `square` can hit in one turn."""
            needs, keys, key = RANGE[weapon], self.keys, self.keys[square]
            return [target for target in self.sights[square] if needs[keys[target] - key] >= ONE_STEP]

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
    # turnkit: "turnbots/samurai/engine/bot.py" lines 1,1,1,1,1-2,4-102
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
    SHORTLIST = 16
    # Squares of lead. Plans closer than this are equal, and one is drawn by lot.
    TIE_MARGIN = 0.05
    WEAPONS = ("spear", "swords", "axe")


    class Candidate:
        __slots__ = ("inputs", "plan", "score")

        def __init__(self, plan, inputs, score):
            self.plan, self.inputs, self.score = plan, inputs, score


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
                self._draw_choice(chosen, appraisal)
            self._known = appraisal.known_after(chosen.plan)
            self.beliefs.acted(chosen.plan)
            return chosen.plan.codes

        def choose(self, shortlist, context):
            """Fitting overrides this, to explore."""
            return max(shortlist, key=lambda candidate: candidate.score + TIE_MARGIN * random.random())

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
            for name, belief in zip(WEAPONS, self.beliefs.enemies):
                likely = [
                    (*self._board.points[at], chance) for at, chance in belief.squares().items() if chance > 1e-3
                ]
                overlay.heat(f"enemy {name}", likely)

        def _draw_choice(self, chosen, appraisal):
            shown = [1.0] + [0.0] * (len(EXPOSURES) - 1)
            squares = self._board.sights[self.beliefs.allies[self._me][1]]
            danger = {square: self._model.risk(shown + appraisal.threats(square, [])) for square in squares}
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
    # turnkit: "turnbots/samurai/engine/features.py" lines 1,1,1,1,1-2,4-6,6,6-247
    """Describes each plan in numbers: what it takes and risks now, and what it leaves for our next turns."""
    global Beliefs, DISTANCE, NO_STEP, ONE_STEP, RANGE, TWO_TURNS
    global TURNS_LOST, Outlook, NO_STRIKE, Plan, EXPOSURES, THREATS
    global STRIKE_FEATURES, FUTURE_FEATURES, FEATURES, CONTEXT, NEAR_DECAY, FAR_DECAY
    global _NEAR, GAIN_UNIT, NEAR_UNIT, FAR_UNIT, VIEW_UNIT, Appraisal


    Beliefs = __turnkit__.take("turnbots.samurai.engine.beliefs", "Beliefs")
    DISTANCE, NO_STEP, ONE_STEP, RANGE, TWO_TURNS = __turnkit__.take(
        "turnbots.samurai.engine.board", "DISTANCE", "NO_STEP", "ONE_STEP", "RANGE", "TWO_TURNS"
    )
    TURNS_LOST, Outlook = __turnkit__.take("turnbots.samurai.engine.outlook", "TURNS_LOST", "Outlook")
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
    THREATS = ("threat", "threat_by_step", "double_seen", "double_unseen", "stray_paint", "guarded")
    STRIKE_FEATURES = (
        *("strikes", "gain", "late_gain", "from_enemy", "from_mates", "remote_gain", "homely_gain"),
        *("doomed_gain", "contested_gain", "shared_gain", "injury", "twin_injury", "telltale"),
    )
    FUTURE_FEATURES = (
        *("next_gain", "next_gain_here", "next_quiet_gain", "next_injury", "near_riches", "far_riches"),
        *("prey_shown", "prey_hidden", "prey_close", "twin_prey", "next_threat", "twin_threat"),
        *("crowd", "ambush", "company", "remoteness", "homeliness", "view", "seen", "cover", "walked"),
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
            self._strikes = {NO_STRIKE: [0.0] * len(STRIKE_FEATURES)}
            self._places = {}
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
                self._outcomes[key] = self.threats(plan.square, struck), self._future(plan, struck)
            threats, future = self._outcomes[key]
            return self._exposure(plan) + threats + self._strike(plan.strike) + future

        def known_after(self, plan):
            _, popped_up, at_origin, slipped, near, far, _ = self._exposure(plan)
            if not plan.hidden:
                return max(self._outlook.seen(plan.square), 0.5 * self._strike(plan.strike)[-1])
            return popped_up + 0.8 * at_origin + 0.6 * slipped + 0.4 * near + 0.15 * far

        def threats(self, square, struck):
            """In the order of THREATS."""
            outlook = self._outlook
            threats = outlook.threats(square, struck)
            double, seen = threats[TWO_TURNS], outlook.seen(square)
            stray_paint = min(1.0, outlook.paint[square])
            return [
                threats[NO_STEP],
                threats[ONE_STEP],
                double * seen,
                double * (1 - seen),
                stray_paint,
                threats[0],
            ]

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
            injury = twin_injury = telltale = 0.0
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
                    telltale = max(telltale, outlook.seen(square))
                for prospect in outlook.prospects:
                    injury += prospect.chances[square] * prospect.stake
                twin_injury += self._twin.chances[square] * self._twin.stake
            self._strikes[strike] = features = [
                *(1.0, gain, gain * self._lateness, from_enemy, from_mates, remote, homely),
                *(doomed, contested, shared, injury, twin_injury, telltale),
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
                here = gain if origin == square else here
                best = max(best, gain)
                quiet = max(quiet, gain * max(0.0, 1 - 1.5 * self._crowd[origin]))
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
            features.append(cover)
            features.append(board.distance(square, self._start) / 3)
            return features

        def _best_gain(self, origin, earlier, taken):
            key = earlier * self._board.size + origin
            if key not in self._best_gains:
                best, gains = 0.0, self._gains
                for strike in range(4 * origin, 4 * origin + 4):
                    gain = 0.0
                    for square in self._struck[strike]:
                        if square not in taken:
                            gain += gains[square]
                    best = max(best, gain)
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
            keys, key, ours = self._board.keys, self._board.keys[square], RANGE[self._me]
            shown_prey = hidden_prey = close = twin_prey = threat = twin_threat = 0.0
            for prospect in self._outlook.prospects:
                standing = prospect.stake
                for taken in struck:
                    standing -= prospect.stake * prospect.chances[taken]
                theirs, is_twin = RANGE[prospect.weapon], prospect is self._twin
                for stand, shown, hidden in prospect.later:
                    offset, chance = keys[stand] - key, (shown + hidden) * standing
                    need = ours[offset] if stand != prospect.home else 0
                    if need >= ONE_STEP and prospect.turns:
                        shown_prey += shown * standing
                        hidden_prey += hidden * standing
                        close += chance if need == NO_STEP else 0.0
                    if theirs[offset] >= ONE_STEP:
                        threat += chance
                    if is_twin and need:
                        if prospect.turns:
                            twin_prey += chance
                        else:
                            twin_threat += chance
            return [shown_prey, hidden_prey, close, twin_prey, threat, twin_threat]

        def _place(self, square):
            if square not in self._places:
                board, outlook = self._board, self._outlook
                ambush = view = 0.0
                for prospect in outlook.prospects:
                    ambush += prospect.resting * 0.8 ** DISTANCE[board.keys[square] - board.keys[prospect.home]]
                for visible in board.sights[square]:
                    view += 0.0 if self._watched[visible] else 1 / VIEW_UNIT
                self._places[square] = [
                    *(self._crowd[square], ambush, self._company[square], board.remoteness[square]),
                    *(board.homeliness[square], view, outlook.seen(square)),
                ]
            return self._places[square]


@__turnkit__.module("turnbots.samurai.engine.habits")
def __body__():
    # turnkit: "turnbots/samurai/engine/habits.py" lines 1-5,5,5-6,8-9,11-184
    """How an enemy is expected to spend a turn.

The odds of a plan are a product: the appeal of each square struck, of the kind of plan, and of the place
where it ends. So a whole spread of positions moves on in a few sums per square, without listing the plans.
"""
    global exp, DISTANCE, Board, Territory, Spread, Landscape
    global EnemyTurn


    from math import exp

    DISTANCE, Board = __turnkit__.take("turnbots.samurai.engine.board", "DISTANCE", "Board")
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
            per_gain, per_remoteness, per_richness = habits["gain"], habits["remoteness"], habits["richness"] / 16
            self.square_appeal = [exp(per_gain * gain) for gain in gains]
            richness = board.blur(gains, 0.6)
            self.place_appeal = [
                exp(per_remoteness * board.remoteness[square] + per_richness * richness[square])
                for square in range(board.size)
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
                for threatened in board.in_range(ally, square):
                    self._end_shown[threatened] *= brave
                    self._end_hidden[threatened] *= lurk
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
    # turnkit: "turnbots/samurai/engine/model.py" lines 1,1,1-2,4,7,7,7-60
    """Turns a plan's features into a score, in squares of lead."""
    global EXPOSURES, FEATURES, THREATS, INPUTS, _FIRST_THREAT, Model
    global _floats, _dot


    EXPOSURES, FEATURES, THREATS = __turnkit__.take(
        "turnbots.samurai.engine.features", "EXPOSURES", "FEATURES", "THREATS"
    )

    INPUTS = (*FEATURES, "risk")
    _FIRST_THREAT = len(EXPOSURES)


    class Model:
        """The fitted weights, as in weights.py.

    `habits` are the enemy's, and `hazards` the chance of an injury per threat, by exposure. `linear` gives a
    rough score. Each of `units` corrects it: (output weight, bias, weights of CONTEXT, weights of INPUTS).
    """

        def __init__(self, weights):
            self.habits = weights["habits"]
            self._hazards = [_floats(weights["hazards"][exposure]) for exposure in EXPOSURES]
            self._linear = _floats([weights["linear"].get(name, 0) for name in INPUTS])
            self._outputs = _floats([unit[0] for unit in weights["units"]])
            self._context = [(float(unit[1]), _floats(unit[2])) for unit in weights["units"]]
            self._rows = [_floats(unit[3]) for unit in weights["units"]]

        def risk(self, features):
            """The chance of being injured before our next turn, from the exposures and threats."""
            risk = 0.0
            for exposure, hazards in enumerate(self._hazards):
                if features[exposure]:
                    for threat in range(len(THREATS)):
                        risk += features[exposure] * hazards[threat] * features[_FIRST_THREAT + threat]
            return min(1.0, max(0.0, risk))

        def rough_score(self, inputs):
            return _dot(self._linear, inputs)

        def biases(self, context):
            return [bias + _dot(weights, context) for bias, weights in self._context]

        def correction(self, inputs, biases):
            total = 0.0
            for unit, row in enumerate(self._rows):
                level = biases[unit] + _dot(row, inputs)
                if level > 0:
                    total += level * self._outputs[unit]
            return total


    def _floats(values):
        return [float(value) for value in values]


    def _dot(weights, values):
        total = 0.0
        for index, value in enumerate(values):
            total += weights[index] * value
        return total


@__turnkit__.module("turnbots.samurai.engine.outlook")
def __body__():
    # turnkit: "turnbots/samurai/engine/outlook.py" lines 1,1,1,1-2,4-5,5,5-6,6,6-7,7,7-134
    """What the enemies may do before our next turn: whom they can hit, what they paint, where they end."""
    global FOG_COVER, Belief, Beliefs, DISTANCE, ONE_STEP, RANGE
    global VISION, EnemyTurn, Landscape, Spread, FOG, LEAST_CHANCE
    global FURTHEST, TURNS_LOST, Prospect, Outlook


    FOG_COVER, Belief, Beliefs = __turnkit__.take(
        "turnbots.samurai.engine.beliefs", "FOG_COVER", "Belief", "Beliefs"
    )
    DISTANCE, ONE_STEP, RANGE, VISION = __turnkit__.take(
        "turnbots.samurai.engine.board", "DISTANCE", "ONE_STEP", "RANGE", "VISION"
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


    class Prospect:
        """One enemy up to our next turn.

    `now` lists (square, chance), and `ready` those from which it can act, with the share of that chance that
    a team-mate may injure first. `later` is the forecast for our next turn, as (square, shown, hidden).
    `stake` is the share of a full injury's cost that the rest of the game leaves room for.
    """

        def __init__(self, belief, turns, stake):
            self.weapon, self.home, self.turns, self.stake = belief.enemy - 3, belief.home, turns, stake
            self.chances = [shown + belief.spread.hidden[at] for at, shown in enumerate(belief.spread.shown)]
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
            """The expected number of enemies that can hit `square` before our next turn, but for those `struck`.

        They are listed by what they need, as in RANGE. The first entry instead counts those of them, needing
        one turn, whom a team-mate may injure first.
        """
            keys, key = self._board.keys, self._board.keys[square]
            threats = [0.0] * 4
            if square == self._board.homes[self._me]:
                return threats
            for prospect in self.prospects:
                needs, twice = RANGE[prospect.weapon], len(prospect.turns) > 1
                for stand, chance, guarded in prospect.ready:
                    need = needs[key - keys[stand]]
                    if (need >= ONE_STEP or (need and twice)) and stand not in struck:
                        threats[need] += chance
                        if need >= ONE_STEP:
                            threats[0] += chance * guarded
            return threats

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
                    chances = [(square, spread.shown[square] + spread.hidden[square]) for square in near]
                    prospect.ready = [(at, chance, self._guarded(at, chance, turn)) for at, chance in chances]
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

        def _guarded(self, square, chance, enemy_turn):
            """A team-mate that is in range and acts first will strike there if the square is likely."""
            board = self._board
            for mate, turn in self._mate_turns.items():
                stand = self._beliefs.allies[mate][1]
                in_range = RANGE[mate][board.keys[square] - board.keys[stand]] >= ONE_STEP
                if turn < enemy_turn and in_range and stand != board.homes[mate] and square not in board.homes:
                    return min(1.0, 2 * chance)
            return 0.0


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
    # turnkit: "turnbots/samurai/engine/weights.py" lines 1,1-59
    """Fitted weights."""
    global WEIGHTS

    WEIGHTS = {
        "habits": {
            "gain": 0.5,
            "remoteness": -2.0,
            "richness": 1.0,
            "hide": 1.5,
            "unveiled": 1.0,
            "hit_shown": 4.0,
            "brave_shown": -2.0,
            "lurk_shown": 0.0,
            "hit_hidden": 1.0,
            "brave_hidden": -0.5,
            "lurk_hidden": 0.0,
            "step_first": 0.0,
            "step_after": 0.0,
            "pop_up": 0.0,
            "creep": 0.0,
            "walk_hidden": 0.5,
            "walk_0": 0.5,
            "walk_1": 0.0,
            "walk_2": 0.0,
            "walk_3": 0.5,
            "walk_with_0": 0.0,
            "walk_with_1": 0.0,
            "walk_with_2": 0.5,
        },
        "hazards": {
            "shown": [0.9, 0.9, 0.6, 0.1, 0.1, -0.5],
            "popped_up": [0.8, 0.7, 0.3, 0.05, 0.2, -0.4],
            "hid_at_origin": [0.6, 0.5, 0.2, 0.05, 0.3, -0.3],
            "slipped_away": [0.4, 0.3, 0.15, 0.05, 0.4, -0.2],
            "vanished_near": [0.2, 0.1, 0.05, 0.02, 0.6, -0.1],
            "vanished_far": [0.1, 0.05, 0.02, 0.01, 0.7, 0.0],
            "lurking": [0.05, 0.02, 0.01, 0.0, 0.7, 0.0],
        },
        "linear": {
            "gain": 6.0,
            "late_gain": 3.0,
            "remote_gain": 2.0,
            "doomed_gain": -2.0,
            "from_mates": 0.5,
            "injury": 22.0,
            "risk": -26.0,
            "next_injury": 16.0,
            "prey_shown": 5.0,
            "prey_hidden": 3.0,
            "next_gain": 2.0,
            "next_gain_here": 0.5,
            "next_quiet_gain": 1.5,
            "near_riches": 3.0,
            "far_riches": 6.0,
            "company": -1.0,
            "view": 0.5,
            "lurking": 0.3,
        },
        "units": [],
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
