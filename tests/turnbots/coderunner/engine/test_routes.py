from itertools import permutations

import pytest

from tests.turnbots.coderunner.engine.table import Table, first_world, layout, no_deadline
from turnbots.coderunner.engine import settings
from turnbots.coderunner.engine.agenda import Legs
from turnbots.coderunner.engine.rival import Forecast
from turnbots.coderunner.engine.routes import Prospects, Routes
from turnbots.coderunner.engine.terrain import DIG_TURNS, cell_at
from turnbots.coderunner.engine.travel import HORIZON_TURNS, SHIFT, Travel

FLOORS = layout(
    """
    ......*......
    ......=......
    .R..*........
    =============
    ..*..........
    =============
    ..*..........
    =============
    """
)


def prepared(board):
    world = first_world(Table(board, 700).opening)
    travel = Travel(world.terrain, [enemy.patrol for enemy in world.enemies])
    travel.build(no_deadline())
    return world, travel


@pytest.mark.parametrize(
    ("start", "coin", "turns"),
    [
        ((10, 1), (10, 4), 3),
        ((10, 1), (12, 2), 4),  # dig, step over the hole, and fall two rows
        ((10, 1), (14, 2), 14),  # the second dig waits for the delay
        ((14, 1), (10, 4), 3 + 25 + 50 + 3),  # dig a grave, wait for it to close, revive and walk
        ((10, 1), (8, 6), HORIZON_TURNS),  # out of reach
    ],
)
def test_travel_times(start, coin, turns):
    _, travel = prepared(FLOORS)
    assert travel.to_coin[travel.stop_at[cell_at(coin)]][cell_at(start) * DIG_TURNS] >> SHIFT == turns


def test_finds_the_best_order_of_a_few_coins():
    world, travel = prepared(layout("H.*...R....*. H============ H...*.......* ============="))
    world.coin_returns[0] = 40
    prospects = Prospects(world, travel, Forecast(len(travel.cells), 1))
    routes = Routes(len(travel.cells))
    routes.improve(prospects, [prospects.fresh_route(no_deadline())], 2000, no_deadline())
    best = max(prospects.value(bytes(order)) for order in permutations(range(len(travel.cells))))
    assert prospects.value(routes.best_first[0]) == pytest.approx(best)
    assert len({route[0] for route in routes.best_first}) == len(routes.best_first) > 1


def test_a_coin_is_worth_less_once_the_rival_may_have_it():
    world, travel = prepared(FLOORS)
    forecast = Forecast(len(travel.cells), 1)
    forecast.claims[0] = (10, 0.75)
    contested, free = Prospects(world, travel, forecast).worths[:2]
    assert contested[10] == free[10]
    assert contested[11] == pytest.approx(free[11] * 0.25 * (1 - settings.RIVAL_HAZARD))


def test_the_search_values_a_route_as_the_planner_does():
    world, travel = prepared(FLOORS)
    world.coin_returns[3] = 60
    prospects = Prospects(world, travel, Forecast(len(travel.cells), 1))
    legs = Legs(prospects)
    for route in map(bytes, permutations(range(2, 8), 4)):
        assert legs[route][prospects.first_times[route[0]]] == pytest.approx(prospects.value(route))
