"""However the harness ends, no bot and no temporary folder is left."""

import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.unix

STUBBORN = """
import os, signal, sys, time
for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
    signal.signal(number, signal.SIG_IGN)
if os.fork() == 0:
    os.setsid()
else:
    input()
    print(1, flush=True)
time.sleep(600)
"""


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (9, -9)])
def test_a_signal_leaves_nothing(number, status, pebbles, tmp_path, leftovers):
    bot = tmp_path / "stubborn.py"
    bot.write_text(STUBBORN)
    argv = [sys.executable, "-m", "turnkit", "play", "pebbles", bot, bot, "--time-ms", "300000"]
    with subprocess.Popen(
        argv,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    ) as harness:
        try:
            # Two bots and their children, with one bot frozen while the other never answers.
            leftovers.wait_until(lambda: len(states := leftovers.processes()) == 4 and "T" in states.values())
            harness.send_signal(number)
            assert harness.wait(30) == status
        finally:
            harness.kill()
        assert "Traceback" not in harness.stderr.read()
    if number == signal.SIGKILL:
        leftovers.wait_until(lambda: not leftovers.everything())
    assert leftovers.everything() == []


def test_a_bot_that_stays_after_the_game_is_ended(pebbles, tmp_path, leftovers, turnkit_cli):
    (tmp_path / "stubborn.py").write_text(STUBBORN)
    seat = turnkit_cli("play", "pebbles", "stubborn.py", "--pile", 1, "--json").json["seats"][0]
    assert (seat["verdict"], seat["score"], seat["exit_status"]) == ("ok", 1, None)
    assert leftovers.everything() == []
