import pytest

from turnbots.spe_ed.engine.bot import Bot
from turnbots.spe_ed.engine.grid import Grid
from turnbots.spe_ed.engine.raids import Raider
from turnbots.spe_ed.engine.territory import Territory
from turnbots.spe_ed.protocol import ACTIONS
from turnkit.games.spe_ed.rules import Answer

# 24 cells lie behind the thin wall, and 72 behind the thick one.
THREE_ROOMS = "....#>......##............ " + "....#.......##............ " * 5


@pytest.fixture
def look(drawn, seen, work):
    def at(picture, to_beat=0):
        board = drawn(picture)
        state, grid = seen(board), Grid(board.width, board.height)
        free, me = grid.free_cells(state), grid.head(state.me)
        raider = Raider(grid, Territory(grid))
        raider.look(free, me, 0, free ^ grid.room(me, free), 1, to_beat, work(2000))
        return board, grid, raider

    return at


def test_a_raid_picks_the_larger_room_and_the_referee_accepts_its_route(look, seen):
    board, grid, raider = look(THREE_ROOMS)
    while raider.route:
        state = seen(board)
        moves = grid.safe_moves(grid.head(state.me), grid.free_cells(state), state.round)
        (action,) = [move[0] for move in moves if move[1] == raider.route[0]]
        board.play_round({0: Answer(ACTIONS[action])})
        state = seen(board)
        raider.follow(grid.head(state.me), grid.free_cells(state), state.round)
    me = board.players[0]
    assert me.active and me.speed == 1 and me.x >= 14


def test_no_raid_is_made_for_less_than_is_asked(look):
    assert look(THREE_ROOMS, to_beat=80)[2].route == []


def test_a_route_is_dropped_once_someone_crosses_it(look):
    _, grid, raider = look(THREE_ROOMS)
    first, *_, last = raider.route
    raider.follow(first, grid.all_cells ^ 1 << (last >> 6), 2)
    assert raider.route == []


def test_a_raid_is_considered_from_the_poor_end_of_a_shared_room(drawn, seen, work):
    pocket = ">.....##............ " + "......##............ " * 4 + "#####.##............ "
    bot = Bot(20, 15)
    bot.choose(seen(drawn(pocket + "..........<......... " + ("." * 20 + " ") * 8)), work(300))
    assert bot.thought.startswith("raid") and "search" in bot.thought


def test_a_larger_room_of_dead_ends_is_no_reason_to_leave(drawn, seen, work):
    bot = Bot(20, 6)
    bot.choose(seen(drawn(">.....#............< " + "......#....#.#.#.#.# " * 5)), work(3000))
    assert bot.thought.startswith("plan: 35 rounds")


def test_a_fast_player_with_no_plan_and_no_raid_searches_for_its_jump(drawn, seen, work, monkeypatch):
    # Slowing down ends in the hole. Only speeding up lands in the room of the distant opponent.
    monkeypatch.setattr(Raider, "look", lambda *_: None)
    board = drawn(">.#.#" + "." * 30 + " #####" + "." * 30 + " #####" + "." * 29 + "<", [4], next_round=6)
    assert Bot(35, 3).choose(seen(board), work(300)) == "speed_up"
