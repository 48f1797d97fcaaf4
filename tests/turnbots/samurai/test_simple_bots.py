import io
import random
import sys

import pytest

from turnbots.samurai import protocol
from turnbots.samurai.greedy import GreedyBot
from turnbots.samurai.random_bot import RandomBot
from turnkit.games.samurai import GAME
from turnkit.judge.referee import Reply

LIMITS = [GAME.limits] * 6


def lines_of(request):
    return (line for line in request.message.splitlines() if not line.startswith(b"#"))


def play_legal_game(first, second):
    referee = GAME.referee(GAME.setup(0, 6, {}))
    kinds = [first] * 3 + [second] * 3
    bots = [kinds[each.seat](protocol.Opening(lines_of(each))) for each in referee.requests(LIMITS)]
    referee.play(dict.fromkeys(range(6), "ready"))
    while not referee.over:
        (request,) = referee.requests(LIMITS)
        lines = lines_of(request)
        codes = bots[request.seat](protocol.Snapshot(int(next(lines)), lines, 15))
        ruling = referee.interpret({request.seat: Reply(" ".join(map(str, [*codes, 0])).encode())})
        assert not ruling.faults
        referee.play(ruling.moves)
    return referee.position.side_points()


@pytest.mark.parametrize("seed", range(5))
def test_greedy_far_outscores_random_and_neither_breaks_a_rule(seed):
    random.seed(seed)
    greedy, other = play_legal_game(GreedyBot, RandomBot)
    assert greedy > 2 * other
    other, greedy = play_legal_game(RandomBot, GreedyBot)
    assert greedy > 2 * other
    play_legal_game(GreedyBot, GreedyBot)
    play_legal_game(RandomBot, RandomBot)


@pytest.mark.parametrize("ending", [b"-1\nnever read\n", b"", b"# <turn>\n7\n0\n"])
def test_the_loop_answers_each_message_and_stops_at_the_end(ending, monkeypatch, capsys):
    referee = GAME.referee({"ranks": [5, 4, 3, 2, 1, 0], "scores": [0, 10, 20, 30, 40, 50]})
    messages = referee.requests(LIMITS)[3].message
    referee.play(dict.fromkeys(range(6), "ready"))
    referee.play({0: "occupy-east"})
    messages += referee.requests(LIMITS)[0].message
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(messages + ending)))
    seen = []
    protocol.play(lambda opening: lambda snapshot: seen.extend((opening, snapshot)) or [1, 10])
    opening, snapshot = seen
    assert capsys.readouterr().out == "0\n1 10 0\n"
    assert (opening.side, opening.weapon, opening.homes[0], opening.standings[3]) == (1, 0, (14, 9), (2, 30))
    assert (snapshot.turn, snapshot.squares[2:4], snapshot.statuses[2:4]) == (1, [(5, 0), (-1, -1)], [0, 1])
    assert (len(snapshot.field), snapshot.field[0], snapshot.field[5 * 15 + 4]) == (225, protocol.NOBODY, 9)
