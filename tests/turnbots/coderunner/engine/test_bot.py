import gc
from random import Random

import pytest

from tests.turnbots.coderunner.engine.table import Table, first_world, layout, no_deadline
from turnbots.coderunner.engine.bot import Bot
from turnbots.coderunner.engine.caution import risk
from turnbots.coderunner.engine.terrain import LEFT, RIGHT
from turnbots.coderunner.protocol import COMMANDS
from turnbots.common import overlay
from turnbots.common.clock import Deadline
from turnkit.games.coderunner.grid import position_of
from turnkit.games.coderunner.map_choice import shipped_map

PIT = layout(
    """
    ..R.......***
    =============
    ....*.*......
    =============
    """,
    [(14, 1, "RRRRRRRRRRRLLLLLLLLLLL")],
)


def played(board, turns, seat=0, **rival):
    table = Table(board, turns, seat)
    return table.play_out(table.engine(), **rival)


@pytest.mark.parametrize("seat", [0, 1])
def test_takes_most_of_the_coins_of_a_shipped_map(seat):
    board = shipped_map("aqueduct")
    table = played(board, 150, seat)
    assert table.count("gold_taken") >= 0.6 * "".join(board.rows).count("*")
    assert table.count("enemy_crushed") > 0


def test_is_on_the_spot_when_a_coin_returns():
    board = layout("R.H.........* ==H========== ..H.......... =============")
    assert played(board, 12 + 300).count("gold_taken") == 3


def test_digs_its_way_past_an_enemy():
    board = layout("R..........*= ============= =============", [(13, 9, "LLRR")])
    table = played(board, 40)
    assert (table.count("gold_taken"), table.count("enemy_crushed"), table.deaths) == (1, 1, 0)


def test_empties_a_pit_and_dies_on_purpose_to_leave_it():
    table = played(PIT, 260)
    rows = [position_of(event.cell)[0] for event in table.events if event.kind == "gold_taken"]
    assert (rows.count(12), rows.count(14)) == (2 * 5, 2 * 4)
    assert 1 <= table.deaths <= 2


def test_traps_a_rival_that_walks_at_it():
    table = played(layout("*R........... ============="), 60, rival=lambda table: "LEFT")
    assert table.runner.score > 400


def test_does_not_walk_into_a_rival_s_trap():
    def digger(table):
        gap = table.rival.position[1] - table.runner.position[1]
        return "DIG_LEFT" if gap == 2 else "LEFT" if gap > 3 else "NONE"

    table = played(layout("*.*.*...R.... ============="), 80, rival=digger)
    assert table.deaths == 0
    assert table.rival.score < 300


def test_takes_a_contested_coin_before_a_nearer_safe_one():
    table = Table(layout("H....*.R....* H============ H............ ============="), 700)
    choose = table.engine()
    choose(table.snapshot())
    table.play("RIGHT", "LEFT")  # both are now four steps from the middle, and three from their own coin
    for turn in range(12):
        table.play(choose(table.snapshot()), "LEFT" if turn < 4 else "NONE")
    first, second, *_ = (event for event in table.events if event.kind == "gold_taken")
    assert (position_of(first.cell), first.seats, second.seats) == ((12, 12), (0, 1), (0,))


def test_a_step_is_risky_only_if_the_rival_could_make_it_fatal():
    world = first_world(Table(layout("...........R. ============="), 400).opening)
    assert risk(world, [RIGHT], no_deadline()) > 0
    assert risk(world, [LEFT], no_deadline()) == 0


@pytest.mark.parametrize(
    "rows", ["R............", "=R=.........* =============", "R************ " + "************H " * 15]
)
def test_plays_maps_with_no_coin_none_in_reach_or_nothing_else(rows):
    board = layout(rows)
    table = played(board, 12)
    assert table.deaths == 0
    assert table.runner.score >= (1000 if "**" in rows else 1)


def test_stays_alive_with_no_time_at_all():
    table = Table(shipped_map("aqueduct"), 120)
    bot = Bot(table.opening)
    table.play_out(lambda snapshot: bot.choose(snapshot, Deadline(0, 0) if snapshot.turn else no_deadline()))
    assert table.count("gold_taken") >= 3
    assert table.count("runner_caught") == 0


def test_plays_on_after_dropped_snapshots():
    table, random = Table(shipped_map("aqueduct"), 150), Random(1)
    choose = table.engine()
    for turn in range(table.turns):
        command = "NONE" if turn % 30 == 1 else choose(table.snapshot())
        table.play("NONE" if turn % 30 < 2 else command, random.choice(COMMANDS))
    assert table.count("gold_taken") >= 6


def test_leaves_no_cycles_for_the_collector():
    table = Table(shipped_map("aqueduct"), 60)
    choose = table.engine()
    gc.collect()
    gc.disable()
    try:
        table.play_out(choose)
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_draws_its_plan_and_announces_a_chosen_death(monkeypatch, capsys):
    monkeypatch.setattr(overlay, "ENABLED", True)
    played(PIT, 200)
    lines = capsys.readouterr().err.splitlines()
    assert lines[0].startswith("@overlay path plan 2,12 ")
    assert "@overlay note dying on purpose" in lines
