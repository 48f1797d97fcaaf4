"""A judge that turnkit has never heard of works with every command, as docs/adding-a-judge.md says."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A copy outside the checkout, which only TURNKIT_GAMES leads to."""
    monkeypatch.setenv("TURNKIT_GAMES", str(tmp_path / "judges"))
    return shutil.copytree(ROOT / "harness/turnkit/examples/pebbles", tmp_path / "judges/pebbles")


@pytest.fixture
def run(turnkit_cli):
    def run(line, status=0):
        done = turnkit_cli(*line.split())
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def optional_parts(folder):
    guide = (ROOT / "docs/adding-a-judge.md").read_text(encoding="utf-8")
    examples = dict(re.findall(r"```\w+\n(?:#|//) (\w+\.\w+)\n(.*?)```", guide, re.DOTALL))
    assert set(examples) == {"scene.py", "scene.js", "tournament.py"}
    for name, source in examples.items():
        (folder / name).write_text(source)


def test_only_the_command_that_copies_it_knows_its_name():
    sources = [path for top in ("harness", "submissions") for path in (ROOT / top).rglob("*.py")]
    naming = [path for path in sources if b"pebbles" in path.read_bytes().lower()]
    assert [path.name for path in naming if "examples" not in path.parts] == ["starter.py"]


def test_it_is_listed(run):
    listed = {game["name"]: game for game in run("games --json").json["games"]}
    assert listed["pebbles"]["facts"] == [{"subject": "time", "value": "5 s a turn", "assumed": True}]


def test_from_new_to_a_checked_upload(run, tmp_path):
    run("new pebbles bot")
    run("bundle bot/main.py -o upload.py --game pebbles")
    shutil.rmtree(tmp_path / "bot")
    assert run("check pebbles upload.py --games 1 --json").json["passed"]


def test_a_lost_game_replays_and_becomes_a_scenario(run):
    run("new pebbles bot")
    played = run("play pebbles bot/main.py greedy --pile 9 --record game.jsonl --json").json
    assert (played["turns"], [seat["score"] for seat in played["seats"]]) == (4, [0, 1])
    replayed = run("replay game.jsonl --bot greedy --seat 0 --turn 0 --json").json
    assert (replayed["agrees"], replayed["rerun"]["differences"]) == (True, [0])
    assert "choose" in run("replay game.jsonl --bot bot/main.py --seat 0 --turn 2 --profile").stdout
    run("replay game.jsonl --seat 0 --turn 0 --scenario nine.json --accept 1")
    run("scenarios nine.json bot/main.py", status=1)
    run("scenarios nine.json greedy")


def test_its_pages_need_no_scene(run, tmp_path):
    run("play pebbles greedy random --pile 9 --record game.jsonl --html played.html")
    run("replay game.jsonl --html replayed.html")
    for name in ("played.html", "replayed.html"):
        assert "Take the last pebble" in (tmp_path / name).read_text(encoding="utf-8")


def test_match(run):
    # From nine, whoever starts can win. `greedy` always does, and the starter's first move gives it away.
    run("new pebbles bot")
    result = run("match pebbles greedy bot/main.py --pile 9 --games 4 --jobs 1 --json").json
    assert (result["wins"], result["losses"]) == (4, 0)


def test_tournament(run):
    run("new pebbles bot")
    result = run("tournament pebbles bot/main.py greedy --pile 9 --rounds 1 --jobs 1 --json").json
    assert result["format"] == "all-play-all"
    assert [row["bot"] for row in result["standings"]] == ["greedy", "bot/main.py"]


def test_the_guides_tournament_is_found(run, optional_parts):
    result = run("tournament pebbles random greedy --rounds 1 --jobs 1 --json").json
    assert result["format"] == "quickest"


def test_the_guides_scene_is_found(run, optional_parts, tmp_path):
    run("play pebbles greedy random --html game.html")
    assert "drawPebble" in (tmp_path / "game.html").read_text(encoding="utf-8")


def test_a_missing_part_is_explained(run, folder, tmp_path):
    shutil.rmtree(folder / "starter")
    assert "pebbles has no starter bot" in run("new pebbles bot", status=2).stderr
    assert not (tmp_path / "bot").exists()
    assert "pebbles has no network server" in run("serve pebbles", status=2).stderr
