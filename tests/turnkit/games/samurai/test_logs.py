"""The recorded game in data/ is our own. A-axe sends arbitrary codes, B-axe fails to acknowledge, and
B-swords exits part way."""

import gzip
import json
import random
from pathlib import Path

import pytest

from turnkit import api
from turnkit.errors import InputError
from turnkit.games.samurai import GAME
from turnkit.games.samurai.comments import comment_for, refused_word
from turnkit.games.samurai.rules import Reason, Refusal
from turnkit.judge.logs import LogFile
from turnkit.judge.replay import Replayer

DATA = Path(__file__).parent / "data"
TEXT, JSON = (gzip.decompress((DATA / f"game.{form}.gz").read_bytes()).decode() for form in ("txt", "json"))
SCORES = json.loads(JSON)["scores"]
both_forms = pytest.mark.parametrize("log", [TEXT, JSON], ids=["text", "json"])


def replay(text):
    return Replayer(LogFile("game.log", text)).finish()


def edited(turn, old, new):
    start = TEXT.index(f"# Turn {turn}/")
    assert old in TEXT[start : TEXT.index("# Turn", start + 1)]
    return TEXT[:start] + TEXT[start:].replace(old, new, 1)


@pytest.mark.parametrize("name", ["game.txt.gz", "game.json.gz", "record.jsonl.xz"])
def test_the_recorded_game_replays(name):
    result = api.replay(DATA / name)
    assert (result.complete, result.turns, result.scores) == (True, 192, SCORES)


@both_forms
def test_a_log_saved_on_windows_reads_the_same(log, tmp_path):
    (tmp_path / "log").write_bytes(("\n" + log).replace("\n", " \r\n\r\n").encode("utf-8-sig"))
    assert api.replay(tmp_path / "log") == replay(log)


@pytest.mark.parametrize("style", [{"separators": (",", ":")}, {"indent": 8, "sort_keys": True}])
def test_reformatted_json_has_its_scores_compared(style):
    content = json.loads(JSON)
    assert replay(json.dumps(content, **style)) == replay(JSON)
    content["scores"][4] += 1
    assert replay(json.dumps(content, **style)).first_difference.what.startswith("scores[4] is")


@pytest.mark.parametrize(
    ("turn", "old", "new", "what"),
    [
        (0, "# Actions\n", "# Actions\n8 ", "move-west at (0, 5) is not allowed: it leaves the field"),
        (1, "id>\n3", "id>\n4", "B-spear (id 3)"),
        (1, "1/192", "2/192", "turn is 2 in the log"),
        (1, '""', '"Hidden samurai tried occupation"', "comment is"),
        (17, "-1\n", "0\n", "B-axe is disqualified"),
        (17, "id>\n5", "id>\n0", "actor is 0 in the log"),
    ],
)
def test_the_first_difference_is_named(turn, old, new, what):
    difference = replay(edited(turn, old, new)).first_difference
    assert difference.turn == turn
    assert what in difference.what


@pytest.mark.parametrize("stray", ["overy", "\n", "# Actions\n", '"%s"\n', "-1\n", "Timed out", "\ufffd"])
def test_the_stray_text_that_an_unknown_code_leaves_is_passed_over(stray):
    assert replay(edited(1, '""', f'"{stray}"')) == replay(TEXT)


def test_a_turn_after_the_last_is_a_difference():
    assert "game is over" in replay(TEXT + TEXT[TEXT.index("# Turn 191/") :]).first_difference.what


@pytest.mark.parametrize(
    ("log", "line", "cause"),
    [
        (TEXT.replace("192 15 15 20", "96 15 15 18"), 3, "2015-16"),
        (TEXT.replace("5 7 0 14", "6 7 0 14"), 14, "A-swords's vision, budget and home"),
        (edited(0, "id>\n0", "id>\n6"), 33, "samurai id"),
        (edited(0, "# Actions\n", "# Actions\nfive "), 37, "action codes"),
        (edited(0, '""', '"'), 39, "no closing quote"),
        (TEXT[:200], 11, "inside its header"),
        (JSON.replace("[", "[0, ", 1), 2, "six whole numbers"),
        (JSON.replace('"100 0"', "100", 1), 40, "only strings"),
        (JSON + "{}", JSON.count("\n") + 1, "more text"),
    ],
    ids=lambda value: repr(value)[-12:],
)
def test_a_broken_log_is_refused_at_its_line(log, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        replay(log)
    assert caught.value.line == line


@both_forms
def test_a_log_cut_anywhere_replays_as_far_as_it_goes(log):
    start = log.index("# Turn 0/")
    turns = 0
    for end in [*range(start, start + 800), *range(start + 800, len(log) - 20, 997)]:
        result = replay(log[:end])
        assert result.agrees and not result.complete, end
        assert max(turns, log.count("# Turn ", 0, end) - 1) <= result.turns
        turns = result.turns
    assert all(replay(log[:-lost]).turns >= 191 for lost in range(1, 15))


@both_forms
def test_damage_never_gives_a_traceback(log):
    chance, outcomes = random.Random(3), set()
    for _ in range(400):
        at = chance.randrange(2500)
        insert = chance.choice(["", "\n", '"', "-1", "9" * 5000, "[", "\\", "#", "٣", "\0", "7", " 1 "])
        try:
            outcomes.add(replay(log[:at] + insert + log[at + chance.randrange(4) : 3000]).agrees)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}


@pytest.mark.parametrize("text", ['{"width": 15}', '{"replay": ["x"]}', "[]", "# Turn 0"])
def test_other_logs_are_left_alone(text):
    assert GAME.read_log(LogFile("other", text)) is None


@pytest.mark.parametrize(
    ("refusal", "word"),
    [
        (Refusal(7, Reason.OTHERS_HOME, (5, 1)), "move-north"),
        (Refusal(6, Reason.OFF_FIELD, (14, 8)), "move-east"),
        (Refusal(8, Reason.SQUARE_FILLED, (9, 13)), "move-west"),
        (Refusal(5, Reason.HIDDEN_OFF_TERRITORY, (3, 3)), "move-south"),
        (Refusal(3, Reason.OCCUPY_HIDDEN, (3, 3)), "occupy"),
        (Refusal(25, Reason.UNKNOWN_CODE, (3, 3)), "code(25)"),
        (Refusal(400, Reason.UNKNOWN_CODE, (3, 3)), "code"),
    ],
)
def test_a_comment_tells_which_action_was_refused(refusal, word):
    assert refused_word(comment_for(refusal)) == word
