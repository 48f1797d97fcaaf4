import random
import subprocess
import sys
from pathlib import Path

import pytest

from tests.turnbots.samurai.engine.table import MODEL, bot_for
from tools.samurai.views import lines_of, opening_for, snapshot_of
from turnbots.common import clock, overlay
from turnbots.samurai.engine.bot import Bot
from turnbots.samurai.greedy import GreedyBot
from turnbots.samurai.protocol import Opening, Snapshot
from turnkit.games.samurai.messages import game_message, turn_message
from turnkit.games.samurai.rules import HOMES, TURNS, Position, Samurai, actor_of

SUBMISSION = Path(__file__).parents[4] / "submissions" / "samurai.py"


def play(players, turns=TURNS):
    position, replies = Position.start(), []
    for turn in range(turns):
        replies.append(tuple(players[actor_of(turn)](snapshot_of(position, turn))))
        assert position.act(turn, replies[-1]) == (len(replies[-1]), None)
    return position, replies


@pytest.mark.parametrize("side", range(2))
def test_it_far_outscores_greedy_with_legal_actions_only(side):
    random.seed(side)
    position, _ = play(
        [bot_for(seat) if seat // 3 == side else GreedyBot(opening_for(seat)) for seat in range(6)]
    )
    points = position.side_points()
    assert points[side] > 1.5 * points[1 - side]


def test_a_seed_fixes_its_play_and_other_seeds_vary_it():
    def opening_moves(seed):
        random.seed(seed)
        return tuple(play([bot_for(seat) for seat in range(6)], 30)[1])

    games = [opening_moves(seed) for seed in (0, 0, 1, 2, 3)]
    assert games[0] == games[1]
    assert len(set(games)) == 4


def meeting(turn, squares):
    """The position after the bot's turn. It meets the samurai on `squares`; the rest are disqualified."""
    position, seat = Position.start(), actor_of(turn)
    for other in range(6):
        position.disqualify(other)
    for other, square in squares.items():
        position.samurai[other] = Samurai(square)
    bot, snapshot = bot_for(seat), snapshot_of(position, turn)
    position.act(turn, bot(snapshot))
    return position


@pytest.mark.parametrize(("turn", "enemy_square"), [(24, (7, 2)), (27, (9, 6)), (28, (8, 5))])
def test_it_injures_a_shown_enemy_at_the_edge_of_its_range(turn, enemy_square):
    position = meeting(turn, {actor_of(turn): (7, 7), 4: enemy_square})
    assert position.samurai[4] == Samurai(HOMES[4], recovered_at=turn + 20)


def test_the_axe_keeps_out_of_the_range_of_a_spear_that_it_cannot_reach():
    position = meeting(28, {2: (7, 10), 3: (7, 5)})
    for step in (), (5,), (6,), (7,), (8,):
        for strike in range(1, 5):
            after = position.copy()
            after.act(30, (*step, strike))
            assert after.samurai[2].recovered_at == 0


def test_its_last_turn_takes_the_most_squares():
    before = meeting(191, {2: (7, 7), 3: (7, 2)})
    assert before.points()[2] == 1 + 7


def test_out_of_time_it_answers_at_once(monkeypatch):
    monkeypatch.setattr(clock, "TURN_LIMIT_MS", 1e-9)
    bot = bot_for(0)
    assert (bot(snapshot_of(Position.start(), 0)), bot.plans_scored) == ((), 0)


def test_it_plays_on_the_smallest_field_of_the_rules():
    opening = Opening(lines_of(b"12 0 2 10 10 12\n0 3\n0 9\n6 9\n9 6\n9 0\n3 0\n" + b"0 0\n" * 6))
    rows = [b" 9" * 10] * 4 + [b" 8" * 9 + b" 9"] * 6
    lines = iter([b"0", b"0 3 0", b"0 9 0", b"6 9 0", *[b"-1 -1 1"] * 3, *rows])
    assert {1, 2, 3, 4} & set(Bot(opening, MODEL)(Snapshot(4, lines, 10)))


def test_it_draws_its_beliefs_and_the_danger(monkeypatch, capsys):
    monkeypatch.setattr(overlay, "ENABLED", True)
    meeting(28, {2: (7, 10), 3: (7, 5)})
    lines = [line.split() for line in capsys.readouterr().err.splitlines()]
    heat = {line[2]: dict(item.rsplit(",", 1) for item in line[3:]) for line in lines if line[1] == "heat"}
    assert list(heat) == ["enemies", "danger"]
    assert heat["enemies"] == {"7,5": "1", "14,0": "1", "5,0": "1"}
    assert " ".join(lines[0][2:]) == "enemy spear: 100% on (7, 5), in a set of 1"
    assert float(heat["danger"]["7,9"]) > 0.5 > float(heat["danger"].get("10,10", 0))


@pytest.mark.parametrize("ending", [b"-1\n", b""])
def test_the_submission_answers_while_recovering_and_exits_at_the_end(ending):
    position = Position.start()
    messages = game_message(0, [0] * 6, [0] * 6) + turn_message(position, 0)
    position.samurai[0] = Samurai(HOMES[0], recovered_at=26)
    messages += turn_message(position, 7) + ending
    done = subprocess.run([sys.executable, SUBMISSION], input=messages, capture_output=True, timeout=120)
    acknowledgement, first, recovering = done.stdout.splitlines()
    assert (done.returncode, done.stderr, acknowledgement, recovering) == (0, b"", b"0", b"0")
    assert first.split()[-1] == b"0"
