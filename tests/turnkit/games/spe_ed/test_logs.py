import json
import lzma
import random
import tracemalloc
from pathlib import Path

import pytest

from tests.shared_data import SHARED, needs_shared, shared_files
from turnkit import api
from turnkit.errors import InputError
from turnkit.games.spe_ed import GAME
from turnkit.judge.logs import LogFile
from turnkit.judge.replay import Replayer

DATA = Path(__file__).parent / "data"
OTHER = SHARED / "judges/spe_ed/other_formats"
# One game of 20 rounds with jumps, crashes, a missing answer and a second message.
FORMATS = {
    "states.json.xz": "list of states",
    "export.json.xz": "database export",
    "server.jsonl.xz": "server log",
    "answers.json.xz": "states with answers",
}


def text_of(name):
    return lzma.decompress((DATA / name).read_bytes()).decode()


def replay(content):
    return Replayer(LogFile("log", content if isinstance(content, str) else json.dumps(content))).finish()


@pytest.fixture
def states():
    return json.loads(text_of("states.json.xz"))


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_the_same_game(name):
    result = api.replay(DATA / name)
    assert (result.format, result.turns, result.complete) == (FORMATS[name], 20, True)
    assert result.scores == [0, 0, 0, 0, 1]
    rounds = [entry.moves for entry in Replayer(DATA / name)]
    assert (rounds[2][1], rounds[4][2]) == ("no_answer", "turn_left then_dropped")


def test_a_stored_record_still_replays():
    result = api.replay(DATA / "record.jsonl.xz")
    assert (result.game, result.complete) == ("spe_ed", True)


@pytest.mark.parametrize("name", ["states.json.xz", "export.json.xz", "answers.json.xz"])
@pytest.mark.parametrize("style", [{"indent": 4}, {"sort_keys": True}, {"indent": "\t", "sort_keys": True}])
def test_the_layout_of_the_json_does_not_matter(name, style):
    assert replay(json.dumps(json.loads(text_of(name)), **style)).complete


def test_a_server_log_gives_names_but_never_keys():
    assert api.replay(DATA / "server.jsonl.xz").names == ["Amsel-Brücke-Kompass", *["random"] * 4]


def test_a_server_logs_entrants_may_come_in_any_order():
    header, _, rest = text_of("server.jsonl.xz").partition("\n")
    result = replay(json.dumps(dict(reversed(json.loads(header).items()))) + "\n" + rest)
    assert (result.complete, result.names[0]) == (True, "Amsel-Brücke-Kompass")


def test_states_saved_one_a_line(states):
    assert replay("\n".join(map(json.dumps, states))).complete


def test_a_repeated_state_is_not_a_round(states):
    result = replay([states[0], *states[:3], {**states[2], "deadline": "garbled"}, *states[3:], states[-1]])
    assert (result.turns, result.complete) == (20, True)


def test_differences_are_named(states):
    states[9]["running"] = False
    assert replay(states).first_difference[::2] == (9, "running is false in the log, but true by the rules")
    states[7]["cells"][15][19] = 4
    assert replay(states).first_difference[::2] == (7, "cells[15][19] is 4 in the log, but 0 by the rules")
    states[2]["players"]["1"]["x"] += 1
    assert replay(states).first_difference.what.startswith("players.1.x is")


def test_logged_answers_are_the_ones_played():
    log = json.loads(text_of("answers.json.xz"))
    log["rounds"][3]["actions"]["1"] = None
    assert replay(log).first_difference.turn == 4


def test_logs_that_cannot_be_replayed_say_why(states):
    for content, reason in [
        (states[-1], "only the final state"),
        (states[1:], "starts in mid-game"),
        (json.dumps(states) * 2, "a log holds one game"),
        (text_of("export.json.xz") * 2, "a log holds one game"),
        (text_of("answers.json.xz") * 2, "a log holds one game"),
        ([states[0], {**states[1], "players": {"1": states[1]["players"]["1"]}}], "has 1 players"),
        ([{**states[0], "width": 10**9}], "width must be a whole number from 10 to 200"),
    ]:
        with pytest.raises(InputError, match=reason):
            replay(content)


@pytest.mark.parametrize(("old", "new"), [('"speed"', '"sped"'), ("[0,0", "[0 0"), ('Z"},', 'Z"};')])
def test_a_broken_state_is_reported_with_its_line(old, new):
    lines = text_of("states.json.xz").split("\n")
    lines[4] = lines[4].replace(old, new)
    with pytest.raises(InputError, match=r"^log:5: "):
        replay("\n".join(lines))


@pytest.mark.parametrize("name", FORMATS)
def test_a_cut_log_replays_as_far_as_it_goes(name):
    text = text_of(name)
    ends = [text.index("}", at) + 1 for at in range(len(text)) if text.startswith('"running"', at)]
    cuts = [*range(ends[0], ends[1] + 5), *range(ends[1], len(text), 499), *range(len(text) - 45, len(text))]
    for cut in cuts:
        result = replay(text[:cut])
        assert (result.agrees, result.turns) == (True, sum(end <= cut for end in ends) - 1), cut


@pytest.mark.parametrize("name", FORMATS)
def test_damage_never_gives_a_traceback(name):
    chance = random.Random(name)
    text = text_of(name)
    marks = [at for at, character in enumerate(text) if character in '{}:"']
    junk = ["", "null", "[", "]", "{}", '"', ",", "-", "9" * 30, '"x":[],', "1e999", '"7":{},', "\x00"]
    refused = 0
    for _ in range(150):
        at = chance.choice(marks[: chance.choice([100, len(marks)])]) + chance.randrange(2)
        try:
            replay(text[:at] + chance.choice(junk) + text[at + chance.randrange(4) :])
        except InputError:
            refused += 1
    assert refused > 75


def test_only_one_state_is_held_at_a_time(states):
    file = LogFile("log", json.dumps([states[0]] * 500 + states))
    Replayer(DATA / "states.json.xz")  # so that imports are not counted
    tracemalloc.start()
    assert Replayer(file).finish().complete
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < len(file.text) / 4


@pytest.mark.parametrize("text", ["15 15", '{"players": [], "plays": []}', "[1, 2]"])
def test_other_files_are_left_to_other_games(text):
    assert GAME.read_log(LogFile("log", text)) is None


@pytest.mark.parametrize(
    "path",
    [*shared_files("judges/spe_ed/[cl]o*/*.xz"), *shared_files("judges/spe_ed/other_formats/*players_only*")],
)
def test_real_logs_replay(path):
    assert api.replay(path).complete


@needs_shared
def test_the_altered_log_fails_at_round_42(turnkit_cli):
    done = turnkit_cli("replay", OTHER / "luceki_altered_cells.json.xz", "--json")
    assert (done.returncode, done.json["first_difference"]["turn"]) == (1, 42)


@needs_shared
def test_a_final_state_is_refused_with_the_reason(turnkit_cli):
    done = turnkit_cli("replay", OTHER / "speedos_final_state.json.xz")
    assert done.returncode == 2
    assert "only the final state" in done.stderr
