import copy
from collections import Counter

import pytest

from turnbots.spe_ed import random_bot
from turnbots.spe_ed.engine.grid import Grid
from turnbots.spe_ed.engine.odds import fill_odds
from turnbots.spe_ed.hybrid import rollouts
from turnbots.spe_ed.hybrid.main import Hybrid
from turnbots.spe_ed.hybrid.minimax import best_actions
from turnbots.spe_ed.moves import safe_moves
from turnbots.spe_ed.protocol import ACTIONS
from turnkit.games.spe_ed import GAME
from turnkit.games.spe_ed.rules import Answer

ROW = "." * 24 + " "


@pytest.fixture
def every_path(monkeypatch, seen, work):
    monkeypatch.setattr(rollouts, "LONG_SHARE", 0)
    return lambda board, batches: rollouts.Rollouts(board.width, board.height).long_paths(
        seen(board), [], work(batches)
    )


@pytest.mark.parametrize("speed", [1, 4, 9])
def test_the_referee_accepts_each_rollout_and_no_action_is_left(drawn, seen, every_path, speed):
    start = drawn(
        ROW * 5 + ".>..........#........... " + ROW * 3 + "....####....####....#### " + ROW * 8, [speed], 6
    )
    paths = every_path(start, 20)
    assert len(paths) >= 60
    for path in paths:
        board = copy.deepcopy(start)
        for action in path:
            board.play_round({0: Answer(ACTIONS[action])})
            assert board.players[0].active
        state = seen(board)
        assert not safe_moves(state, state.me)


def test_rollouts_choose_evenly_among_safe_actions(drawn, every_path):
    paths = every_path(drawn(".....>...... " + "............ " * 5), 450)
    firsts = Counter(ACTIONS[path[0]] for path in paths)
    assert firsts.keys() == {"change_nothing", "turn_right", "speed_up"}
    assert all(0.29 < times / len(paths) < 0.38 for times in firsts.values())


def test_the_table_adds_up_even_choices(drawn, seen, work):
    state, grid = seen(drawn(">..... ...... ......")), Grid(6, 3)
    first, second = fill_odds(grid, grid.free_cells(state), [grid.head(state.me)], 1, work(100), rounds=2)
    odds = {grid.place(cell): value for cell, value in enumerate(first) if value}
    assert odds == pytest.approx({(1, 0): 2 / 3, (2, 0): 1 / 3, (0, 1): 1 / 3})
    assert second[grid.cell(1, 1)] == pytest.approx(1 / 9 + 1 / 6)  # from (1, 0), and from (0, 1)


def test_minimax_drops_actions_that_an_opponent_can_meet(drawn, seen, work):
    state, grid = seen(drawn(ROW * 8 + "..........>.<........... " + ROW * 8)), Grid(24, 17)
    me, foe = map(grid.head, state.players)
    kept = best_actions(grid, grid.free_cells(state), me, [foe], 1, work(300))
    assert {ACTIONS[action] for action in kept} == {"turn_left", "turn_right"}


def test_hybrid_beats_random(seen, work):
    wins = 0
    for seed in range(10):
        referee = GAME.referee(GAME.setup(seed, 2, {"size": [14, 14]}))
        bot, ours, board = Hybrid(14, 14), seed % 2, referee.board
        while not referee.over:
            referee.play(
                {
                    ours: bot.choose(seen(board, ours), work(60)),
                    1 - ours: random_bot.choose(seen(board, 1 - ours)),
                }
            )
        wins += referee.scores()[ours]
    assert wins >= 9
