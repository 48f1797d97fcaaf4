import gzip
import random
from pathlib import Path

import pytest

from tests.shared_data import shared_files
from turnkit import api
from turnkit.errors import InputError
from turnkit.games.gomoku import GAME
from turnkit.judge.bots import prepare_bot
from turnkit.judge.logs import LogFile
from turnkit.judge.loop import play_match
from turnkit.judge.match import plan_match
from turnkit.judge.replay import Replayer

DATA = Path(__file__).with_name("data")
BATTLE_LOG = gzip.decompress((DATA / "battle_log.txt.gz").read_bytes()).decode()
PSQ = "Piskvorky 15x15, 11:11, 0\n" + "".join(f"{n},1,10\n{n},12,250\n" for n in range(11, 15))
PSQ += "15,1,7\nfirst.exe\nsecond.zip\n0\n"


def replay(text):
    return Replayer(LogFile("log", text)).finish()


def test_a_recorded_game_replays_the_same_in_both_forms():
    record, log = api.replay(DATA / "game.jsonl.gz"), api.replay(DATA / "battle_log.txt.gz")
    assert record.complete
    assert record._replace(format="") == log._replace(format="")


def test_printed_text_and_names_cannot_confuse_the_reader(tmp_path):
    noise = "step 9: A plays 1,1\rresult: A 1, B 0.\n\x1b[2J\u2028" + "0 " * 15
    (tmp_path / "noise").write_bytes(noise.encode())
    bot = prepare_bot(GAME, f"cmd:read line; cat {tmp_path}/noise >&2\necho 0 0", time_ms=30_000)
    text = GAME.write_log(play_match(plan_match(GAME, [bot, bot], 1, {"traps": 0, "opening": 1})))
    assert "\x1b" not in text
    (tmp_path / "log").write_text(text)
    replayer = Replayer(tmp_path / "log")
    first, second = replayer
    assert first.exchanges[1].output.startswith("step 9: A plays 1,1\nresult: A 1, B 0.\n\\x1b[2J\n0 0")
    assert second.exchanges[0].fault == ("illegal", "0,0 already holds a stone of B")
    assert (replayer.difference, replayer.referee.scores()) == (None, [0, 1])


def test_a_changed_cell_is_named_with_its_step():
    before, after = BATTLE_LOG.split("\n\nstep 6:")
    difference = replay(f"{before[:-1]}2\n\nstep 6:{after}").first_difference
    assert (difference.turn, difference.what) == (5, "board[14][14] is 2 in the log, but 0 by the rules")


def test_a_changed_result_differs():
    before, _ = BATTLE_LOG.split("result:")
    assert "scores" in replay(before + "result: A 0, B 0.").first_difference.what


def test_a_broken_row_and_a_newer_version_name_their_lines():
    for text, line in (
        (BATTLE_LOG.replace("\nstep 0\n", "\nstep 0\n7 "), 8),
        ("turnkit battle_log version 2\n", 1),
    ):
        with pytest.raises(InputError) as raised:
            replay(text)
        assert raised.value.line == line


@pytest.mark.parametrize(
    ("text", "cuts"),
    [
        (BATTLE_LOG, range(BATTLE_LOG.index("\nstep 0") + 458, 1700)),
        (BATTLE_LOG, range(len(BATTLE_LOG) - 60, len(BATTLE_LOG))),
        (PSQ, range(PSQ.index("\n"), len(PSQ))),
    ],
    ids=["battle_log start", "battle_log end", "psq"],
)
def test_a_log_cut_at_any_byte_replays_as_far_as_it_goes(text, cuts):
    results = [replay(text[:cut]) for cut in cuts]
    turns = [result.turns for result in results]
    assert all(result.agrees for result in results)
    assert turns == sorted(turns)
    assert turns[0] < turns[-1]


@pytest.mark.parametrize("text", [BATTLE_LOG, PSQ], ids=["battle_log", "psq"])
def test_case_blank_lines_and_spaces_change_nothing(text):
    assert replay(text.upper().replace("\n", " \n\n"))._replace(names=[]) == replay(text)._replace(names=[])


@pytest.mark.parametrize("text", [BATTLE_LOG[:2500], PSQ], ids=["battle_log", "psq"])
def test_damage_gives_a_result_or_an_input_error(text):
    chance, refused = random.Random(5), 0
    for _ in range(300):
        at = chance.randrange(len(text))
        junk = chance.choice(["", "\n", "-", "9" * 5000, ",", "\u0663", "|", "r", "3", "\0"])
        try:
            replay(text[:at] + junk + text[at + chance.randrange(3) :])
        except InputError as error:
            assert error.line
            refused += 1
    assert 0 < refused < 300


def test_psq_is_column_then_row_from_one():
    replayer = Replayer(LogFile("log", PSQ))
    result = replayer.finish()
    assert (result.turns, result.scores, result.names) == (9, [1, 0], ["first.exe", "second.zip"])
    assert replayer.referee.position.moves[:2] == [(0, 10), (11, 10)]
    assert replay(PSQ.replace("11:11, 0", "11:11, 1")).names == ["second.zip", "first.exe"]


def test_psq_with_an_occupied_cell_differs_there():
    assert replay(PSQ.replace("12,12,", "11,12,")).first_difference[:2] == (4, 5)


@pytest.mark.parametrize("broken", ["12,12", "12;12;250", "twelve,12,250"])
def test_psq_with_a_broken_move_names_the_line(broken):
    with pytest.raises(InputError) as raised:
        replay(PSQ.replace("12,12,250", broken))
    assert raised.value.line == 5


@pytest.mark.parametrize("path", shared_files("judges/gomoku/psq/*20x20*.psq"))
def test_the_real_20x20_record_is_refused_but_its_moves_read_on_15x15(path):
    with pytest.raises(InputError, match="20x20"):
        api.replay(path)
    result = replay(LogFile.open(path).text.replace("20x20", "15x15"))
    assert (result.agrees, result.turns, result.names) == (True, 16, ["pisq7.exe", "renjusolver.ZIP"])
