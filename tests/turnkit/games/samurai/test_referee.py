import re

import pytest

from turnkit.games.samurai import GAME
from turnkit.games.samurai.rules import HOMES, Samurai
from turnkit.judge.referee import Reply, RuleError
from turnkit.judge.verdicts import Fault, Verdict

LIMITS = [GAME.limits] * 6
LATE = Reply(b"", Fault(Verdict.TIMEOUT, "late"))
ALL_READY = dict.fromkeys(range(6), "ready")


def started():
    referee = GAME.referee(GAME.setup(0, 6, {}))
    referee.play(ALL_READY)
    return referee


def answer(referee, reply):
    requests = referee.requests(LIMITS)
    ruling = referee.interpret({request.seat: reply for request in requests})
    referee.play(ruling.moves)
    return ruling


def finish(referee):
    while not referee.over:
        answer(referee, Reply(b"0\n"))


def message_lines(referee):
    (request,) = referee.requests(LIMITS)
    return [line for line in request.message.decode().splitlines() if not line.startswith("#")]


def test_the_game_message_has_homes_by_relative_id_and_standings_by_absolute_id():
    referee = GAME.referee({"ranks": [0, 1, 2, 3, 4, 5], "scores": [60, 50, 40, 30, 20, 10]})
    requests = referee.requests(LIMITS)
    assert [(each.seat, each.limit_ms, each.startup) for each in requests] == [
        (n, 5000, True) for n in range(6)
    ]
    assert requests[4].message == (
        b"# <# turns> <side> <weapon> <width> <height> <cure period>\n192 1 1 15 15 20\n"
        b"# Home positions\n14 9\n14 0\n5 0\n0 5\n0 14\n9 14\n"
        b"# Ranks and scores of samurai\n0 60\n1 50\n2 40\n3 30\n4 20\n5 10\n"
    )


def test_only_a_zero_acknowledges():
    referee = GAME.referee(GAME.setup(0, 6, {}))
    replies = [Reply(b"0\n"), Reply(b"#\n-00"), Reply(b"10\n"), Reply(b"h"), LATE, Reply(b"0")]
    ruling = referee.interpret(dict(enumerate(replies)))
    assert ruling.moves == ALL_READY | dict.fromkeys((2, 3, 4), "disqualified")
    assert {seat: fault.verdict for seat, fault in ruling.faults.items()} == {2: "protocol", 3: "protocol"}


def test_the_fog_hides_squares_and_enemies():
    referee = started()
    answer(referee, Reply(b"2 0\n"))
    position = referee.position
    position.samurai[0:2] = Samurai((5, 5)), Samurai((13, 9), hidden=True)
    position.disqualify(2)
    position.samurai[3] = Samurai((14, 9), recovered_at=8)
    position.samurai[4] = Samurai((6, 2), hidden=True)
    lines = message_lines(referee)
    assert lines[:8] == ["1", "7", "14 9 0", "6 2 1", "5 0 0", "5 5 0", "-1 -1 1", "-1 -1 -1"]
    assert lines[8 + 5] == " 9 9 9 9 3 8 8 8 8 9 9 9 9 8 8"
    position.samurai[0] = Samurai((3, 5))
    position.samurai[3] = Samurai((12, 12))
    assert message_lines(referee)[5:8] == ["-1 -1 1", "-1 -1 1", "9 14 -1"]


@pytest.mark.parametrize(
    ("reply", "move", "verdict", "comment"),
    [
        (b"0\n", "wait", None, ""),
        (b"2 6 9 0\n", "occupy-east move-east hide", None, ""),
        (b"6 9 6 0\n", "move-east !hide", "illegal", "Trying to hide itself at non-territory: "),
        (b"8 0\n", "!move-west", "illegal", "Invalid move direction: 3 from (0,5)"),
        (b"5 15 0\n", "move-south !code(15)", "illegal", "specified: "),
        (b"-99999 0\n", "!code(-99999)", "illegal", "Invalid action specified: -99999"),
        (b"5 " * 999 + b"0\n", "move-south " * 3 + "!move-south", "illegal", "Action limit exceeded"),
        (b"5 6,", "disqualified", "protocol", "Timed out"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_a_reply_becomes(reply, move, verdict, comment):
    referee = started()
    ruling = answer(referee, Reply(reply))
    assert ruling.moves == {0: move}
    assert [fault.verdict for fault in ruling.faults.values()] == ([verdict] if verdict else [])
    assert referee.comment() == comment
    assert referee.position.samurai[0].disqualified == (move == "disqualified")


def test_an_eighth_code_is_refused_after_the_seven_cheapest():
    referee = started()
    referee.position.samurai[0] = Samurai((7, 7))
    referee.position.owners[7 * 15 + 7] = 0
    assert answer(referee, Reply(b"9 10 " * 6 + b"0\n")).moves == {0: "hide show " * 3 + "hide !show"}


def test_reading_a_reply_changes_nothing():
    referee = started()
    before = referee.fact("owners"), referee.fact("samurai")
    referee.interpret({0: Reply(b"2 6 9 0\n")})
    assert (referee.fact("owners"), referee.fact("samurai")) == before


def test_codes_sent_while_recovering_are_no_fault_but_lateness_is():
    referee = started()
    referee.position.samurai[0] = Samurai(HOMES[0], recovered_at=20)
    referee.position.samurai[3] = Samurai(HOMES[3], recovered_at=20)
    assert answer(referee, Reply(b"99 2 0\n")).faults == {}
    assert (referee.comment(), referee.scores()) == ("Trying to act under recovery", [1] * 6)
    assert answer(referee, LATE).moves == {3: "disqualified"}


def test_a_disqualified_samurai_goes_home_is_not_asked_and_shares_the_win():
    referee = started()
    answer(referee, Reply(b"2 6 9 0\n"))
    while referee.turn < 7:
        answer(referee, Reply(b"0\n"))
    answer(referee, LATE)
    assert referee.fact("samurai")[0] == [0, 5, -1, 0]
    while referee.turn < 12:
        answer(referee, Reply(b"0\n"))
    assert referee.requests(LIMITS) == []
    finish(referee)
    assert (referee.turns_played, referee.scores()) == (192, [305, 301, 301, 1, 1, 1])
    assert referee.places() == [1, 1, 1, 2, 2, 2]
    assert referee.outcome() == "Side A wins by 7 squares to 3."


def test_a_draw_shares_first_place():
    referee = started()
    finish(referee)
    assert (referee.places(), referee.outcome()) == ([1] * 6, "A draw, with 3 squares each.")


@pytest.mark.parametrize(
    "moves",
    [{}, {3: "wait"}, {0: "wait", 3: "wait"}, {0: None}, {0: ["wait"]}]
    + [{0: move} for move in ("", "ready", "move-west", "!move-east", "occupy", "!hide wait", "hide " * 9999)]
    + [{0: "occupy-east move-west"}, {0: "occupy-east occupy-east !hide"}, {0: f"!code({'9' * 5000})"}],
)
def test_an_impossible_move_is_refused_and_changes_nothing(moves):
    referee = started()
    with pytest.raises(RuleError):
        referee.play(moves)
    assert (referee.turn, referee.scores()) == (0, [1] * 6)


@pytest.mark.parametrize("ranks", [None, [0] * 5, [0.0] * 6, [True] * 6, [2**31] * 6, "000000"])
def test_a_broken_setup_is_refused(ranks):
    with pytest.raises(RuleError, match="ranks"):
        GAME.referee({"ranks": ranks, "scores": [0] * 6})


def test_the_drawing_reads_without_colours():
    referee = started()
    answer(referee, Reply(b"2 6 9 0\n"))
    answer(referee, LATE)
    lines = re.sub(r"\x1b\[[\d;]*m", "", referee.draw()).splitlines()
    assert lines[6].startswith(" 5  ⌂ a0 ░░░░░░░░░ · ")
    assert lines[8].endswith("B0 spear    1 disqualified")


def test_the_100_character_rule():
    (rule,) = GAME.reply_rules
    assert rule.breach("#" + "x" * 96 + "\n0\n") is None
    assert "100 characters" in rule.breach("#" + "x" * 97 + "\n0\n")
