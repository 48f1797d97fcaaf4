"""Games refereed by the official manager, put through our framing, referee and log writer."""

import gzip
import json

import pytest

from tests.shared_data import shared_files
from turnkit import api
from turnkit.games.samurai import GAME
from turnkit.games.samurai.log_writer import json_log, text_log
from turnkit.judge.record import Record, SeatResult, Turn
from turnkit.judge.referee import Reply
from turnkit.judge.verdicts import Fault, Verdict

LIMITS = [GAME.limits] * 6


def unpacked(path):
    return gzip.decompress(path.read_bytes()).decode()


def framed(request, unread, step):
    unread += step["reply"].encode()
    length = request.framing(unread, step["fault"] == "exit")
    if not length:
        return Reply(b"", Fault(Verdict.TIMEOUT, "no complete reply"))
    data = bytes(unread[:length])
    del unread[:length]
    return Reply(data)


@pytest.mark.parametrize("path", shared_files("judges/samurai/traces/*.jsonl.gz"))
def test_a_trace_and_its_logs_are_reproduced_byte_for_byte(path):
    header, *steps, end = map(json.loads, unpacked(path).splitlines())
    setup = {"ranks": header["ranks"], "scores": header["prior_scores"]}
    referee = GAME.referee(setup)
    unread = [bytearray() for _ in range(6)]
    turns = []
    for group in [steps[:6], *([step] for step in steps[6:])]:
        asked = {step["samurai"]: step for step in group if step["sent"] is not None}
        requests = referee.requests(LIMITS)
        sent = {request.seat: request.message.decode() for request in requests}
        assert sent == {seat: step["sent"] for seat, step in asked.items()}
        ruling = referee.interpret(
            {each.seat: framed(each, unread[each.seat], asked[each.seat]) for each in requests}
        )
        turns.append(Turn(referee.turn, ruling.moves, {}, {}))
        referee.play(ruling.moves)
        if group[0]["type"] == "turn":
            assert (referee.done, referee.comment()) == (group[0]["executed"], group[0]["comment"])
    assert referee.over
    assert referee.scores() == end["scores"]
    for seat, farewell in enumerate(end["sent"]):
        assert farewell is None or referee.farewells()[seat] == farewell.encode()

    blank = SeatResult(*[None] * len(SeatResult._fields))
    seats = [
        blank._replace(bot=name, score=score)
        for name, score in zip(header["players"], referee.scores(), strict=True)
    ]
    record = Record("samurai", 0, setup, {}, LIMITS, {}, turns, 192, seats, "")
    logs = path.parents[1] / "logs"
    assert json_log(record) == unpacked(logs / f"{header['name']}.json.gz")
    for text_form in logs.glob(f"{header['name']}.txt.gz"):
        assert text_log(record) == unpacked(text_form)


@pytest.mark.parametrize("path", shared_files("judges/samurai/logs/*.gz"))
def test_an_official_log_replays(path):
    result = api.replay(path)
    assert (result.game, result.turns, result.first_difference, result.complete) == (
        "samurai",
        192,
        None,
        True,
    )
    json_form = path.with_name(path.name.replace(".txt.", ".json."))
    assert result.scores == json.loads(unpacked(json_form))["scores"]
