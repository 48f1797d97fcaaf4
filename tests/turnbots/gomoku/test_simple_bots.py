import importlib
import random

import pytest

import battle_base
from turnkit.games.gomoku import GAME


@pytest.fixture(autouse=True)
def fresh_judge(monkeypatch):
    monkeypatch.setattr(battle_base, "boards", {})
    monkeypatch.setattr(battle_base, "decisions", [])
    random.seed(1)


def decision(bot, referee):
    battle_base.boards[referee.turn - 1] = referee.fact("board")
    importlib.import_module(GAME.bots[bot]).play_games(referee.turn, -1, -1)
    return battle_base.decisions.pop()


def winner(bots, setup):
    referee = GAME.referee(setup)
    while not referee.over:
        seat = referee.position.seat_to_move
        x, y = decision(bots[seat], referee)
        assert referee.position.board[x][y] == 0
        referee.play({seat: f"{x},{y}"})
    return None if referee.winner is None else bots[referee.winner]


@pytest.mark.parametrize(
    ("better", "worse"), [("greedy", "random"), ("offensive", "greedy"), ("defensive", "greedy")]
)
def test_the_better_bot_wins_most_games(better, worse):
    pairs = [(better, worse), (worse, better)] * 5
    assert [winner(pair, GAME.setup(seed, 2, {})) for seed, pair in enumerate(pairs)].count(better) >= 7


@pytest.mark.parametrize("bot", ["greedy", "offensive", "defensive"])
def test_a_five_is_made_before_one_is_blocked(bot):
    fours = [cell for y in range(4) for cell in ([0, y], [14, y])]
    assert decision(bot, GAME.referee({"traps": [], "opening": fours})) == (0, 4)
    assert decision(bot, GAME.referee({"traps": [[0, 4]], "opening": fours})) == (14, 4)


@pytest.mark.parametrize("bot", ["random", "greedy", "offensive", "defensive"])
def test_a_nearly_full_board_is_played_out(bot):
    assert winner((bot, bot), GAME.hard_setups(1, {})[0].setup) in (bot, None)
