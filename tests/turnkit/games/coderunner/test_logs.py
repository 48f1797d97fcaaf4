"""data/ holds games of our bots on our maps. The official referee wrote the two `official` files."""

import gzip
import lzma
import random
import re
from pathlib import Path

import pytest

from tests.shared_data import shared_files
from turnkit import api
from turnkit.errors import InputError
from turnkit.games.coderunner import GAME
from turnkit.judge.logs import LogFile
from turnkit.judge.record import Record, Turn
from turnkit.judge.replay import Replayer

DATA = Path(__file__).parent / "data"
HISTORY = lzma.decompress((DATA / "official_turn_history.txt.xz").read_bytes()).decode()
TRACE = lzma.decompress((DATA / "official_trace.txt.xz").read_bytes()).decode()
SCORES = [2074, 1717]
CONTEST_SCORES = {
    "trace_5": [3838, 3081],
    "trace_22": [6450, 5065],
    "trace_25": [4445, 2257],
    "trace_28": [3483, 2803],
    "generated_133": [548, 462],
    "generated_215": [969, 769],
}

both_formats = pytest.mark.parametrize("text", [HISTORY, TRACE], ids=["history", "trace"])


def replay(text):
    return Replayer(LogFile("log.txt", text)).finish()


def edited(text, after, pattern, replacement):
    """The text with the first match after `after` replaced, and that match's line."""
    found = re.compile(pattern, re.MULTILINE).search(text, text.index(after) + len(after))
    return text[: found.start()] + replacement + text[found.end() :], text.count("\n", 0, found.start()) + 1


@pytest.mark.parametrize(
    "path",
    shared_files("judges/coderunner/original_2013/*") + shared_files("judges/coderunner/turn_history/*"),
)
def test_the_contests_logs_replay(path):
    result = api.replay(path)
    assert (result.first_difference, result.complete) == (None, True)
    assert result.scores == CONTEST_SCORES[path.name.split(".")[0]]


@both_formats
def test_our_game_under_the_official_referee_replays(text):
    result = replay(text)
    assert (result.complete, result.turns, result.scores) == (True, 400, SCORES)


def test_our_own_record_with_late_turns_and_a_crash_replays():
    result = api.replay(DATA / "record.jsonl.xz")
    assert (result.complete, result.scores) == (True, [138, 111])


def test_the_turn_history_that_we_write_is_the_official_referees():
    log = GAME.read_log(LogFile("log.txt", HISTORY))
    moves = [entry.moves for entry in log.entries if entry.moves]
    turns = [Turn(number, turn, {}, {}) for number, turn in enumerate(moves)]
    assert GAME.write_log(Record("coderunner", 0, log.setup, {}, [], {}, turns, 400, [], "")) == HISTORY


@both_formats
def test_a_log_saved_by_an_editor_replays_the_same(tmp_path, text):
    path = tmp_path / "log.gz"
    path.write_bytes(gzip.compress(("\ufeff\n" + text.lower().replace("\n", " \r\n\r\n")).encode(), 1))
    assert api.replay(path).scores == SCORES


def test_a_trace_with_decimal_commas_replays():
    assert replay(re.sub(r"(\d)\.(\d)", r"\1,\2", TRACE)).scores == SCORES


@pytest.mark.parametrize(
    ("text", "after", "pattern", "replacement", "turn", "what"),
    [
        (HISTORY, "\n50\n", r"^\S{25}$", "-" * 25, 49, "grid[0]"),
        (HISTORY, "\n50\n", r"(?<= )\d+(?= \d$)", "9999", 49, "red.score is 9999"),
        (HISTORY, "\n50\n", r"^true$", "false", 50, "_succeeded is false"),
        (HISTORY, "\n50\n", r"^51$", "52", 50, "next_turn is 52"),
        (TRACE, "snapshot 50.0", r"^\d+(?= \d+ \d+ \d$)", "1450", 49, "red.row is 14.5"),
        (TRACE, "snapshot 0.0", r"^\d+ \d+ -1$", "0 0 -1", 0, "enemies[0].row"),
        (TRACE, "enemyMoveReport 0.0", r"^NONE$", "LEFT", 0, "enemy_moves[0]"),
        (TRACE, "snapshot 0.0", r"^(?=snapshot)", "onGoldRespawned 1.0 3.0 4.0\n", 0, "gold_returned at 3 4"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_changed_log_gives_the_turn_and_what_differs(text, after, pattern, replacement, turn, what):
    changed, line = edited(text, after, pattern, replacement)
    difference = replay(changed).first_difference
    assert difference.turn == turn and what in difference.what
    assert 0 <= line - difference.line <= 3


@pytest.mark.parametrize(
    ("text", "after", "pattern", "replacement"),
    [
        (HISTORY, "\n5\n", r"^\S{25}$", "=="),
        (HISTORY, "\n5\n", r"^[A-Z_]+$", "JUMP"),
        (HISTORY, "\n5\n", r"^true$", "yes"),
        (HISTORY, "\n5\n", r"^\d+ ", "9" * 5000 + " "),
        (HISTORY, "", r"^\d+ \d+$", "99 0"),
        (HISTORY, "", r"[LRTB]+$", "L"),
        (HISTORY, "", r"[LRTB]+(?=\n0$)", "L"),
        (HISTORY, "", r"^400$", "99999"),
        (HISTORY, "\nend", r"(?<=\n)", "more\n"),
        (TRACE, "snapshot 5.0", r"^step", "stride"),
        (TRACE, "", r"(?<=^onGoldCollected ).*", "1.0 7 2.0 3.0"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_broken_log_names_its_line(text, after, pattern, replacement):
    broken, line = edited(text, after, pattern, replacement)
    with pytest.raises(InputError) as raised:
        replay(broken)
    assert raised.value.line == line


@both_formats
def test_a_log_cut_anywhere_replays_as_far_as_it_goes(text):
    opening_end = re.search(r"[LRTB]\n(?=0\n|snapshot)", text).end()
    with pytest.raises(InputError, match="before its map is complete"):
        replay(text[: opening_end - 5])
    turns = []
    for length in [*range(opening_end, opening_end + 700), *range(opening_end + 700, 12_000, 97)]:
        result = replay(text[:length])
        assert result.agrees and not result.complete, length
        turns.append(result.turns)
    assert turns == sorted(turns) and turns[0] == 0 and turns[-1] >= 4
    assert replay(text[:-2]).complete


@both_formats
def test_a_damaged_log_is_judged_or_refused_but_never_crashes(text):
    rng = random.Random(2)
    start, outcomes = text[:5000], set()
    for _ in range(400):
        at = rng.randrange(len(start))
        damaged = (
            start[:at] + rng.choice(["", *"RBH=-09 \n²\0", "end\n"]) + start[at + rng.choice((0, 1, 40)) :]
        )
        try:
            outcomes.add(replay(damaged).agrees)
        except InputError as error:
            outcomes.add("refused" if error.line else "no line")
    assert outcomes == {True, False, "refused"}
