"""`turnkit serve spe_ed` on a free loopback port, as its clients see it."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from turnbots.spe_ed.network import _read_clock
from turnkit import api

SUBMISSION = Path(__file__).resolve().parents[3] / "submissions/spe_ed.py"
PATIENCE_S = 30
STRAIGHT = '{"action":"change_nothing"}'


class Server:
    def __init__(self, stack, folder, options):
        argv = [
            sys.executable,
            "-m",
            "turnkit",
            "serve",
            "spe_ed",
            "--port=0",
            "--seed=1",
            "--json",
            *options,
        ]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = stack.enter_context(subprocess.Popen(argv, cwd=folder, **pipes))
        stack.callback(self.process.kill)
        self.stack, self.folder = stack, folder
        self.addresses = dict(self.process.stderr.readline().strip().split("=") for _ in range(2))
        self.port = urlsplit(self.addresses["URL"]).port
        assert self.addresses["URL"] == f"ws://127.0.0.1:{self.port}/spe_ed"

    def join(self, key):
        url = f"{self.addresses['URL']}?key={key}"
        return self.stack.enter_context(connect(url, proxy=None, open_timeout=PATIENCE_S, max_queue=None))

    def refusal(self, key):
        with pytest.raises(InvalidStatus) as refused:
            self.join(key)
        assert not refused.value.response.body
        return refused.value.response.status_code

    def games(self):
        output, messages = self.process.communicate(timeout=PATIENCE_S)
        assert self.process.returncode == 0 and "Traceback" not in messages, messages
        games = json.loads(output)["games"]
        assert all(api.replay(self.folder / game["record"]).agrees for game in games)
        return games


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda *options: Server(stack, tmp_path, options)


def state(client):
    return json.loads(client.recv(PATIENCE_S))


def verdicts(game):
    return [seat["verdict"] for seat in game["seats"]]


def test_keys_and_a_game_on_the_official_wire(serve):
    server = serve(
        "--key=a", "--key=a-long-secret", "--players=2", "--wait-s=600", "--games=2", "--size=80x80"
    )
    assert [server.refusal(""), server.refusal("c")] == [403, 403]
    first = server.join("a")
    assert server.refusal("a") == 429
    first.send(b'{\n"Action": "turn_left"\n}')  # sent in the lobby, in a binary frame
    before_s = time.time()
    second = server.join("a-long-secret")

    frames = list(first.recv_streaming())
    assert len(frames) > 3 and all(isinstance(frame, str) and len(frame) <= 4096 for frame in frames)
    assert "".join(frames).endswith('Z"}\n')
    opening = state(second)
    assert (opening["you"], len(opening["deadline"])) == (2, len("2021-01-12T16:59:31Z"))
    assert before_s + 4 < datetime.fromisoformat(opening["deadline"]).timestamp() <= time.time() + 15
    assert server.refusal("a") == 429
    assert second.ping(b"hello").wait(PATIENCE_S)
    second.send("not JSON")

    for client in (first, second):
        last = state(client)
        assert (last["running"], last["players"]["1"]["direction"]) == (False, "right")
        with pytest.raises(ConnectionClosedError) as ending:
            client.recv(PATIENCE_S)
        assert ending.value.rcvd is None

    server.join("a").close()  # the keys are free again
    server.join("a-long-secret").send(STRAIGHT)
    one, two = server.games()
    assert (verdicts(one), verdicts(two)) == (["ok", "protocol"], ["crash", "ok"])
    assert [seat["bot"] for seat in one["seats"]] == ["client:a", "client:a-long-s"]


def test_the_clock_endpoint(serve):
    server = serve()
    before_s = time.time()
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)
    connection.request("GET", urlsplit(server.addresses["TIME_URL"]).path)
    response = connection.getresponse()
    clock = json.load(response)
    assert response.getheader("Content-Type") == "application/json"
    told_s = datetime.fromisoformat(clock["time"]).timestamp() + clock["milliseconds"] / 1000
    assert before_s - 0.001 <= told_s <= time.time()
    connection.request("GET", "/elsewhere")
    assert connection.getresponse().status == 404


def test_our_client_can_read_the_clock(serve):
    time_url, before_s = serve().addresses["TIME_URL"], time.time()
    assert before_s <= _read_clock(time_url)[0] <= time.time() + 0.001


def test_the_submission_plays_against_bots_in_the_empty_seats(serve):
    server = serve(
        "--players=4",
        "--wait-s=0",
        "--fill=random",
        "--fill=greedy",
        "--games=1",
        "--size=10x10",
        "--time-ms=20000",
    )
    # With no TIME_URL it trusts no more than the shortest deadline, which keeps this game quick.
    environment = {**os.environ, "URL": server.addresses["URL"], "KEY": "ours", "TIME_URL": ""}
    subprocess.run([sys.executable, "-S", SUBMISSION], env=environment, check=True, timeout=120)
    (game,) = server.games()
    assert [seat["bot"] for seat in game["seats"]] == ["client:ours", "random", "greedy", "random"]
    assert verdicts(game) == ["ok"] * 4


def test_a_second_message_and_a_silent_client(serve):
    server = serve("--players=3", "--wait-s=600", "--games=1", "--time-ms=100")
    eager, silent, steady = map(server.join, "abc")
    for client in (eager, eager, steady):
        client.send(STRAIGHT)
    assert [state(silent)["running"], state(silent)["running"]] == [True, False]
    assert verdicts(server.games()[0]) == ["protocol", "timeout", "ok"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.unix
def test_stopping_saves_the_game_so_far(serve, leftovers, stop):
    server = serve("--players=2", "--wait-s=0", "--time-ms=60000")
    client = server.join("a")
    for _ in range(3):
        state(client)
        client.send(STRAIGHT)
    state(client)
    server.process.send_signal(stop)
    (game,) = server.games()
    assert (game["turns"], verdicts(game), game["outcome"]) == (3, ["ok", "ok"], "The server was stopped.")
    assert leftovers.everything() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pebbles"], "pebbles has no network server"),
        (["spe_ed", "--players=7"], "--players takes 2 to 6"),
        (["spe_ed", "--fill=nobody"], "no such file or bot"),
        (["spe_ed", "--host=not an address"], "--host takes an IP address"),
        (["spe_ed", "--port=0", f"--out={__file__}/games"], "cannot make this folder"),
    ],
)
def test_bad_arguments(turnkit_cli, pebbles, arguments, message):
    done = turnkit_cli("serve", *arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_a_port_in_use(turnkit_cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = turnkit_cli("serve", "spe_ed", "--port", taken.getsockname()[1])
    assert done.returncode == 2
    assert "--port 0 picks a free port" in done.stderr
