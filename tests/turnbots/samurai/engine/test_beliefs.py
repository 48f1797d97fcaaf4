import gzip
import json
import random

import pytest

from tests.shared_data import shared_files
from tests.turnbots.samurai.engine.table import BOARDS, MODEL, bot_for
from tools.samurai.views import opening_for, snapshot_of
from turnbots.samurai.engine.beliefs import Beliefs
from turnbots.samurai.engine.plans import NO_STRIKE, Plan, legal_plans
from turnbots.samurai.greedy import GreedyBot
from turnkit.games.samurai.messages import turn_message
from turnkit.games.samurai.rules import MOVE, STEPS, TURNS, Position, actor_of


class Watchers:
    """Each seat's beliefs about a game that others play, checked against the truth around each turn."""

    def __init__(self):
        self.position = Position.start()
        self.beliefs = [Beliefs(BOARDS[seat // 3], opening_for(seat), MODEL.habits) for seat in range(6)]
        self.sizes = []

    def play(self, turn, codes):
        seat = actor_of(turn)
        beliefs, (x, y) = self.beliefs[seat], self.position.samurai[seat].square
        beliefs.observe(snapshot_of(self.position, turn))
        self._check(seat, turn)
        done, _ = self.position.act(turn, codes)
        strike = NO_STRIKE
        for code in codes[:done]:
            if code < MOVE:
                strike = 4 * beliefs.board.square((x, y)) + code - 1
            elif code < MOVE + 4:
                x, y = x + STEPS[code - MOVE][0], y + STEPS[code - MOVE][1]
        beliefs.acted(Plan((), beliefs.board.square((x, y)), self.position.samurai[seat].hidden, strike))
        self._check(seat, turn)

    def _check(self, seat, turn):
        beliefs = self.beliefs[seat]
        assert beliefs.contradictions == 0
        enemies = self.position.samurai[3:] if seat < 3 else self.position.samurai[:3]
        for belief, enemy in zip(beliefs.enemies, enemies, strict=True):
            assert belief.chance(beliefs.board.square(enemy.square), enemy.hidden) > 0, (turn, belief.enemy)
            assert enemy.recovered_at <= turn or enemy.recovered_at in belief.resting
            squares = belief.squares()
            assert sum(squares.values()) == pytest.approx(1)
            self.sizes.append(len(squares))


def brawler(seat):
    """Any legal plan, but mostly one toward the middle, where the six then hide and strike at random."""
    board = BOARDS[seat // 3]

    def choose(snapshot):
        plans = legal_plans(board, seat % 3, snapshot)
        odds = [(1 + 3 * plan.hidden) * 0.001 ** board.remoteness[plan.square] for plan in plans]
        return random.choices(plans, odds)[0].codes

    return choose


@pytest.mark.parametrize("seed", range(6))
def test_the_truth_stays_possible_in_seeded_games(seed):
    random.seed(seed)
    kinds = [brawler] * 4 + [bot_for, lambda seat: GreedyBot(opening_for(seat))]
    players = [kind(seat) for seat, kind in enumerate(random.sample(kinds, 6))]
    watchers = Watchers()
    for turn in range(TURNS):
        watchers.play(turn, players[actor_of(turn)](snapshot_of(watchers.position, turn)))
    # Holding every square would keep the truth too.
    assert sum(watchers.sizes) / len(watchers.sizes) < 225 / 3


@pytest.mark.parametrize("path", shared_files("judges/samurai/traces/*.jsonl.gz"))
def test_the_truth_stays_possible_in_the_managers_games(path):
    watchers = Watchers()
    steps = [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()][7:-1]
    for step in steps[:6]:
        if step["sent"] is None:  # It never acknowledged the game.
            watchers.position.disqualify(step["samurai"])
    for step in steps:
        if step["executed"] is None:
            watchers.position.disqualify(step["samurai"])
        else:
            assert turn_message(watchers.position, step["turn"]).decode() == step["sent"]
            watchers.play(step["turn"], step["executed"])


def watch(moves, until):
    watchers = Watchers()
    for turn in range(until + 1):
        watchers.play(turn, moves.get(turn, ()))
    return watchers


def believed(watchers, seat, weapon):
    board = BOARDS[seat // 3]
    return {board.points[square] for square in watchers.beliefs[seat].enemies[weapon].squares()}


# The first side's spear walks to (3, 5). The enemy axe walks to (5, 3), and then strikes south and hides.
MEETING = {0: (6, 6, 6), 5: (5, 5, 5), 10: (1, 5, 9)}


def test_fresh_paint_places_a_hidden_enemy_on_it():
    assert believed(watch(MEETING, 12), 0, 2) == {(5, 4), (4, 3), (6, 3)}


def test_a_strike_moves_the_enemies_under_it_to_their_home():
    watchers = watch({**MEETING, 12: (7, 2)}, 12)
    assert believed(watchers, 0, 2) == {(5, 0), (4, 3), (6, 3)}
    assert list(watchers.beliefs[0].enemies[2].resting) == [32]


def test_an_enemy_that_acts_twice_may_be_twice_as_far():
    watchers = watch({}, 7)
    assert max(abs(x - 14) + abs(y - 9) for x, y in believed(watchers, 0, 0)) == 6
    assert max(abs(x - 14) + y for x, y in believed(watchers, 0, 1)) == 3


def test_a_view_that_fits_no_history_starts_the_belief_afresh():
    watchers = watch({}, 6)
    watchers.position.samurai[4] = watchers.position.samurai[4]._replace(square=(1, 6))
    watchers.beliefs[0].observe(snapshot_of(watchers.position, 7))
    assert (watchers.beliefs[0].contradictions, believed(watchers, 0, 1)) == (1, {(1, 6)})
