"""Whole games with real processes, over both transports."""

import json
import os
import threading

import pytest

from turnkit import api
from turnkit.games.spe_ed import GAME
from turnkit.judge.bots import prepare_bot
from turnkit.judge.loop import play_match
from turnkit.judge.match import plan_match

PATIENT_MS = 20_000
SLOW = """
import time
from turnbots.spe_ed import client, greedy
client.play(lambda state: time.sleep(1.5 * (state.round == 1)) or greedy.choose(state))
"""


def script(folder, name, source):
    (folder / name).write_text(source)
    return folder / name


def test_both_transports_play_the_same_game(tmp_path, leftovers):
    bots = ["greedy", "random"] * 3
    piped = api.play("spe_ed", bots, seed=5, size="16x16", time_ms=PATIENT_MS)
    descriptors, threads = len(os.listdir("/proc/self/fd")), threading.active_count()
    wired = api.play("spe_ed", bots, seed=5, size="16x16", time_ms=PATIENT_MS, transport="websocket")
    assert [turn.moves for turn in wired.turns] == [turn.moves for turn in piped.turns]
    assert {seat.verdict for seat in (*piped.seats, *wired.seats)} == {"ok"}
    assert (len(os.listdir("/proc/self/fd")), threading.active_count()) == (descriptors, threads)
    assert leftovers.everything() == []

    (tmp_path / "log.json").write_text(GAME.write_log(wired), encoding="utf-8")
    assert len(json.loads(GAME.write_log(wired))) == wired.turns_played + 1
    replayed = api.replay(tmp_path / "log.json")
    assert (replayed.complete, replayed.scores) == (True, [seat.score for seat in wired.seats])


def test_a_bot_that_exits_before_connecting_has_crashed(tmp_path):
    bot = script(tmp_path, "bot.py", "raise SystemExit(7)")
    seat = api.play("spe_ed", [bot, "greedy"], time_ms=PATIENT_MS, transport="websocket").seats[0]
    assert (seat.verdict, seat.detail) == ("crash", "exited with status 7")


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("""input(); print('{"action":"turn_left"}\\n' * 2, end='', flush=True); input()""", "protocol"),
        ("""input(); print('{"action":"turn_left"}', flush=True)""", "crash"),
    ],
)
def test_faults_after_an_answer_while_the_round_is_open(tmp_path, source, verdict):
    paths = script(tmp_path, "bad.py", source), script(tmp_path, "slow.py", SLOW)
    bots = [prepare_bot(GAME, str(path), time_ms=PATIENT_MS) for path in paths]
    record = play_match(plan_match(GAME, bots, seed=1), cores=2)
    assert (record.seats[0].verdict, record.turns[0].moves[0]) == (verdict, "turn_left then_dropped")


def test_a_player_who_is_out_reads_every_state(tmp_path):
    source = "import sys\ninput(); print('{}', flush=True)\nprint(len(list(sys.stdin)), file=sys.stderr)"
    specs = [str(script(tmp_path, "bot.py", source)), "greedy", "greedy"]
    bots = [prepare_bot(GAME, spec, time_ms=PATIENT_MS) for spec in specs]
    record = play_match(plan_match(GAME, bots, 1, {"size": [12, 12]}), exit_grace_s=30)
    assert (record.seats[0].verdict, record.seats[0].place) == ("protocol", 3)
    assert int(record.seats[0].last_output) == record.turns_played > 1


def test_a_client_may_wait_for_the_connection_to_end(tmp_path):
    source = """
import os
from turnbots.spe_ed.websocket import WebSocket
connection = WebSocket(os.environ["URL"] + "?key=" + os.environ["KEY"])
connection.send(b'{"action":"slow_down"}')
print(len(list(iter(connection.receive, None))))
"""
    bot = prepare_bot(GAME, str(script(tmp_path, "bot.py", source)), time_ms=PATIENT_MS)
    record = play_match(plan_match(GAME, [bot, bot], 1, {"transport": "websocket"}), exit_grace_s=30)
    assert [(seat.exit_status, seat.last_output) for seat in record.seats] == [(0, "2\n")] * 2
