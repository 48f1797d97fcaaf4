import pickle
import shlex
import sys
import textwrap

import pytest

from turnkit import api, games
from turnkit.errors import JudgeError
from turnkit.judge.bots import prepare_bot
from turnkit.judge.loop import play_match
from turnkit.judge.match import plan_match
from turnkit.judge.printed import TURN_LIMIT_BYTES, Printed


@pytest.fixture
def bot(tmp_path):
    """A pebbles bot that runs `each_turn` and then takes one."""

    def write(each_turn, name="bot.py"):
        body = textwrap.indent(textwrap.dedent(each_turn).strip(), "    ")
        path = tmp_path / name
        path.write_text(
            f"import os, random, sys, time\nfor line in sys.stdin:\n{body}\n    print(1, flush=True)\n"
        )
        return path

    return write


def outputs(record, seat):
    return [turn.exchanges[seat].output for turn in record.turns if seat in turn.exchanges]


def test_what_a_bot_prints_is_kept_with_its_turn(pebbles, bot):
    record = api.play("pebbles", [bot("print('saw', line.strip(), file=sys.stderr)")] * 2, pile=4)
    assert (outputs(record, 0), outputs(record, 1)) == (["saw 4\n", "saw 2\n"], ["saw 3\n", "saw 1\n"])


def test_seed_and_seat_fix_random_and_hashes(pebbles, bot):
    path = bot("print(random.random(), hash('x'), file=sys.stderr)")
    first, again, other = (api.play("pebbles", [path] * 2, pile=2, seed=seed) for seed in (1, 1, 2))
    assert outputs(first, 0) == outputs(again, 0)
    for different in (outputs(first, 1), outputs(other, 0)):
        assert set(outputs(first, 0)[0].split()).isdisjoint(different[0].split())


def test_a_bot_runs_alone_with_no_packages_and_none_of_our_environment(pebbles, bot, monkeypatch):
    monkeypatch.setenv("SECRET", "1")
    path = bot(
        "print(os.listdir(), 'SECRET' in os.environ, 'site-packages' in str(sys.path), file=sys.stderr)"
    )
    assert outputs(api.play("pebbles", [path], pile=1), 0) == ["['turnkit_bot.py'] False False\n"]


def test_a_crash_names_the_original_file_and_line(pebbles, bot, tmp_path):
    (tmp_path / "plan.py").write_text("def choose():\n\n    return {}['move']\n")
    seat = api.play("pebbles", [bot("import plan\nplan.choose()")]).seats[0]
    assert seat.verdict == "crash"
    assert "KeyError: 'move'" in seat.detail
    assert 'plan.py", line 3' in seat.detail


@pytest.mark.not_wine
def test_cpu_time_is_reported_beside_wall_time(pebbles, bot):
    burns = bot("end = time.process_time() + 0.3\nwhile time.process_time() < end: pass", "burns.py")
    sleeps = bot("time.sleep(0.6)", "sleeps.py")
    burner, sleeper = api.play("pebbles", [burns, sleeps], pile=2, time_ms=60_000).seats
    assert burner.cpu_ms >= 300
    assert sleeper.cpu_ms < 300 < 600 <= sleeper.total_ms


def test_a_spike_that_is_gone_by_the_reply_is_still_a_fault(pebbles, bot):
    seat = api.play("pebbles", [bot("len(b'x' * 80 * 2**20)")], memory_kb=50_000).seats[0]
    assert (seat.verdict, seat.fault_turn) == ("memory", 0)
    assert seat.peak_kb > 50_000


def test_a_large_harness_is_not_counted_against_a_small_bot(pebbles, bot):
    ballast = b"x" * 200 * 2**20
    seat = api.play("pebbles", [bot("pass")], pile=1).seats[0]
    assert 3000 < seat.peak_kb < 30_000 < len(ballast) // 1024


@pytest.mark.unix
def test_memory_of_a_program_behind_a_shell_counts(pebbles, bot):
    command = shlex.join([sys.executable, str(bot("len(b'x' * 80 * 2**20)"))])
    assert api.play("pebbles", [f"cmd:{command}; true"], memory_kb=50_000).seats[0].verdict == "memory"


@pytest.mark.not_wine
def test_a_frozen_bot_cannot_think_on_the_opponents_time(pebbles, tmp_path, bot):
    ponders = tmp_path / "ponders.py"
    ponders.write_text(
        "import sys, threading\n"
        "def spin():\n    while True: pass\n"
        "for line in sys.stdin:\n"
        "    threading.Thread(target=spin, daemon=True).start()\n"
        "    print(1, flush=True)\n"
    )
    record = api.play("pebbles", [ponders, bot("time.sleep(1)")], pile=3, time_ms=60_000)
    exchanges = [turn.exchanges[0] for turn in record.turns[::2]]
    assert sum(exchange.cpu_ms for exchange in exchanges) < sum(exchange.ms for exchange in exchanges) + 300


@pytest.mark.not_wine
def test_a_slowed_bot_gets_its_share_of_the_processor(pebbles, bot):
    path = bot("end = time.process_time() + 0.1\nwhile time.process_time() < end: pass")
    slowed = prepare_bot(pebbles, str(path), time_ms=120_000)._replace(slowdown=5)
    seat = play_match(plan_match(pebbles, [slowed] * 2, 1, {"pile": 1})).seats[0]
    assert seat.verdict == "ok"
    assert seat.total_ms > 3 * seat.cpu_ms


def test_seats_served_in_turn_each_get_a_whole_clock(tmp_path):
    path = tmp_path / "slow.py"
    path.write_text(
        "import sys, time\n"
        "for line in sys.stdin:\n"
        "    woke = time.monotonic()\n"
        "    time.sleep(0.05)\n"
        "    print(woke, time.monotonic(), file=sys.stderr)\n"
        '    print(\'{"action": "change_nothing"}\', flush=True)\n'
    )
    game = games.load("spe_ed")
    match = plan_match(game, [prepare_bot(game, str(path), time_ms=20_000)] * 6, seed=1)
    (turn,) = play_match(match, cores=1, stop=lambda turn: True, exit_grace_s=0).turns
    moments = [float(word) for seat in range(6) for word in turn.exchanges[seat].output.split()]
    assert len(moments) == 12
    assert moments == sorted(moments)


def test_a_match_survives_pickling(pebbles):
    match = plan_match(pebbles, [prepare_bot(pebbles, name) for name in ("greedy", "random")], seed=5)
    moves = [
        [turn.moves for turn in play_match(each).turns] for each in (match, pickle.loads(pickle.dumps(match)))
    ]
    assert moves[0] == moves[1]


def test_a_referee_that_fails_is_a_judge_error(pebbles, monkeypatch, leftovers):
    monkeypatch.setattr(type(pebbles.referee({"pile": 1})), "play", lambda self, moves: 1 // 0)
    with pytest.raises(JudgeError, match="ZeroDivisionError"):
        api.play("pebbles")
    assert leftovers.everything() == []


def test_printing_is_bounded_and_keeps_both_ends():
    printed = Printed(game_limit_bytes=TURN_LIMIT_BYTES + 10)
    for chunk in (b"first", b"." * 10**6, b"last"):
        printed.add(chunk)
    text = printed.take()
    assert (text[:5], text[-4:], "bytes left out" in text) == ("first", "last", True)
    assert len(text) < TURN_LIMIT_BYTES + 5000
    printed.add(b"chatter")
    assert printed.take() == "\n[7 bytes left out]\n"
    printed.add(b"Traceback")
    assert printed.take(last_words=True) == "Traceback"


def test_a_crash_that_was_printed_on_an_earlier_turn_is_still_explained(pebbles, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import sys\ninput()\nprint('KeyError: 7', file=sys.stderr)\nprint(1, flush=True)\nsys.exit(1)\n"
    )
    assert api.play("pebbles", [tmp_path / "bot.py"]).seats[0].detail == "exited with status 1: KeyError: 7"
