"""Principal-variation search, in which a move costs more depth the less likely its prior makes it.

Scores are for the side to move. tools/gomoku/twin.c repeats this search node for node: change both.
"""

from __future__ import annotations

from typing import Callable, Iterator

from turnbots.common.clock import Deadline, OutOfTime
from turnbots.gomoku.engine import tuning
from turnbots.gomoku.engine.grid import CELL_HASH, CELLS, FREE, RANK_LOG
from turnbots.gomoku.engine.network import PLAIN_CODES, VECTOR_BYTES, evaluate
from turnbots.gomoku.engine.position import (
    CODES_AT,
    ONE_FIVE,
    OPEN_FOURS_AT,
    STATE_BYTES,
    STEPS,
    TWO_FIVES,
    VECTOR_AT,
    Position,
)
from turnbots.gomoku.engine.priors import rate_moves
from turnbots.gomoku.engine.shapes import DOUBLE_FOUR, DOUBLE_THREE, FOUR_PLUS, FOUR_THREE, KIND
from turnbots.gomoku.engine.threats import LANE, MAKES_FOUR, Threats

# A win in n plies scores WIN - n. -HOPELESS is a position whose likeliest moves all lose: no proof yet.
WIN, PROVED, HOPELESS = 30000, 29000, 20000
PLY = 16
MAX_DEPTH = 60 * PLY
NO_MOVE = CELLS

# A table entry is one integer, from the top: hash, score + WIN (16 bits), depth (10), bound (2), move (8).
_SLOTS = 1 << 14
_UPPER, _LOWER, _EXACT = 1, 2, 3

# Most priors are low and never needed: sorting only those above the floor is much the quicker.
_BELOW_FLOOR = bytes(range(tuning.PRIOR_FLOOR))


class Search:
    """One decision. `move` is legal from the start, and `move`, `score` and `depth` improve together."""

    def __init__(
        self,
        position: Position,
        side: int,
        last: int,
        before: int,
        deadline: Deadline,
        node_limit: int = 1 << 29,
    ) -> None:
        self.position, self.side, self.last, self.before = position, side, last, before
        self.deadline, self.node_limit = deadline, node_limit
        self.threats = Threats(position, deadline)
        self.table = [0] * _SLOTS
        self.killers = [NO_MOVE] * (CELLS + 1)
        self.visits = self.score = self.depth = 0
        lanes = position.state.to_bytes(STATE_BYTES, "little")
        own, rival = lanes[CODES_AT + side :: 2], lanes[CODES_AT + 1 - side :: 2]
        self.threatened = bool(lanes[OPEN_FOURS_AT + 1 - side]) or DOUBLE_FOUR in rival.translate(KIND)
        allowed = position.free
        fives = position.five_cells(side), position.five_cells(1 - side)
        if fives[0] or fives[1]:
            allowed = LANE[min(fives[0] or fives[1])]
            self.score = WIN - 1 if fives[0] else 0
        elif self.threatened:
            allowed &= self.threats.defences(position.state, side, own, rival)
        self.priors = rate_moves(position.prior, side, own, rival, last, before, allowed, self.threatened)
        self.choices = CELLS - self.priors.count(0)
        self.is_open = self.choices > 1
        self.move = self.priors.index(max(self.priors)) if self.choices else position.board.index(FREE)
        if not self.choices:
            self.score = 4 - WIN

    @property
    def nodes(self) -> int:
        """Stones placed so far."""
        return self.visits + self.threats.nodes

    def deepen(self) -> Iterator[int]:
        """Yields each depth as it is finished, until the result is certain or time or nodes run out."""
        search_root, release = _searcher(self)
        keys = self.position.keys[:]
        depth = 2 * PLY
        try:
            while self.is_open and depth <= MAX_DEPTH and abs(self.score) < PROVED:
                alpha, beta = -WIN, WIN
                if depth > 4 * PLY and abs(self.score) < HOPELESS:
                    alpha, beta = self.score - tuning.ASPIRATION, self.score + tuning.ASPIRATION
                score = search_root(depth, alpha, beta)
                while score < PROVED and not alpha < score < beta:
                    alpha, beta = (-WIN, beta) if score <= alpha else (alpha, WIN)
                    score = search_root(depth, alpha, beta)
                self.score, self.depth = score, depth // PLY
                yield self.depth
                depth += PLY
        except OutOfTime:
            self.position.keys[:] = keys
        finally:
            release()

    def restrict(self, move: int) -> None:
        """Makes the next `deepen` score this move alone."""
        self.priors = bytearray(CELLS)
        self.priors[move] = 1
        self.move, self.is_open = move, True

    def expected_line(self) -> list[int]:
        """The chosen move and the replies that the table expects, up to the first forced or unknown one."""
        line, side, key = [self.move], self.side, 0
        while True:
            key ^= CELL_HASH[side][line[-1]]
            entry, side = self.table[key % _SLOTS], 1 - side
            if entry >> 36 != key or entry & 255 == NO_MOVE:
                return line
            line.append(entry & 255)


def _searcher(search: Search) -> tuple[Callable[[int, int, int], int], Callable[[], None]]:
    """The hot loops, as closures: reading an enclosing variable is much cheaper than an attribute."""
    position, threats, table, killers = search.position, search.threats, search.table, search.killers
    keys, states, priors = position.keys, position.line_states, position.line_priors
    check_clock, node_limit = search.deadline.check, search.node_limit
    step, threatened_step = tuning.STEP, tuning.THREATENED_STEP
    threat_depth, pressed_depth = tuning.THREAT_DEPTH, tuning.PRESSED_DEPTH
    futility_base, futility = tuning.FUTILITY_BASE, tuning.FUTILITY
    razor_base, razor, gap_cost = tuning.RAZOR_BASE, tuning.RAZOR, tuning.GAP_COST
    rank_costs = [rank_log * tuning.RANK_COST for rank_log in RANK_LOG]

    def visit(
        state: int, prior: int, free: int, key: int, mover: int, move: int, before: int,
        depth: int, alpha: int, beta: int, ply: int,
    ) -> int:  # fmt: skip
        """The score after `mover` plays `move`. Most calls end at a leaf, which needs only the state."""
        search.visits += 1
        a, b, c, d, new_a, new_b, new_c, new_d = STEPS[mover][move]
        old_a, old_b, old_c, old_d = keys[a], keys[b], keys[c], keys[d]
        new_a += old_a
        new_b += old_b
        new_c += old_c
        new_d += old_d
        state += (states[new_a] - states[old_a] + states[new_b] - states[old_b]) + (
            states[new_c] - states[old_c] + states[new_d] - states[old_d]
        )
        side = 1 - mover
        key ^= CELL_HASH[mover][move]
        fives = (state & 0xFFFF0000) >> 16 if mover else state & 0xFFFF
        if fives >= TWO_FIVES:
            return ply + 2 - WIN

        if not fives:
            lanes = state.to_bytes(STATE_BYTES, "little")
            own, rival = lanes[CODES_AT + side :: 2], lanes[CODES_AT + mover :: 2]
            # Cells with a shape on two lines or more: few, and the only ones that matter here.
            own_crossings = own.translate(None, PLAIN_CODES)
            kinds = own_crossings.translate(KIND)
            if lanes[OPEN_FOURS_AT + side] or DOUBLE_FOUR in kinds:
                return WIN - ply - 3
            has_fours = FOUR_THREE in kinds
            if (has_fours or DOUBLE_THREE in kinds) and 255 not in rival.translate(MAKES_FOUR):
                return WIN - ply - 5
            rival_crossings = rival.translate(None, PLAIN_CODES)
            rival_kinds = rival_crossings.translate(KIND)
            threatened = lanes[OPEN_FOURS_AT + mover] or DOUBLE_FOUR in rival_kinds
            at = VECTOR_AT + VECTOR_BYTES * side
            windows = lanes[at : at + VECTOR_BYTES]

            # Past the horizon, the search goes on for a while wherever the rival is about to win.
            if threatened or depth <= 0:
                if threatened:
                    leaf = depth <= -threat_depth
                else:
                    leaf = depth <= -pressed_depth or not (
                        FOUR_THREE in rival_kinds or DOUBLE_THREE in rival_kinds
                    )
                if leaf:
                    value = evaluate(windows, own_crossings, rival_crossings)
                    if value >= beta:
                        return value
            else:
                value = evaluate(windows, own_crossings, rival_crossings)
                if value - futility_base - depth * futility // 4 >= beta > -HOPELESS:
                    return value
                leaf = value + razor_base + depth * razor // 4 <= alpha < HOPELESS

            entry, first = table[key & _SLOTS - 1], NO_MOVE
            if entry >> 36 == key:
                entry &= 0xFFFFFFFFF
                score, bound = (entry >> 20) - WIN, entry >> 8 & 3
                if score > PROVED:
                    if bound & _LOWER:
                        return score - ply
                elif score < -PROVED:
                    if bound & _UPPER:
                        return score + ply
                elif entry >> 10 & 1023 >= depth and (
                    bound == _EXACT or (score >= beta if bound == _LOWER else score <= alpha)
                ):
                    return score
                first, has_fours = entry & 255, False  # the fours were tried on the first visit
            elif FOUR_PLUS in kinds:
                has_fours = True
            if leaf and not has_fours:
                return value

        keys[a], keys[b], keys[c], keys[d] = new_a, new_b, new_c, new_d
        plies = not fives and has_fours and threats.win_by_fours(state, side, own, -1, tuning.FOUR_CHAIN)
        if plies:
            score = WIN - ply - plies
        elif not fives and leaf:
            score = value
        else:
            prior += (priors[new_a] - priors[old_a] + priors[new_b] - priors[old_b]) + (
                priors[new_c] - priors[old_c] + priors[new_d] - priors[old_d]
            )
            free ^= LANE[move]
            if fives:  # a forced block costs no depth
                block = fives - ONE_FIVE
                score = -visit(state, prior, free, key, side, block, move, depth, -beta, -alpha, ply + 1)
            else:
                allowed = free & threats.defences(state, side, own, rival) if threatened else free
                rated = rate_moves(prior, side, own, rival, move, before, allowed, threatened)
                score = expand(
                    state, prior, free, key, side, move, depth, alpha, beta, ply, threatened, first, rated
                )
        keys[a], keys[b], keys[c], keys[d] = old_a, old_b, old_c, old_d
        return score

    def expand(
        state: int, prior: int, free: int, key: int, side: int, last: int,
        depth: int, alpha: int, beta: int, ply: int, threatened: int, first: int, rated: bytearray,
    ) -> int:  # fmt: skip
        """Tries `first`, then the other `rated` moves from the likeliest down, and stores the result."""
        check_clock()
        if search.visits + threats.nodes >= node_limit:
            raise OutOfTime
        killer = killers[ply]
        if killer != NO_MOVE and rated[killer]:
            rated[killer] = min(255, rated[killer] + tuning.KILLER_BONUS)
        levels = sorted(rated.translate(None, b"\0" if threatened else _BELOW_FLOOR))
        if not levels:
            levels = sorted(rated.translate(None, b"\0"))
            if not levels:
                return ply + 4 - WIN if threatened else 0
        top = levels[-1]
        move = rated.find(top) if first == NO_MOVE else first
        if rated[move] >= levels[0]:
            levels.remove(rated[move])
        full = depth - (threatened_step if threatened else step)
        reach = depth if depth > 0 else 0
        scale = 256 + reach * tuning.DEPTH_SCALE // 16 - (0 if ply else tuning.ROOT_DISCOUNT)
        if threatened:
            scale += tuning.THREATENED_SCALE
        best, bound, tried = -WIN, _UPPER, 0
        score = -visit(state, prior, free, key, side, move, last, full, -beta, -alpha, ply + 1)
        while True:
            if score > best:
                best = score
                if score > alpha:
                    first, alpha, bound = move, score, _EXACT
                    # When all is lost, keep the move that took the deepest search to refute.
                    if not ply and score > -HOPELESS:
                        search.move, search.score = move, score
                    if score >= beta or score > PROVED:
                        bound, killers[ply] = _LOWER, move
                        break
            rated[move] = 0
            tried += 1
            if not levels:
                levels = sorted(rated.translate(None, b"\0"))
                if not levels:
                    break
            level = levels.pop()
            cut = (rank_costs[tried] + (top - level) * gap_cost) * scale >> 12
            if best > -HOPELESS:
                if cut > reach + tuning.SLACK:
                    break
            elif ply and not threatened and tried >= min(tuning.LOST_WIDTH + reach // 2, tuning.PROOF_WIDTH):
                if tried < tuning.PROOF_WIDTH:
                    best = -HOPELESS
                break
            move = rated.find(level)
            score = -visit(state, prior, free, key, side, move, last, full - cut, -alpha - 1, -alpha, ply + 1)
            if alpha < score < PROVED and (full > 0 or score < beta):
                score = -visit(state, prior, free, key, side, move, last, full, -beta, -alpha, ply + 1)
        stored = best + ply if best > PROVED else best - ply if best < -PROVED else best
        table[key & _SLOTS - 1] = key << 36 | (stored + WIN << 20 | reach << 10 | bound << 8 | first)
        return best

    def search_root(depth: int, alpha: int, beta: int) -> int:
        root = position.state, position.prior, position.free, 0, search.side, search.last
        return expand(*root, depth, alpha, beta, 0, search.threatened, search.move, search.priors[:])

    def release() -> None:
        """The two refer to each other, and would keep megabytes of caches until a collection came."""
        nonlocal visit, expand
        del visit, expand

    return search_root, release
