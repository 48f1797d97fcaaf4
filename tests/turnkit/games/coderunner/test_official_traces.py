"""Games captured at the pipes of the official referee."""

import gzip
import json

import pytest

from tests.shared_data import shared_files
from turnkit.games.coderunner import GAME, wire
from turnkit.games.coderunner.map_file import parse_map
from turnkit.judge.referee import Reply
from turnkit.judge.verdicts import Fault, Verdict


def missed_moves(end, seat):
    prefix = f"Player {seat} missed moves:"
    lines = [line for line in end["referee_stdout"].splitlines() if line.startswith(prefix)]
    return {int(turn) for line in lines for turn in line.removeprefix(prefix).split()}


def has_exited(turns, number, seat):
    return all(turn["reply"][seat] is None for turn in turns[number:])


@pytest.mark.parametrize("path", shared_files("judges/coderunner/traces/*.jsonl.gz"))
def test_every_byte_sent_and_the_scores_are_the_official_referees(path):
    start, *turns, end = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    referee = GAME.referee({**parse_map(start["map"], "trace").to_data("trace"), "turns": start["turns"]})
    missed = [missed_moves(end, seat) for seat in (0, 1)]
    unread = [bytearray(), bytearray()]
    for number, turn in enumerate(turns):
        sent, replies = [None, None], {}
        for seat, message, limit_ms, framing, _ in referee.requests([GAME.limits] * 2):
            assert limit_ms == (120 if number else 1000)
            sent[seat] = message.decode() or None
            unread[seat] += (turn["reply"][seat] or "").encode()
            if number in missed[seat] and not unread[seat].strip() and has_exited(turns, number, seat):
                replies[seat] = Reply(b"", Fault(Verdict.CRASH, "exited"))
            elif number in missed[seat] and turns[number + 1]["sent"][seat] is None:
                replies[seat] = Reply(b"", Fault(Verdict.TIMEOUT, "late"))
            else:
                length = framing(unread[seat], False)
                replies[seat] = Reply(bytes(unread[seat][:length]))
                del unread[seat][:length]
        openings = start["sent"] if number == 0 else ["", ""]
        assert sent == [text and opening + text for opening, text in zip(openings, turn["sent"], strict=True)]
        referee.play(referee.interpret(replies).moves)
        assert [runner.command for runner in referee.world.runners] == turn["applied"]
    assert referee.over
    assert referee.scores() == end["scores"]
    assert wire.snapshot(referee.world, 0) == end["final_state"]
