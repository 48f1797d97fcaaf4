"""What is sent, how replies are read, and what faults cost."""

import sys

import click
import pytest

from tests.turnkit.games.coderunner.scenes import Scene, setup_of
from turnkit import api
from turnkit.games.coderunner import GAME
from turnkit.games.coderunner.wire import word_framing
from turnkit.judge.referee import Reply, RuleError
from turnkit.judge.verdicts import Fault, Verdict

LIMITS = [GAME.limits] * 2
ON_TIME = Reply(b"RIGHT\n")
TIMED_OUT = Reply(b"", Fault(Verdict.TIMEOUT, "late"))


def lines_sent(referee, seat):
    return referee.requests(LIMITS)[seat].message.decode().splitlines()


def answer(referee, red, blue=ON_TIME):
    ruling = referee.interpret({0: red, 1: blue} if red else {1: blue})
    referee.play(ruling.moves)
    return ruling


def test_blue_sees_the_same_grid_with_runners_masters_and_enemy_order_swapped():
    scene = Scene("R*", "=", enemies=[(14, 7, "RL"), (14, 10, "LR")], turns=400)
    scene.enemies[0].master = 0
    red, blue = lines_sent(scene.referee, 0), lines_sent(scene.referee, 1)
    assert red[:17] == blue[:17] == ["400", *["." * 25] * 14, ".*" + "." * 21 + "*.", "=" * 25]
    assert red[17:25] == ["14 0", "14 24", "4", "14 7 RL", "14 10 LR", "14 14 RL", "14 17 LR", "0"]
    assert blue[17:25] == ["14 24", "14 0", "4", "14 17 LR", "14 14 RL", "14 10 LR", "14 7 RL", "0"]
    assert red[41:] == ["14 0 0 0", "14 24 0 0", "14 7 0", "14 10 -1", "14 14 -1", "14 17 -1"]
    assert blue[41:] == ["14 24 0 0", "14 0 0 0", "14 17 -1", "14 14 -1", "14 10 -1", "14 7 1"]


def test_turn_0_has_a_second_and_later_turns_120_ms():
    scene = Scene("R", "=")
    assert {(request.limit_ms, request.startup) for request in scene.referee.requests(LIMITS)} == {
        (1000, True)
    }
    scene.play(".")
    assert {(request.limit_ms, request.startup) for request in scene.referee.requests(LIMITS)} == {
        (120, False)
    }


@pytest.mark.parametrize(
    ("output", "ended", "length"),
    [
        (b"LEFT\n", False, 5),
        (b"\r\n\n  LEFT RIGHT\n", False, 10),
        (b"LEFT\x1fRIGHT", False, 5),
        (b"LEFT", False, 0),
        (b"LEFT", True, 4),
        (b" \n", True, 0),
    ],
)
def test_a_reply_is_one_word(output, ended, length):
    assert word_framing(bytearray(output), ended) == length


@pytest.mark.parametrize("word", [b"right\n", b"UP\n", b"late\n", b"gone\n", b"\xff\xfe\n"])
def test_any_other_word_is_none_and_the_game_goes_on(word):
    referee = Scene("R", "=").referee
    ruling = answer(referee, Reply(word))
    assert (ruling.moves[0], ruling.faults[0].verdict, ruling.dismissed) == ("NONE", Verdict.PROTOCOL, ())
    assert lines_sent(referee, 0)[0] == "1"


def test_a_late_reply_drops_snapshots_and_is_thrown_away():
    scene = Scene("R", "=").play(".")
    referee = scene.referee
    for _ in range(2):
        assert answer(referee, TIMED_OUT).moves[0] == "late"
        assert (lines_sent(referee, 0), len(lines_sent(referee, 1))) == ([], 19)
    ruling = answer(referee, ON_TIME)
    assert (ruling.moves[0], ruling.faults[0].verdict) == ("discarded", Verdict.TIMEOUT)
    assert (scene.red.position, lines_sent(referee, 0)[0]) == ((14, 0), "4")
    answer(referee, ON_TIME)
    assert scene.red.position == (14, 1)


def test_a_crashed_bot_keeps_its_score_and_can_win():
    referee = Scene("R*", "=", turns=3).play("R").referee
    answer(referee, Reply(b"", Fault(Verdict.CRASH, "exited")))
    assert [request.seat for request in referee.requests(LIMITS)] == [1]
    assert answer(referee, None).moves[0] == "gone"
    assert (referee.scores(), referee.places(), referee.farewells()) == ([102, 1], [1, 2], {1: b"-1\n"})


@pytest.mark.parametrize(
    "moves",
    [["UP"], [None], [["LEFT"]], ["discarded"], ["late", "LEFT"], ["gone", "NONE"], ["NONE"] * 3],
    ids=str,
)
def test_impossible_stored_moves_are_refused(moves):
    referee = Scene("R", "=", turns=2).referee
    for move in moves[:-1]:
        referee.play({0: move, 1: "NONE"})
    with pytest.raises(RuleError):
        referee.play({0: moves[-1], 1: "NONE"})


@pytest.mark.parametrize("key", ["grid", "enemies", "turns"])
@pytest.mark.parametrize(
    "value",
    [None, True, 0, 1201, "x" * 16, ["x"] * 16, [[1, 2]], [[10**99, 1, "RL"]], [[14, 3, ""]], {}],
    ids=str,
)
def test_a_malformed_setup_is_refused(key, value):
    with pytest.raises(RuleError):
        GAME.referee({**setup_of("R", "="), key: value})


def test_the_drawing_reads_without_colour():
    scene = Scene("R.*H", "=", enemies=[(14, 9, "RL")]).play(">")
    lines = click.unstyle(scene.referee.draw()).splitlines()
    assert lines[15].startswith("│R   $ ├┤          & ") and lines[15].endswith("B │")
    assert lines[16].startswith("│▓▓░░▓▓")
    assert lines[-1].startswith("R 1  B 1")


@pytest.mark.unix
def test_real_programs_with_surplus_words_and_an_early_exit():
    record = api.play(
        "coderunner",
        ["cmd:printf 'RIGHT RIGHT\\n\\nup LEFT'", "cmd:yes NONE"],
        map="aqueduct",
        turns=6,
        time_ms=20_000,
    )
    assert [turn.moves[0] for turn in record.turns] == ["RIGHT", "RIGHT", "NONE", "LEFT", "gone", "gone"]
    assert [(seat.score, seat.place, seat.verdict) for seat in record.seats] == [
        (3, 1, "protocol"),
        (1, 2, "ok"),
    ]


SLEEPER = """
import os, sys, time
from turnbots.coderunner.protocol import play

def choose(snapshot):
    while snapshot.turn == 1 and not os.path.exists(sys.argv[1]):
        time.sleep(0.01)
    print(snapshot.turn, file=sys.stderr)
    return "RIGHT"

play(lambda opening: choose)
"""


@pytest.mark.unix
def test_a_real_program_that_is_a_little_late_loses_two_turns(tmp_path):
    bot, signal = tmp_path / "sleeper.py", tmp_path / "wake"
    bot.write_text(SLEEPER)
    record = api.play(
        "coderunner",
        [f"cmd:{sys.executable} {bot} {signal}", "cmd:yes NONE"],
        turns=4,
        time_ms=3000,
        on_turn=lambda referee: referee.turn == 2 and signal.touch(),
    )
    assert [turn.moves[0] for turn in record.turns] == ["RIGHT", "late", "discarded", "RIGHT"]
    assert "".join(turn.exchanges[0].output for turn in record.turns).split() == ["0", "1", "3"]
    assert (record.seats[0].verdict, record.seats[0].late_turns) == ("timeout", 2)
