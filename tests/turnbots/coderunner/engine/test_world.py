import gzip
import json
from collections import Counter
from random import Random

import pytest

from tests.shared_data import shared_files
from tests.turnbots.coderunner.engine.table import Table, assert_shows, first_world, layout, parse_snapshot
from turnbots.coderunner.engine import enemies
from turnbots.coderunner.engine.terrain import DIG_LEFT, DIG_RIGHT, LEFT, RIGHT
from turnbots.coderunner.protocol import COMMANDS, ROWS, read_opening
from turnkit.games.coderunner.map_choice import SHIPPED_MAPS, shipped_map

# Small enough that random runners meet each other, the enemies and every kind of hole.
CROWDED = layout(
    """
    =======..*...
    =======H===.=
    =======H.R.*.
    =======H=====
    =======H..*..
    =============
    """,
    [(10, 8, "RRRBBLLLLTTR"), (14, 8, "RRRLLL"), (14, 10, "LLLTTBBRRR")],
)
MIRRORED = {LEFT: RIGHT, RIGHT: LEFT, DIG_LEFT: DIG_RIGHT, DIG_RIGHT: DIG_LEFT}
CRAMPED = layout("==========R.* =============")


def check_history(opening_text, snapshots, commands):
    opening = read_opening(iter(opening_text.splitlines()))
    world = first_world(opening)
    for text, pair in zip(snapshots, commands, strict=False):
        if text is not None:
            assert_shows(world, parse_snapshot(text, opening))
        world = world.step(*map(COMMANDS.index, pair))
    assert world.turn == opening.turns


@pytest.mark.parametrize("path", shared_files("judges/coderunner/traces/*.jsonl.gz"))
@pytest.mark.parametrize("seat", [0, 1])
def test_predicts_every_snapshot_of_the_official_referee(path, seat):
    start, *turns, _ = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    commands = [turn["applied"][:: -1 if seat else 1] for turn in turns]
    check_history(start["sent"][seat], [turn["sent"][seat] for turn in turns], commands)


@pytest.mark.parametrize("path", shared_files("judges/coderunner/original_2013/*.txt.gz"))
def test_predicts_every_snapshot_of_the_2013_games(path):
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    starts = [number for number, line in enumerate(lines) if line.startswith("snapshot")]
    reports = [number for number, line in enumerate(lines) if line.startswith("runnerMoveReport")]

    def unscaled(line):
        row, column, *rest = line.split()
        return " ".join([str(int(row) // 100), str(int(column) // 100), *rest])

    size = reports[0] - starts[0]
    snapshots = [
        "\n".join(
            [str(turn), *lines[at + 1 : at + 1 + ROWS], *map(unscaled, lines[at + 1 + ROWS : at + size])]
        )
        for turn, at in enumerate(starts)
    ]
    check_history("\n".join(lines[2:]), snapshots, [(lines[at + 1], lines[at + 3]) for at in reports])


@pytest.mark.parametrize("path", shared_files("judges/coderunner/turn_history/*.txt.gz"))
def test_predicts_every_snapshot_of_a_turn_history(path):
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    enemy_count = int(lines[ROWS + 3])
    size = 1 + ROWS + 2 + enemy_count + 4
    turns = [lines[at : at + size] for at in range(ROWS + 4 + enemy_count, len(lines) - size, size)]
    check_history("\n".join(lines), map("\n".join, turns), [(turn[-4], turn[-2]) for turn in turns])


def play_at_random(board, seed, turns):
    random, table = Random(seed), Table(board, turns, seat=seed % 2)
    world, pair = first_world(table.opening), [0, 0]
    for _ in range(turns):
        pair = [command if random.random() < 0.6 else random.randrange(len(COMMANDS)) for command in pair]
        if seed % 5 == 4:  # mirror images meet in the middle, and share its coin and its brick
            pair[1] = MIRRORED.get(pair[0], pair[0])
        table.play(*(COMMANDS[command] for command in pair))
        world = world.step(*pair)
        assert_shows(world, table.snapshot())
        for enemy in world.enemies:
            enemy.patrol.trim()
    return table.events


def test_agrees_with_the_referee_where_everything_happens():
    games = [(board, seed) for board in (CROWDED, CRAMPED) for seed in range(10)]
    events = [event for board, seed in games for event in play_at_random(board, seed, 1200)]
    seen = Counter((event.kind, len(event.seats)) for event in events)
    for kind in ("gold_taken", "enemy_crushed", "runner_caught", "runner_crushed"):
        assert seen[kind, 1] > 5
    assert seen["gold_taken", 2]


@pytest.mark.parametrize("name", SHIPPED_MAPS)
def test_agrees_with_the_referee_on_shipped_maps(name):
    play_at_random(shipped_map(name), SHIPPED_MAPS.index(name), 700)


def test_dropping_cached_enemy_states_changes_nothing(monkeypatch):
    monkeypatch.setattr(enemies, "_MAX_STATES", 5)
    play_at_random(CROWDED, 98, 600)
