"""The client against scripted servers on loopback."""

import io
import json
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import pytest
from websockets.sync.server import serve

from turnbots.spe_ed import client, network
from turnkit.games.spe_ed import GAME, wire

PATIENCE_S = 30
ANSWER = '{"action":"change_nothing"}'


def messages(side=10, skew_s=0):
    """Player 1's view of a game in which it is out after two of three rounds."""
    starts = [{"x": x, "y": 0, "direction": "down"} for x in range(3)]
    referee = GAME.referee({"width": side, "height": side, "players": starts})
    for moves in (
        ["change_nothing"] * 3,
        ["no_answer", "speed_up", "speed_up"],
        [None, "no_answer", "speed_up"],
    ):
        yield referee.states.running(0, wire.whole_seconds(time.time() + skew_s + 15)).decode()
        referee.play({seat: move for seat, move in enumerate(moves) if move})
    yield referee.states.final(0).decode()


def play():
    seen = []
    client.play(lambda state: seen.append(state) or "change_nothing")
    return seen


@pytest.fixture
def server(monkeypatch):
    """Starts a server and points the client at it. Returns what the server hears."""
    with ExitStack() as stack:

        def start(side=10, skew_s=0, tls=None, status=None, close_frame=False, clock=None):
            heard = []

            def route(connection, request):
                if request.path == "/time":
                    return connection.respond(*clock or (200, wire.clock_message(time.time() + skew_s)))
                heard.append(request.path)
                return connection.respond(status, "") if status else None

            def host(connection):
                for number, message in enumerate(messages(side, skew_s), 1):

                    def frames(message=message):
                        yield message[:100]
                        connection.ping()
                        yield message[100:]

                    if number <= 2:
                        assert connection.ping().wait(PATIENCE_S)
                    connection.send(frames())
                    if number <= 2:
                        heard.append(connection.recv(PATIENCE_S))
                    elif close_frame:
                        return
                connection.socket.shutdown(socket.SHUT_WR)
                connection.recv_events_thread.join(PATIENCE_S)

            running = stack.enter_context(serve(host, "127.0.0.1", 0, process_request=route, ssl=tls))
            threading.Thread(target=running.serve_forever, daemon=True).start()
            place = f"{'s' if tls else ''}://127.0.0.1:{running.socket.getsockname()[1]}"
            monkeypatch.setenv("URL", f"ws{place}/spe_ed")
            monkeypatch.setenv("TIME_URL", f"http{place}/time")
            monkeypatch.setenv("KEY", "a&b")
            return heard

        # A client that retried after its test would reach a port that is no longer ours.
        monkeypatch.setattr(network, "sleep", lambda seconds: threading.Event().wait())
        yield start


@pytest.fixture
def certificate(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("making a certificate needs openssl")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(
        ["openssl", *request.split(), *files.split()], cwd=tmp_path, check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    return context


def test_standard_input_and_output(monkeypatch, capsysbinary):
    first, *rest = messages()
    reordered = json.dumps(json.loads(first), sort_keys=True) + "\r\n\n"
    monkeypatch.delenv("URL", raising=False)
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO("".join([first, reordered, *rest]).encode()))
    )
    assert [state.round for state in play()] == [1, 1, 2]
    assert capsysbinary.readouterr().out.decode().splitlines() == [ANSWER] * 3


@pytest.mark.parametrize("side", [10, 200])
def test_frames_pings_and_the_ending_with_no_close_frame(server, side, capsys):
    heard = server(side)
    assert [(state.round, len(state.cells)) for state in play()] == [(1, side * side), (2, side * side)]
    assert heard == ["/spe_ed?key=a%26b", ANSWER, ANSWER]
    assert "before the game had ended" not in capsys.readouterr().err


def test_an_early_close_is_reported(server, capsys):
    server(close_frame=True)
    assert len(play()) == 2
    assert "before the game had ended" in capsys.readouterr().err


@pytest.mark.parametrize("skew_s", [-600, 600])
def test_tls_with_a_skewed_clock(server, certificate, tmp_path, monkeypatch, skew_s):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    monkeypatch.setattr(network, "CLOCK_WAIT_S", PATIENCE_S)
    heard = server(skew_s=skew_s, tls=certificate)
    assert [5000 < state.budget_ms <= 13_500 for state in play()] == [True, True]
    assert heard[1:] == [ANSWER, ANSWER]


def test_an_untrusted_certificate_is_refused(server, certificate):
    server(tls=certificate)
    with pytest.raises(SystemExit, match="certificate verify failed"):
        play()


@pytest.mark.parametrize("clock", [(500, "broken"), (200, "[]"), (200, '{"time":"","milliseconds":1}')])
def test_a_failing_time_endpoint(server, clock):
    server(skew_s=600, clock=clock)
    assert [state.budget_ms for state in play()] == [2500, 2500]


def test_a_hanging_time_endpoint(server, monkeypatch):
    server()
    monkeypatch.setattr(network, "CLOCK_TIMEOUT_S", 3600)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        monkeypatch.setenv("TIME_URL", f"http://127.0.0.1:{mute.getsockname()[1]}/time")
        assert [state.budget_ms for state in play()] == [2500, 2500]


@pytest.mark.parametrize(("status", "reason"), [(403, "missing or unknown"), (429, "already in a lobby")])
def test_refusals_are_explained(server, status, reason):
    server(status=status)
    with pytest.raises(SystemExit, match=reason):
        play()
