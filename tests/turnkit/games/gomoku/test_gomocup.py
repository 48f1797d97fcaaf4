import shlex
import sys
from pathlib import Path

import pytest

from turnkit.games.gomoku import GAME
from turnkit.judge.bots import prepare_bot
from turnkit.judge.loop import play_match
from turnkit.judge.match import Match

ENGINE = Path(__file__).with_name("entries") / "scripted_engine.py"
RIVAL = str(ENGINE.with_name("last_row.py"))
OPENING = [[9, 8], [0, 1], [2, 3], [4, 5]]  # the second stone is lost in a trap


def play(*answers, opening=OPENING, steps=1):
    command = shlex.join([sys.executable, "-S", str(ENGINE), *answers])
    engine = prepare_bot(GAME, f"gomocup:{command}", time_ms=20_000)
    rival = prepare_bot(GAME, "cmd:" + shlex.join([sys.executable, "-S", RIVAL]), time_ms=30_000)
    setup = {"traps": [[0, 1], [7, 7]], "opening": opening}
    return play_match(
        Match("gomoku", (engine, rival), 1, setup, GAME.limits),
        stop=lambda turn: turn.number == len(opening) + steps,
    )


def heard(record, turn):
    return [line for line in record.turns[turn].exchanges[0].output.splitlines() if "MESSAGE" not in line]


def test_the_engine_gets_its_own_time_and_a_whole_board_each_turn():
    record = play("OK", "11,10", "OK", "12,10", steps=3)
    assert [turn.moves for turn in record.turns] == [{0: "10,11"}, {1: "14,6"}, {0: "10,12"}]
    board = ["BOARD", "1,0,3", "7,7,3", "8,9,1", "3,2,1", "5,4,2"]
    assert heard(record, 0)[:2] == ["START 15", "INFO timeout_turn 20000"]
    assert heard(record, 0)[-7:] == [*board, "DONE"]
    assert heard(record, 2)[0] == "RESTART"
    assert heard(record, 2)[-9:] == [*board, "11,10,1", "6,14,2", "DONE"]
    assert record.seats[0].verdict == "ok"
    assert record.seats[0].peak_kb > GAME.limits.memory_kb


def test_an_engine_without_restart_is_started_again():
    assert heard(play("OK", "11,10", "UNKNOWN", steps=3), 2)[:3] == ["RESTART", "END", "START 15"]


def test_the_bridge_plays_the_first_stone():
    record = play("OK", opening=[])
    assert (record.turns[0].moves, heard(record, 0)) == ({0: "6,7"}, ["START 15"])


@pytest.mark.parametrize(
    ("answers", "verdict", "detail"),
    [
        (["ERROR only 20x20"], "protocol", "answered START 15 with 'ERROR only 20x20'"),
        (["OK", "pass"], "protocol", "answered BOARD with 'pass'"),
        (["OK"], "crash", "exited with status 3 without answering BOARD"),
        (["OK", "8,9"], "illegal", "9,8 already holds"),
    ],
)
def test_faults(answers, verdict, detail):
    seat = play(*answers).seats[0]
    assert seat.verdict == verdict
    assert detail in seat.detail
