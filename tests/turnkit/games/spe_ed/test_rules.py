import random
from collections import Counter

import click
import pytest

from turnkit.errors import InputError
from turnkit.games.spe_ed import GAME
from turnkit.games.spe_ed.rules import Answer, Board, Player
from turnkit.games.spe_ed.setups import start_direction
from turnkit.judge.referee import RuleError


def after_round(number, *starts, trail=()):
    """Each start is (x, y, direction, speed, action) on a free board of 10 x 5."""
    board = Board([[0] * 10 for _ in range(5)], [Player(*start[:3]) for start in starts])
    for x, y in trail:
        board.cells[y][x] = 2
    for player, start in zip(board.players, starts, strict=True):
        player.speed = start[3]
    board.rounds_played = number - 1
    board.play_round({seat: Answer(*start[4:]) for seat, start in enumerate(starts)})
    return board, [(p.x, p.y, p.speed, p.active) for p in board.players]


@pytest.mark.parametrize(
    ("number", "start", "row", "end"),
    [
        (6, (0, 0, "right", 3, "speed_up"), [1, 1, 2, 0, 1, 0, 0, 0, 0, 0], (4, 0, 4, True)),
        (12, (0, 0, "right", 3, "change_nothing"), [1, 1, 2, 1, 0, 0, 0, 0, 0, 0], (3, 0, 3, True)),
        (7, (0, 0, "right", 3, "speed_up"), [1, 1, -1, 1, 1, 0, 0, 0, 0, 0], (4, 0, 4, False)),
        (6, (0, 0, "right", 2, "change_nothing"), [1, 1, -1, 0, 0, 0, 0, 0, 0, 0], (2, 0, 2, False)),
        (6, (1, 0, "right", 4, "change_nothing"), [0, 1, -1, 0, 0, 1, 0, 0, 0, 0], (5, 0, 4, False)),
        (6, (7, 0, "right", 5, "change_nothing"), [0, 0, 2, 0, 0, 0, 0, 1, 1, 0], (10, 0, 5, False)),
        (1, (4, 0, "right", 1, "turn_left"), [0, 0, 2, 0, 1, 0, 0, 0, 0, 0], (4, -1, 1, False)),
        (1, (4, 0, "up", 1, "turn_right"), [0, 0, 2, 0, 1, 1, 0, 0, 0, 0], (5, 0, 1, True)),
        (1, (4, 0, "right", 1, "slow_down"), [0, 0, 2, 0, 1, 0, 0, 0, 0, 0], (4, 0, 0, False)),
        (1, (4, 0, "right", 10, "speed_up"), [0, 0, 2, 0, 1, 0, 0, 0, 0, 0], (4, 0, 11, False)),
        (1, (4, 0, "right", 2, None), [0, 0, 2, 0, 1, 0, 0, 0, 0, 0], (4, 0, 2, False)),
        (1, (4, 0, "right", 2, "speed_up", True), [0, 0, 2, 0, 1, 0, 0, 0, 0, 0], (4, 0, 3, False)),
    ],
)
def test_one_move_beside_a_trail(number, start, row, end):
    board, ends = after_round(number, start, trail=[(2, 0)])
    assert (board.cells[0], ends) == (row, [end])


def test_crossing_paths_kill_both_whoever_is_first():
    board, ends = after_round(3, (0, 2, "right", 3, "change_nothing"), (1, 0, "down", 3, "change_nothing"))
    assert ends == [(3, 2, 3, False), (1, 3, 3, False)]
    assert board.cells[2][:4] == [1, -1, 1, 1]
    assert board.cells[3][1] == 2


def test_the_cell_that_an_opponent_leaves_is_old_trail():
    board, ends = after_round(3, (0, 2, "right", 1, "change_nothing"), (1, 2, "down", 1, "change_nothing"))
    assert ends == [(1, 2, 1, False), (1, 3, 1, True)]
    assert board.cells[2][1] == -1


def test_neighbours_facing_each_other_swap_cells():
    board, ends = after_round(1, (0, 2, "right", 1, "change_nothing"), (1, 2, "left", 1, "change_nothing"))
    assert ends == [(1, 2, 1, False), (0, 2, 1, False)]
    assert board.cells[2][:2] == [-1, -1]


def test_a_crashed_player_still_kills_behind_its_crash():
    starts = (0, 2, "right", 4, "change_nothing"), (4, 1, "down", 1, "change_nothing")
    assert after_round(1, *starts, trail=[(1, 2)])[1] == [(4, 2, 4, False), (4, 2, 1, False)]


def test_a_hole_passes_over_a_cell_marked_in_the_same_round():
    _, ends = after_round(6, (0, 2, "right", 3, "change_nothing"), (2, 1, "down", 1, "change_nothing"))
    assert ends == [(3, 2, 3, True), (2, 2, 1, True)]


def test_places_follow_the_exit_round_and_the_last_player_must_survive_its_move():
    starts = [{"x": x, "y": 1, "direction": "up"} for x in range(4)]
    referee = GAME.referee({"width": 10, "height": 10, "players": starts})
    referee.play({0: "no_answer", 1: "change_nothing", 2: "slow_down", 3: "change_nothing"})
    assert (referee.over, referee.scores(), referee.places()) == (False, [0, 0, 0, 0], [3, 1, 3, 1])
    referee.play({1: "no_answer", 3: "change_nothing"})
    assert (referee.over, referee.scores(), referee.places()) == (True, [0, 0, 0, 0], [3, 1, 3, 1])
    assert referee.outcome().startswith("Nobody wins")


def test_the_drawing_shows_trails_heads_and_collisions():
    starts = [{"x": x, "y": 0, "direction": "right"} for x in (0, 1)]
    referee = GAME.referee({"width": 10, "height": 10, "players": starts})
    referee.play({0: "change_nothing", 1: "speed_up"})
    assert click.unstyle(referee.draw()).splitlines()[1] == "|1 X 2 > . . . . . . |"
    assert (referee.scores(), referee.places()) == ([0, 1], [2, 1])


@pytest.mark.parametrize("size", [None, [10, 10], [11, 200]])
@pytest.mark.parametrize("count", range(2, 7))
def test_starts_fill_the_first_sectors_in_rotated_order(count, size):
    for seed in range(40):
        setup = GAME.setup(seed, count, {"size": size})
        width, height = setup["width"], setup["height"]
        assert [width, height] == size if size else 41 <= min(width, height) <= max(width, height) <= 80
        sectors = [p["x"] // (width // 4) + 4 * (p["y"] // (height // 2)) for p in setup["players"]]
        assert sectors == [(sectors[0] + seat) % count for seat in range(count)]
        assert not GAME.referee(setup).over


def test_the_first_player_usually_gets_the_first_sector():
    setups = (GAME.setup(seed, 3, {"size": [40, 40]}) for seed in range(800))
    sectors = Counter(setup["players"][0]["x"] // 10 for setup in setups)
    assert [round(sectors[sector] / 100) for sector in range(3)] == [6, 1, 1]


def test_start_directions():
    cells = [(20, 20), (21, 20), (20, 21), (21, 21)]
    assert [start_direction(x, y, 41, 41) for x, y in cells] == ["down", "left", "right", "up"]


@pytest.mark.parametrize("options", [{}, {"size": [10, 10]}])
def test_hard_setups_are_playable(options):
    largest, nearly_full, _ = (GAME.referee(hard.setup).board for hard in GAME.hard_setups(1, options))
    assert (len(largest.players), largest.width) == (6, 10 if options else 80)
    assert sum(row.count(0) for row in nearly_full.cells) == (62 if options else 622)


def test_a_damaged_setup_is_a_rule_error():
    chance = random.Random(1)
    junk = [None, -1, 10**30, 1.5, True, "up", [], [[]], {}, [{}, {}], [[0, 0, 999, 1]]]
    refused = 0
    for _ in range(300):
        setup = {**GAME.hard_setups(1, {"size": [10, 10]})[1].setup, "deadline_seed": 1}
        part = chance.choice([setup, setup["players"][0]])
        part[chance.choice(list(part))] = chance.choice(junk)
        try:
            GAME.referee(setup).requests([GAME.limits] * 2)
        except RuleError:
            refused += 1
    assert refused > 250


def test_size_option():
    assert GAME.parse_options({"size": " 30 X 20"}) == {"size": [30, 20]}
    for text in ("9x10", "10x201", "30", "axb", "10x10x10", "9" * 5000 + "x10"):
        with pytest.raises(InputError, match="from 10 to 200"):
            GAME.parse_options({"size": text})
