"""The entry, on a clock that ticks each time it is read."""

import gc
import itertools
import random

import pytest

import battle_base
from turnbots.common import clock, overlay
from turnbots.gomoku.engine import decide, main
from turnbots.gomoku.engine.tiebreak import five_is_possible, longest_line


@pytest.fixture(autouse=True)
def ticks_ms(monkeypatch):
    ticks = itertools.count()
    for module in clock, decide, main:
        monkeypatch.setattr(module, "perf_counter", lambda: next(ticks) / 1000)
    monkeypatch.setattr(main, "_is_new_process", False)
    random.seed(1)
    return ticks


def rows_of(a=(), b=(), traps=(), rest=0):
    rows = [[rest] * 15 for _ in range(15)]
    for content, cells in enumerate((a, b, traps), 1):
        for x, y in cells:
            rows[x][y] = content
    return rows


def answer(rows, step, rival=(-1, -1)):
    battle_base.boards.clear()
    battle_base.decisions.clear()
    battle_base.boards[step - 1] = rows
    main.play_games(step, *rival)
    [(x, y)] = battle_base.decisions
    assert type(x) is type(y) is int
    assert min(x, y) >= 0 and rows[x][y] == 0
    return x, y


QUIET = rows_of([(7, 7), (8, 8)], [(7, 8), (6, 6)], [(3, 3)])


@pytest.mark.parametrize("rival", [(-1, -1), (0, 0)])
def test_opens_near_the_middle_but_not_on_a_trap(rival):
    x, y = answer(rows_of(traps=[(7, 7), (0, 0)]), 1, rival)
    assert max(abs(x - 7), abs(y - 7)) <= 4


def test_the_step_gives_the_side_in_every_orientation_and_across_games():
    rows = rows_of([(2, y) for y in range(4)], [(x, 12) for x in range(4)])
    for _ in range(24):
        assert answer(rows, 9) == (2, 4)
        assert answer(rows, 10) == (4, 12)


def test_the_rivals_stone_may_have_vanished_in_a_trap(capsys):
    answer(QUIET, 7, (3, 3))
    assert not capsys.readouterr().err


def test_equal_moves_vary(monkeypatch):
    monkeypatch.setattr(clock, "TURN_LIMIT_MS", 60)
    assert len({answer(rows_of([(7, 7)]), 2, (7, 7)) for _ in range(12)}) > 2


@pytest.mark.parametrize("limit_ms", [200, 1000, 2000])
def test_thinks_for_a_good_part_of_the_limit_and_no_longer(limit_ms, ticks_ms, monkeypatch):
    monkeypatch.setattr(clock, "TURN_LIMIT_MS", limit_ms)
    answer(QUIET, 5, (6, 6))
    assert 0.65 * limit_ms < next(ticks_ms) < 0.8 * limit_ms


def test_start_up_is_charged_once(monkeypatch):
    monkeypatch.setattr(main, "_is_new_process", True)
    monkeypatch.setattr(main, "process_time", lambda: 0.1)
    assert main._budget_ms() + 150 == pytest.approx(main._budget_ms())


def test_a_proved_win_is_played_at_once(ticks_ms):
    assert answer(rows_of([(7, 5), (7, 6), (7, 7)], [(0, 0), (0, 5), (7, 3)]), 7) == (7, 8)
    assert next(ticks_ms) < 30


def test_still_blocks_a_four_with_no_time_at_all(monkeypatch):
    monkeypatch.setattr(clock, "TURN_LIMIT_MS", 1)
    assert answer(rows_of([(9, 9)], [(0, y) for y in range(4)]), 9) == (0, 4)


def test_a_failing_search_still_answers(monkeypatch, capsys):
    def fail(self):
        raise MemoryError

    monkeypatch.setattr(decide.Search, "deepen", fail)
    answer(QUIET, 5)
    assert "MemoryError" in capsys.readouterr().err


def walled(*lines):
    rows = rows_of(rest=3)
    for x, line in enumerate(lines):
        rows[2 * x][: len(line)] = ["_AB#".index(letter) for letter in line]
    return rows


def test_takes_the_last_free_cell():
    assert answer(walled("AB_A"), 211) == (0, 2)


def test_with_no_five_left_it_makes_its_longest_line():
    assert answer(walled("__A_", "AA_A", "BBBB"), 201) == (2, 2)


def test_with_no_five_left_it_holds_the_rival_to_three():
    assert answer(walled("AAAA", "AAA_", "BB_B"), 201) == (4, 2)


def test_the_longest_line_counts_while_a_five_is_still_conceivable(capsys):
    assert answer(walled("_______", "AA_A", "BBBB"), 201) == (2, 2)
    assert not capsys.readouterr().err


def test_but_not_at_the_price_of_the_game():
    assert answer(walled("__BBB__", "AA_A", "BBBB"), 201) in [(0, 1), (0, 5)]


def test_lines_do_not_wrap_round_the_edge():
    board = bytes([3] * 12 + [1] * 5 + [3] * 208)
    assert longest_line(board, 0) == 3
    assert not five_is_possible(board)


def test_overlays_are_drawn_as_column_and_row(monkeypatch, capsys):
    monkeypatch.setattr(overlay, "ENABLED", True)
    x, y = answer(rows_of([(0, 0), (14, 0)], [(2, 5), (2, 6), (2, 7)]), 7)
    lines = {line.split()[1]: line.split()[2:] for line in capsys.readouterr().err.splitlines()}
    assert set(lines) == {"note", "heat", "path", "cells", "value"}
    assert lines["path"][1] == f"{y},{x}"
    assert set(lines["cells"][1:]) == {"4,2", "8,2"}


@pytest.mark.parametrize(("rows", "step"), [(QUIET, 5), (walled("_______", "AA_A", "BBBB"), 201)])
def test_a_step_frees_its_tables_without_the_collector(rows, step):
    """Or they would pile up past the memory limit in a process that persists."""
    gc.collect()
    gc.disable()
    try:
        answer(rows, step)
        assert not [kept for kept in gc.get_objects() if type(kept) in (decide.Search, decide.Position)]
    finally:
        gc.enable()
