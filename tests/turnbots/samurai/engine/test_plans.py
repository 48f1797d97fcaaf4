import pytest

from tests.turnbots.samurai.engine.table import BOARDS, crowded_position
from tools.samurai.views import snapshot_of
from turnbots.samurai.engine.board import DISTANCE, ONE_STEP, RANGE
from turnbots.samurai.engine.plans import NO_STRIKE, legal_plans
from turnkit.games.samurai.rules import COSTS, SIZE, Position, Samurai, actor_of


def outcome(position, actor):
    return position.samurai[actor], bytes(position.owners)


def referee_outcomes(position, turn, codes=()):
    """Of every sequence of codes that the referee takes in full."""
    after = position.copy()
    if after.act(turn, codes)[1]:
        return set()
    longer = [referee_outcomes(position, turn, (*codes, code)) for code in COSTS]
    return {outcome(after, actor_of(turn))}.union(*longer)


@pytest.mark.parametrize("seed", range(48))
def test_the_plans_are_exactly_what_the_referee_allows(seed):
    position, turn = crowded_position(seed), seed % 12
    actor = actor_of(turn)
    board, outcomes = BOARDS[actor // 3], set()
    for plan in legal_plans(board, actor % 3, snapshot_of(position, turn)):
        played, foreseen = position.copy(), position.copy()
        assert played.act(turn, plan.codes) == (len(plan.codes), None)
        foreseen.samurai[actor] = Samurai(board.points[plan.square], plan.hidden)
        for square in [] if plan.strike == NO_STRIKE else board.struck[actor % 3][plan.strike]:
            foreseen.owners[square] = actor
        assert outcome(played, actor) == outcome(foreseen, actor)
        outcomes.add(outcome(played, actor))
    assert outcomes == referee_outcomes(position, turn)


def test_a_recovering_samurai_can_only_wait():
    position = Position.start()
    position.samurai[0] = position.samurai[0]._replace(recovered_at=13)
    assert [plan.codes for plan in legal_plans(BOARDS[0], 0, snapshot_of(position, 12))] == [()]


@pytest.mark.parametrize(("weapon", "turn"), [(0, 0), (1, 3), (2, 4)])
def test_a_range_is_what_the_referee_lets_one_turn_paint(weapon, turn):
    board, position = BOARDS[0], Position.start()
    position.samurai[weapon] = Samurai((7, 7))
    outcomes = referee_outcomes(position, turn)
    painted = {square for _, owners in outcomes for square, owner in enumerate(owners) if owner == weapon}
    middle = board.square((7, 7))
    offsets = [key - board.keys[middle] for key in board.keys]
    assert {square for square, offset in enumerate(offsets) if RANGE[weapon][offset] >= ONE_STEP} == painted
    assert DISTANCE[offsets[0]] == DISTANCE[offsets[-1]] == 14


def test_a_blur_sums_values_by_distance():
    board = BOARDS[0]
    values = [float(square * 7 % 5) for square in range(SIZE * SIZE)]
    expected = [
        sum(value * 0.7 ** board.distance(at, to) for to, value in enumerate(values)) for at in range(225)
    ]
    assert board.blur(values, 0.7) == pytest.approx(expected)
