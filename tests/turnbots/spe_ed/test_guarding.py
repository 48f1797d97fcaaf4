import pytest

from turnbots.spe_ed.engine.bot import Bot
from turnbots.spe_ed.engine.grid import Grid, count
from turnbots.spe_ed.engine.sprint import sprint


def rooms(*widths, wall):
    """We start in the first room and the opponent in the last."""
    row = ("#" * wall).join("." * width for width in widths)
    return " ".join([f">{row[1:]}", *[row] * 6, f"{row[:-1]}<"])


@pytest.mark.parametrize(("wall", "is_crossed"), [(1, True), (2, True), (3, False)])
def test_a_sprint_jumps_walls_of_up_to_two_cells(drawn, seen, wall, is_crossed):
    board = drawn(rooms(12, 6, wall=wall))
    state, grid = seen(board), Grid(board.width, board.height)
    free, (foe,) = grid.free_cells(state), map(grid.head, state.opponents)
    mine, theirs = sprint(grid, free, 0, foe, state.round)
    assert not mine and theirs & free == theirs
    assert bool(theirs & grid.room(grid.head(state.me), free)) == is_crossed


def test_the_faster_player_wins_more_of_a_sprint(drawn, seen):
    board = drawn(rooms(30, wall=0), speeds=[3, 1])
    state, grid = seen(board), Grid(board.width, board.height)
    mine, theirs = sprint(grid, grid.free_cells(state), grid.head(state.me), grid.head(state.opponents[0]), 1)
    assert count(mine) > count(theirs) + 8  # by more than a column


@pytest.mark.parametrize(
    ("picture", "thought"),
    [(rooms(12, 6, wall=1), "search"), (rooms(12, 6, wall=3), "plan"), (rooms(5, 15, 5, wall=1), "search")],
    ids=["a lead behind a thin wall", "a lead behind a thick one", "a third room"],
)
def test_it_searches_for_what_the_opponent_could_take(drawn, seen, work, picture, thought):
    board = drawn(picture)
    bot = Bot(board.width, board.height)
    bot.choose(seen(board), work(300))
    assert bot.thought.startswith(thought)
