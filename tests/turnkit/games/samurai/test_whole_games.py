"""Real processes, with limits wide enough for a loaded machine."""

import pytest

from turnkit import api
from turnkit.games.samurai import GAME

PATIENT_MS = 20_000


def script(text):
    """A program that writes all of its output at once, and then reads to the end."""
    return f"cmd:printf '{text}'; cat >/dev/null"


def test_two_bots_are_two_teams_and_the_seed_fixes_the_game():
    first, again = (api.play("samurai", ["random", "greedy"], seed=5, time_ms=PATIENT_MS) for _ in range(2))
    assert [(seat.bot, seat.place) for seat in first.seats] == [("random", 2)] * 3 + [("greedy", 1)] * 3
    assert {(seat.verdict, seat.exit_status) for seat in first.seats} == {("ok", 0)}
    assert [turn.moves for turn in first.turns] == [turn.moves for turn in again.turns]


@pytest.mark.unix
def test_each_fault_has_its_verdict_and_both_logs_replay(tmp_path):
    bots = [
        script("0 2 0 " + "0 " * 31),
        script("0 8 0 " + "0 " * 31),
        script('0 0 "5"'),
        script("1 "),
        "cmd:printf '0 1 0'",
        script("# no newline is needed\\n0 " + "0#\\n" * 32),
    ]
    record = api.play("samurai", bots, time_ms=PATIENT_MS)
    assert [(seat.verdict, seat.fault_turn) for seat in record.seats] == [
        ("ok", None),
        ("illegal", 3),
        ("protocol", 11),
        ("protocol", -1),
        ("crash", 9),
        ("ok", None),
    ]
    scores = [305, 301, 301, 1, 3, 1]
    assert [seat.score for seat in record.seats] == scores
    for name, form in ("a.json/game.txt", "text log"), ("game.JSON.gz", "JSON log"):
        (tmp_path / "log").write_text(GAME.write_log(record, name))
        result = api.replay(tmp_path / "log")
        assert (result.format, result.complete, result.scores) == (form, True, scores)


@pytest.mark.unix
def test_a_final_zero_with_nothing_after_it_times_out():
    record = api.play("samurai", [script("0 0"), *[script("0 " * 33)] * 5], time_ms=1500)
    assert [(seat.verdict, seat.late_turns) for seat in record.seats] == [("timeout", 1)] + [("ok", 0)] * 5
