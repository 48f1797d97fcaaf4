import gzip
import json
from random import Random

import pytest

from tests.shared_data import shared_files
from tests.turnbots.coderunner.engine.table import Table, parse_snapshot
from turnbots.coderunner.engine.enemies import ChaseGraph
from turnbots.coderunner.engine.terrain import NONE, Terrain, cell_at
from turnbots.coderunner.engine.tracker import Tracker
from turnbots.coderunner.protocol import COMMANDS, read_opening
from turnkit.games.coderunner.map_choice import shipped_map


def tracker_for(opening):
    terrain = Terrain(opening)
    return Tracker(terrain, ChaseGraph(terrain), opening)


def wrong_predictions(world, snapshot):
    predicted = world.step(NONE, NONE).enemies
    return sum(e.cell != cell_at(seen.position) for e, seen in zip(predicted, snapshot.enemies, strict=True))


@pytest.mark.parametrize("path", shared_files("judges/coderunner/traces/defaultmap*.jsonl.gz"))
@pytest.mark.parametrize("seat", [0, 1])
def test_predicts_the_enemies_from_snapshots_alone(path, seat):
    start, *turns, _ = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    opening = read_opening(iter(start["sent"][seat].splitlines()))
    tracker, command = tracker_for(opening), NONE
    for turn in turns:
        if turn["sent"][seat]:
            snapshot = parse_snapshot(turn["sent"][seat], opening)
            if snapshot.turn == tracker.world.turn + 1:
                assert wrong_predictions(tracker.world, snapshot) == 0
            tracker.observe(snapshot, command)
        command = COMMANDS.index(turn["applied"][seat])
    assert tracker.repairs == 0


def track_with_gaps(seed, gap):
    """Loses `gap` turns in every hundred. Returns the share of wrong enemy predictions, and the tracker."""
    random, table = Random(seed), Table(shipped_map("aqueduct"), 600, seed % 2)
    tracker, pair, command = tracker_for(table.opening), [NONE, NONE], NONE
    wrong = checked = 0
    for turn in range(table.turns):
        since_late = turn % 100 - 20
        if not 0 < since_late < gap:
            snapshot = table.snapshot()
            if turn == tracker.world.turn + 1:
                wrong += wrong_predictions(tracker.world, snapshot)
                checked += len(snapshot.enemies)
            world = tracker.observe(snapshot, command)
            assert world.tiles() == "".join(snapshot.grid)
            assert [e.cell for e in world.enemies] == [cell_at(e.position) for e in snapshot.enemies]
        pair = [each if random.random() < 0.7 else random.randrange(len(COMMANDS)) for each in pair]
        command = pair[0]
        table.play("NONE" if 0 <= since_late < gap else COMMANDS[command], COMMANDS[pair[1]])
    return wrong / checked, tracker


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("gap", [2, 3])
def test_a_short_gap_is_explained_exactly(seed, gap):
    wrong_share, tracker = track_with_gaps(seed, gap)
    assert (wrong_share, tracker.repairs) == (0, 0)


@pytest.mark.parametrize("gap", [12, 60])
def test_recovers_from_long_gaps(gap):
    results = [track_with_gaps(seed, gap) for seed in range(3)]
    assert max(wrong_share for wrong_share, _ in results) < 0.02
    assert gap < 60 or any(tracker.repairs for _, tracker in results)
