import pytest

from tests.turnbots.coderunner.engine.table import Table, layout
from turnbots.coderunner import lookahead
from turnbots.coderunner.engine.terrain import Terrain, cell_at
from turnkit.games.coderunner.map_choice import shipped_map


def played(board, turns, seat=0):
    table = Table(board, turns, seat)
    return table.play_out(lookahead.start(table.opening))


def test_leaf_values_follow_the_published_formula():
    table = Table(layout("R............ =.H.......... ..H.........* ============="), 400)
    bot = lookahead.Lookahead(table.opening)
    bot.choose(table.snapshot())
    coin = cell_at((14, 12))
    assert bot.leaf_value(cell_at((12, 0)), ()) == pytest.approx(150 / 150 + 10 - 48 - 4.8 - 7)
    assert bot.leaf_value(cell_at((12, 2)), ()) == pytest.approx(150 / 106 + 12 - 48 - 4)
    assert bot.leaf_value(cell_at((14, 2)), ()) == pytest.approx(150 / 102 + 15 - 56 - 4)
    assert bot.leaf_value(coin, (coin,)) == pytest.approx(100 + 10 - 56)


def test_the_timetable_is_where_an_undisturbed_enemy_goes():
    board = layout("R............ ============= H............ H==.......... H............ =============",
                   [(12, 1, "RRBBLLLTTR")])  # fmt: skip
    table = Table(board, 400)
    cells = lookahead.timetable(Terrain(table.opening), cell_at((12, 1)), "RRBBLLLTTR")
    for turn in range(60):
        assert cell_at(table.snapshot().enemies[0].position) == cells[turn % len(cells)]
        table.play("NONE")


def test_a_fall_counts_as_one_move():
    board = layout(".R........... .============" + " .============" * 6 + " ..*.......... =============")
    assert played(board, 14).count("gold_taken") == 1


def test_gets_away_from_an_enemy():
    assert played(layout("......R.....= =============", [(14, 9, "LLLRRR")]), 30).deaths == 0


@pytest.mark.parametrize("seat", [0, 1])
def test_collects_coins_on_a_shipped_map(seat):
    assert played(shipped_map("aqueduct"), 150, seat).count("gold_taken") >= 4
