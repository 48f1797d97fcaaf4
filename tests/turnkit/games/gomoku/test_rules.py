import json
import random
import re

import pytest

from tests.shared_data import SHARED, needs_shared
from turnkit.games.gomoku import GAME
from turnkit.judge.referee import Reply, RuleError
from turnkit.judge.verdicts import Fault, Verdict

CELLS = [(x, y) for x in range(15) for y in range(15)]


def played(moves, traps=()):
    referee = GAME.referee({"traps": [list(trap) for trap in traps], "opening": []})
    for step, (x, y) in enumerate(moves):
        referee.play({step % 2: f"{x},{y}"})
    return referee


def unanswered(stones):
    """A's stones, with B's out of the way."""
    idle = [(14, y) for y in range(0, 15, 2)]
    return [cell for pair in zip(stones, idle, strict=False) for cell in pair][:-1]


def free_only(free):
    return [cell for cell in CELLS if cell not in free]


@pytest.mark.parametrize(("dx", "dy"), [(0, 1), (1, 0), (1, 1), (1, -1)])
def test_five_wins_in_every_direction_and_four_does_not(dx, dy):
    line = [(3 + dx * n, 7 + dy * n) for n in range(5)]
    assert not played(unanswered(line[:4])).over
    referee = played(unanswered(line))
    assert (referee.over, referee.scores(), referee.position.longest_lines[0]) == (True, [1, 0], line)


def test_six_wins():
    assert played(unanswered([(0, y) for y in (0, 1, 2, 4, 5, 3)])).outcome() == "A wins with 6 in a line."


def test_a_line_does_not_wrap_round_the_edge():
    assert played(unanswered([(0, 13), (0, 14), (0, 0), (0, 1), (1, 0)])).fact("longest") == [2, 1]


def test_a_stone_on_a_trap_vanishes_spends_the_turn_and_leaves_the_line_broken():
    referee = played(unanswered([(0, y) for y in (0, 1, 3, 4, 2)]), traps=[(0, 2)])
    [request] = referee.requests([GAME.limits] * 2)
    assert (referee.over, referee.fact("longest"), request.seat) == (False, [2, 1], 1)
    assert request.message.startswith(b"10 0 2 1000 11311000")


def test_the_request_line():
    [request] = played([(0, 1), (14, 13)], traps=[(0, 0)]).requests([GAME.limits._replace(turn_ms=200)] * 2)
    assert request.message == b"3 14 13 200 31" + b"0" * 221 + b"20 0 1 14 13\n"
    assert played([]).requests([GAME.limits] * 2)[0].message == b"1 -1 -1 1000 " + b"0" * 225 + b"\n"


@pytest.mark.parametrize(
    ("moves", "scores"),
    [
        ([(0, 0), (5, 5), (0, 1), (9, 9)], [1, 0]),
        ([(0, 0), (5, 5), (0, 2), (6, 4)], [0, 1]),
        ([(0, 0), (5, 5), (0, 1), (6, 6), (3, 0), (9, 9), (3, 1)], [0, 0]),  # two pairs do not beat one
    ],
)
def test_on_a_full_board_the_longer_line_wins(moves, scores):
    assert played(moves[:-1], free_only(moves)).scores() == [0, 0]
    referee = played(moves, free_only(moves))
    assert (referee.over, referee.scores()) == (True, scores)


def test_the_game_stops_after_225_steps_with_cells_still_free():
    moves = [(5, 5), *[(0, 0)] * 224]
    assert not played(moves[:-1], [(0, 0)]).over
    assert played(moves, [(0, 0)]).outcome() == "A wins after 225 steps with the longer line, 1 against 0."


@pytest.mark.parametrize(
    ("reply", "move"),
    [
        (Reply(b"3 4\n"), "3,4"),
        (Reply(b" 3\t4 \r\n"), "3,4"),
        (Reply(b"7 7\n"), "illegal"),
        (Reply(b"-1 4\n"), "illegal"),
        (Reply(b"4 15\n"), "illegal"),
        (Reply(b"3,4\n"), "protocol"),
        (Reply(b"3 4 5\n"), "protocol"),
        (Reply(b"\xff\n"), "protocol"),
        (Reply(b"fault judge_error not my loss\n"), "protocol"),
        (Reply(b"3 4\n", surplus=True), "protocol"),
        (Reply(b"fault forbidden called open()\n"), "forbidden"),
        (Reply(b"", Fault(Verdict.TIMEOUT, "late")), "timeout"),
    ],
)
def test_replies(reply, move):
    referee = played([(7, 7)])
    ruling = referee.interpret({1: reply})
    referee.play(ruling.moves)
    assert ruling.moves == {1: move}
    assert referee.scores() == ([0, 0] if "," in move else [1, 0])
    if "," not in move:
        assert (reply.fault or ruling.faults[1]).verdict == move


@pytest.mark.parametrize(
    "moves",
    [{}, {0: "1,1"}, {0: "1,1", 1: "2,2"}, {1: "7,7"}, {1: "15,0"}, {1: "ok"}, {1: "9" * 9999 + ",1"}],
)
def test_bad_stored_moves(moves):
    with pytest.raises(RuleError):
        played([(7, 7)]).play(moves)


@pytest.mark.parametrize(
    "change",
    [
        {"traps": None},
        {"traps": [[1, 1], [1, 1]]},
        {"traps": [[1, 15]]},
        {"traps": [[1.0, 1]]},
        {"traps": [list(cell) for cell in CELLS]},
        {"opening": [[1, 1], [1, 1]]},
        {"opening": ["11"]},
    ],
)
def test_bad_setups(change):
    with pytest.raises(RuleError):
        GAME.referee({"traps": [], "opening": [], **change})


def test_seeds_fix_setups_and_cover_the_trap_counts():
    setups = [GAME.setup(seed, 2, {}) for seed in range(200)]
    assert setups[7] == GAME.setup(7, 2, {}) != setups[8]
    assert {len(setup["traps"]) for setup in setups} == set(range(10, 16))
    assert GAME.setup(7, 2, {"traps": 0})["traps"] == []


def test_an_opening_is_central_avoids_traps_and_is_not_counted_as_turns():
    for seed in range(30):
        setup = GAME.setup(seed, 2, {"opening": 5})
        referee = GAME.referee(setup)
        assert all(
            4 <= x <= 10 and 4 <= y <= 10 and [x, y] not in setup["traps"] for x, y in setup["opening"]
        )
        assert (referee.turn, referee.turns_played, referee.position.seat_to_move) == (6, 0, 1)


def test_hard_setups_are_playable_and_the_first_is_nearly_full():
    for seed in range(30):
        referees = [GAME.referee(hard.setup) for hard in GAME.hard_setups(seed, {})]
        assert 0 < referees[0].position.free_cells <= 20


def test_longest_lines_agree_with_a_search_of_the_text():
    chance = random.Random(1)
    for seed in range(20):
        referee = GAME.referee(GAME.setup(seed, 2, {}))
        for step, (x, y) in enumerate(chance.sample(CELLS, 225)):
            if not referee.over:
                referee.play({step % 2: f"{x},{y}"})
        text = "".join("".join(map(str, row)) + "|" for row in referee.fact("board"))
        lines = "|".join(text[start::stride] for stride in (1, 15, 16, 17) for start in range(stride))
        assert referee.fact("longest") == [max(map(len, re.findall(f"{stone}+", lines))) for stone in "12"]


def test_drawing():
    drawn = re.sub(r"\x1b\[[\d;]*m", "", played(unanswered([(0, y) for y in range(5)]), [(0, 5)]).draw())
    assert drawn.splitlines()[1].startswith(" 0 [X][X][X][X](X) #  . ")


@needs_shared
def test_the_forced_wins_give_their_boards_and_their_winners():
    puzzles = [
        json.loads(line) for line in (SHARED / "judges/gomoku/forced_wins.jsonl").read_text().splitlines()
    ]
    assert len(puzzles) == 60
    for puzzle in puzzles:
        board = played(puzzle["moves"], puzzle["traps"]).fact("board")
        assert ["".join(map(str, row)) for row in board] == puzzle["board"]
        assert played(puzzle["moves"] + puzzle["line"], puzzle["traps"]).winner == puzzle["to_move"] - 1
