import random

import pytest

from tests.turnkit.games.coderunner.scenes import setup_of
from turnbots.coderunner import greedy, random_bot
from turnbots.coderunner.protocol import Snapshot
from turnkit import api
from turnkit.games.coderunner import GAME, wire


def scores(setup, bots):
    random.seed(0)
    referee = GAME.referee(setup)
    while not referee.over:
        moves = {}
        for seat, bot in enumerate(bots):
            turn, *lines = wire.snapshot(referee.world, seat).splitlines()
            moves[seat] = bot.choose(Snapshot(int(turn), iter(lines), len(referee.world.enemies)))
        referee.play(moves)
    return referee.scores()


@pytest.mark.parametrize("seed", range(8))
def test_greedy_beats_random_on_every_shipped_map(seed):
    seat = seed % 2
    result = scores(GAME.setup(seed, 2, {}), [random_bot, greedy] if seat else [greedy, random_bot])
    assert result[seat] > 1.5 * result[1 - seat]


def test_greedy_digs_down_to_gold():
    assert scores(setup_of("R", "=", "...*", "=", turns=6), [greedy, greedy]) == [106, 106]


def test_greedy_traps_an_enemy_that_comes_at_it():
    red, _ = scores(setup_of("R", "=", enemies=[(14, 2, "RL")], turns=26), [greedy, greedy])
    assert red > 20


def test_the_seed_fixes_a_game_between_the_bundled_bots():
    games = [api.play("coderunner", ["greedy", "random"], seed=5, turns=60, time_ms=20_000) for _ in range(2)]
    assert [turn.moves for turn in games[0].turns] == [turn.moves for turn in games[1].turns]
    assert [seat.verdict for seat in games[0].seats] == ["ok", "ok"]
