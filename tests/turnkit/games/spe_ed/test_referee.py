import json
import lzma

import pytest

from tests.shared_data import shared_files
from turnbots.spe_ed.timing import epoch_seconds
from turnkit.games.spe_ed import GAME
from turnkit.games.spe_ed.wire import BadAnswer, Undecodable, read_action
from turnkit.judge.referee import Reply, RuleError, line_framing
from turnkit.judge.replay import Replayer
from turnkit.judge.verdicts import Fault, Verdict

STARTS = [{"x": x, "y": 0, "direction": "down"} for x in (0, 3, 6)]
SETUP = {"width": 10, "height": 10, "players": STARTS}
LIMITS = [GAME.limits] * 6
LEFT = b'{"action":"turn_left"}\n'


@pytest.mark.parametrize(
    "message",
    [
        b' {\t"action" : "turn_left" } \r\n',
        b'{"AcTiOn":"turn_left","extra":[1,{"action":2}]}\n',
        b'{"\\u0061ction":"turn\\u005fleft"}\n',
        b'{"action":"junk","ACTION":"turn_left","action":null}\n',
        b'{"note":"\xff","action":"turn_left","big":' + b"9" * 5000 + b"}\n",
    ],
)
def test_tolerated_answers(message):
    assert read_action(message) == "turn_left"


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        *((text, BadAnswer) for text in (b"{}", b"null", b'{"action":null}', b'{"action":""}')),
        *((text, BadAnswer) for text in (b'{"action":"Turn_left"}', b'{"action":"speed_down"}')),
        *((text, Undecodable) for text in (b"", b"turn_left", b'"turn_left"', b"[]", b'{"action":1}')),
        (b'[["action","turn_left"]]', Undecodable),
        (b'{"action":1,"action":"turn_left"}', Undecodable),
        (b'{"action":"turn_left","x":NaN}', Undecodable),
        (b'{"action":"turn_left"}{}', Undecodable),
        (b'\xef\xbb\xbf{"action":"turn_left"}', Undecodable),
        pytest.param(b"[" * 100_000, Undecodable, id="deep"),
    ],
)
def test_refused_answers(message, kind):
    with pytest.raises(BadAnswer) as refusal:
        read_action(message + b"\n")
    assert refusal.type is kind


@pytest.mark.parametrize(
    ("reply", "move", "verdict", "active"),
    [
        (Reply(LEFT), "turn_left", None, True),
        (Reply(b"", Fault(Verdict.TIMEOUT, "late")), "no_answer", None, False),
        (Reply(b"", Fault(Verdict.CRASH, "gone")), "no_answer", None, False),
        (Reply(b"{}\n"), "no_answer", "protocol", False),
        (Reply(b'{"action":"slow_down"}\n'), "slow_down", "illegal", False),
        (Reply(LEFT, surplus=True, ms=1), "turn_left then_dropped", "protocol", False),
        (Reply(LEFT, ended=True, ms=1), "turn_left then_dropped", "crash", False),
        (Reply(LEFT, surplus=True, ms=9), "turn_left", None, True),
        (Reply(LEFT, ended=True, ms=9), "turn_left", None, True),
    ],
)
def test_what_a_fault_costs(reply, move, verdict, active):
    referee = GAME.referee(SETUP)
    moves, faults, dismissed = referee.interpret({0: reply, 1: Reply(LEFT, ms=5), 2: Reply(LEFT, ms=5)})
    referee.play(moves)
    assert (moves[0], faults[0].verdict if faults else None, dismissed) == (move, verdict, ())
    assert referee.board.players[0].active == active


def test_moves_must_be_those_of_the_active_players():
    for moves in ({0: "turn_left"}, dict.fromkeys(range(4), "turn_left"), dict.fromkeys(range(3), "jump")):
        with pytest.raises(RuleError):
            GAME.referee(SETUP).play(moves)


def test_a_player_who_is_out_gets_states_but_is_not_asked():
    referee = GAME.referee(SETUP)
    assert [(request.limit_ms, request.startup) for request in referee.requests(LIMITS)] == [(5000, True)] * 3
    referee.play({0: "no_answer", 1: "speed_up", 2: "turn_left"})
    out, asked, _ = referee.requests(LIMITS)
    assert (out.framing, asked.framing, asked.limit_ms, asked.startup) == (None, line_framing, 120, False)
    free = ",[0,0,0,0,0,0,0,0,0,0]"
    assert out.message(1610470771.0625).decode() == (
        '{"width":10,"height":10,"cells":[[1,0,0,2,0,0,3,3,0,0],[0,0,0,2,0,0,0,0,0,0],'
        f'[0,0,0,2,0,0,0,0,0,0]{free * 7}],"players":{{'
        '"1":{"x":0,"y":0,"direction":"down","speed":1,"active":false},'
        '"2":{"x":3,"y":2,"direction":"down","speed":2,"active":true},'
        '"3":{"x":7,"y":0,"direction":"right","speed":1,"active":true}},'
        '"you":1,"running":true,"deadline":"2021-01-12T16:59:31.062Z"}\n'
    )


def test_the_last_state_has_names_and_no_deadline():
    referee = GAME.referee(SETUP)
    referee.play(dict.fromkeys(range(3), "no_answer"))
    last = json.loads(referee.farewells()[2])
    assert list(last) == ["width", "height", "cells", "players", "you", "running"]
    assert (last["you"], last["running"], last["players"]["1"]["name"]) == (3, False, "Amsel-Brücke-Kompass")


def test_official_deadlines_are_cut_to_seconds_and_hide_their_grace():
    limits_ms = set()
    for seed in range(100):
        requests = GAME.referee({**SETUP, "deadline_seed": seed}).requests(LIMITS)
        (limit_ms,) = {request.limit_ms for request in requests}
        limits_ms.add(limit_ms)
    assert limits_ms == set(range(7000, 18_000, 1000))
    assert json.loads(requests[0].message(1610470771.9))["deadline"] == "2021-01-12T16:59:29Z"


def logged_messages(path):
    """The states as the server sent them. Its own log keeps the bytes; other logs were written anew."""
    text = lzma.decompress(path.read_bytes()).decode()
    if "serverlog" in path.name:
        return [line.encode() for line in text.splitlines(keepends=True)[1:]]
    states = json.loads(text)
    states = states["states"] if isinstance(states, dict) else states
    repeats = [
        index for index in range(1, len(states)) if states[index]["players"] == states[index - 1]["players"]
    ]
    return [
        json.dumps(state, separators=(",", ":"), ensure_ascii=False).encode() + b"\n"
        for index, state in enumerate(states)
        if index not in repeats
    ]


def reply_for(move):
    if move == "no_answer":
        return Reply(b"", Fault(Verdict.TIMEOUT, "late"), ms=1)
    action, _, dropped = move.partition(" ")
    return Reply(b'{"action":"%b"}\n' % action.encode(), surplus=bool(dropped), ms=0 if dropped else 1)


@pytest.mark.parametrize(
    "path", [*shared_files("judges/spe_ed/contest/*"), *shared_files("judges/spe_ed/local/*")]
)
def test_every_seat_is_sent_the_servers_bytes(path):
    *messages, last_message = logged_messages(path)
    last = json.loads(last_message)
    log = Replayer(path).log
    referee = GAME.referee({**log.setup, "deadline_seed": 0})
    referee.states.names = [player["name"] for player in last["players"].values()]

    def addressed(message, seat):
        return message.replace(b'"you":%d' % last["you"], b'"you":%d' % (seat + 1))

    rounds = (entry.moves for entry in log.entries if entry.moves)
    for message, moves in zip(messages, rounds, strict=True):
        cut_off_s = epoch_seconds(message[-23:-3].decode()) + 2.5
        replies = {}
        for request in referee.requests(LIMITS):
            assert request.message(cut_off_s) == addressed(message, request.seat)
            if request.framing:
                replies[request.seat] = reply = reply_for(moves[request.seat])
                assert request.framing(bytearray(reply.data), False) == len(reply.data)
        referee.play(referee.interpret(replies).moves)
    assert referee.farewells() == {seat: addressed(last_message, seat) for seat in range(referee.seat_count)}
    assert referee.scores() == [int(player["active"]) for player in last["players"].values()]
