import random

import pytest

from turnbots.spe_ed.engine.chambers import walk_bound
from turnbots.spe_ed.engine.grid import Grid, count, each_cell
from turnbots.spe_ed.engine.routes import Routes
from turnbots.spe_ed.protocol import ACTIONS
from turnkit.games.spe_ed.rules import COLLISION, FREE, STEPS, Answer, Board, Player


def scattered(chance, width, height, players, density, top_speed=10):
    cells = [[COLLISION if chance.random() < density else FREE for _ in range(width)] for _ in range(height)]
    starts = chance.sample([(x, y) for x in range(width) for y in range(height)], players)
    board = Board(cells, [Player(x, y, chance.choice(list(STEPS))) for x, y in starts])
    for player in board.players:
        player.speed = chance.randint(1, top_speed)
    board.rounds_played = chance.randrange(6)
    return board


@pytest.mark.parametrize("size", [(10, 10), (11, 30), (26, 13), (41, 24)])
def test_whole_rounds_agree_with_the_referee(size, seen):
    chance, grid = random.Random(str(size)), Grid(*size)
    jumps = meetings = 0
    for _ in range(120):
        board = scattered(chance, *size, players=6, density=0.03)
        while seats := board.active_seats():
            state = seen(board, seats[0])
            free, number = grid.free_cells(state), state.round
            heads = {seat: grid.head(state.players[seat]) for seat in seats}
            safe = {seat: {m[0]: m for m in grid.safe_moves(heads[seat], free, number)} for seat in seats}
            actions = {
                seat: chance.choice(list(safe[seat]) if safe[seat] and chance.random() < 0.9 else range(5))
                for seat in seats
            }
            board.play_round({seat: Answer(ACTIONS[action]) for seat, action in actions.items()})
            marks = {
                seat: sum(1 << grid.cell(*cell) for cell in board.marked.get(seat, ())) for seat in seats
            }
            after = seen(board)
            for seat in seats:
                move = safe[seat].get(actions[seat])
                met = any(marks[seat] & marks[other] for other in seats if other != seat)
                assert board.players[seat].active == (move is not None and not met)
                assert not marks[seat] & ~grid.sweep(heads[seat], number)
                if move:
                    assert move[1:] == (grid.head(after.players[seat]), marks[seat])
                    assert grid.cells_of([move[1]], number) == marks[seat]
                    jumps += count(move[2]) < board.players[seat].speed
                    meetings += met
                free &= ~marks[seat]
            assert free == grid.free_cells(after)
    assert jumps > 20 and meetings > 20


def test_a_room_is_what_a_queue_finds(seen):
    chance, grid = random.Random(2), Grid(13, 11)
    for _ in range(100):
        board = scattered(chance, 13, 11, players=1, density=0.35)
        state = seen(board)
        found = [(state.me.x, state.me.y)]
        for x, y in found:
            for dx, dy in STEPS.values():
                cell = x + dx, y + dy
                if (
                    cell not in found
                    and 0 <= cell[0] < 13
                    and 0 <= cell[1] < 11
                    and not board.cells[y + dy][x + dx]
                ):
                    found.append(cell)
        room = grid.room(grid.head(state.me), grid.free_cells(state))
        assert set(map(grid.place, each_cell(room))) == set(found[1:])


def test_the_flood_of_heads_matches_single_moves(seen):
    chance, grid = random.Random(3), Grid(14, 12)
    for _ in range(40):
        state = seen(scattered(chance, 14, 12, players=1, density=0.15, top_speed=5))
        free, heads = grid.free_cells(state), {grid.head(state.me)}
        routes = Routes(grid, grid.head(state.me), free, state.round, 10)
        for number in range(state.round, state.round + 7):
            heads = {move[1] for head in heads for move in grid.safe_moves(head, free, number)}
            routes.advance()
            layer = routes.layers[-1]
            assert {
                cell << 6 | motion for motion, ends in enumerate(layer) for cell in each_cell(ends)
            } == heads


def test_a_route_can_be_played(seen, work):
    chance, grid = random.Random(4), Grid(14, 12)
    played = 0
    for _ in range(60):
        board = scattered(chance, 14, 12, players=1, density=0.1, top_speed=2)
        for row in board.cells:
            row[7] = COLLISION
        state = seen(board)
        free, head = grid.free_cells(state), grid.head(state.me)
        target = free ^ grid.room(head, free)
        route = Routes(grid, head, free, state.round, 5).to(target, work(1000), chance.randrange(3))
        for after in route:
            (action,) = [
                move[0] for move in grid.tables[(board.rounds_played + 1) % 6][head] if move[1] == after
            ]
            board.play_round({0: Answer(ACTIONS[action])})
            assert board.players[0].active
            head = after
        if route:
            assert board.players[0].speed == 1 and target >> (head >> 6) & 1
            played += 1
    assert played > 30


def test_no_walk_is_longer_than_the_bound_and_most_reach_it(seen):
    chance, grid = random.Random(5), Grid(5, 4)

    def longest(cell, free):
        steps = [cell + step for step in grid.steps if free >> cell + step & 1]
        return max((1 + longest(step, free ^ 1 << step) for step in steps), default=0)

    exact = 0
    for _ in range(200):
        state = seen(scattered(chance, 5, 4, players=1, density=0.25))
        head = grid.head(state.me)
        room = grid.room(head, grid.free_cells(state))
        bound, best = walk_bound(grid, head >> 6, room), longest(head >> 6, room)
        assert best <= bound <= count(room)
        exact += best == bound
    assert exact > 160


def test_a_full_move_table_forgets_one_head_at_a_time(monkeypatch):
    monkeypatch.setattr("turnbots.spe_ed.engine.grid.MOVE_TABLE_BYTES", 30_000)
    grid = Grid(10, 10)
    table, sizes = grid.tables[1], []
    heads = [cell << 6 | 4 for cell in each_cell(grid.all_cells)]
    first_moves = table[heads[0]]
    for head in heads:
        assert table[head]
        sizes.append(len(table))
    assert sizes == [*range(1, 41), *[40] * 60]
    assert heads[0] not in table and table[heads[0]] == first_moves
