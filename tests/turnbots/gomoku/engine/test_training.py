import random
import runpy
import shutil

import numpy as np
import pytest

from tools.gomoku import fit, selfplay
from tools.gomoku.model import CODES, embedded_weights, seed_weights, write_module
from tools.gomoku.twin import Twin
from turnbots.gomoku.engine import network, weights
from turnbots.gomoku.engine.position import CODES_AT, STATE_BYTES, VECTOR_AT, Position

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")


@pytest.fixture(scope="module")
def games():
    twin, rng = Twin(embedded_weights()), random.Random(0)
    return [selfplay.play([twin, twin], selfplay.random_opening(rng, 3), 200, rng, 0.1) for _ in range(40)]


def test_games_survive_their_file(games, tmp_path):
    selfplay.write_games(games, tmp_path / "games.xz")
    assert selfplay.read_games(tmp_path / "games.xz") == [g._replace(traps=sorted(g.traps)) for g in games]


def test_the_embedded_module_is_what_the_trainer_writes(tmp_path):
    write_module(embedded_weights(), tmp_path / "weights.py")
    written = {name: text for name, text in runpy.run_path(tmp_path / "weights.py").items() if name.isupper()}
    assert written == {name: text for name, text in vars(weights).items() if name.isupper()}


def test_the_packed_network_equals_plain_arithmetic(games):
    tables = embedded_weights()
    twin, window_units = Twin(tables), np.pad(tables.window_units(), ((0, 0), (0, 1), (0, 0)))
    windows, codes = np.zeros((225, 8), np.uint16), np.zeros((225, 2), np.uint8)
    values = set()
    for game in games[:4]:
        for board, side, *recent in selfplay.positions(game.traps, [turn.played for turn in game.turns]):
            if twin.describe(board, side, *recent, windows, codes, np.zeros(225, np.uint8)) < 0:
                continue
            units = tables.bias.copy()
            for role in 0, 1:
                units += window_units[role, windows[:, 4 * role : 4 * role + 4]].sum(axis=(0, 1))
                units += tables.code_units[role, np.minimum(codes[:, role], CODES - 1)].sum(axis=0)
            expected = (units[0:8:2].clip(0).sum() - units[1:8:2].clip(0).sum() + units[8]) // 4
            lanes = Position(board).state.to_bytes(STATE_BYTES, "little")
            vector = lanes[VECTOR_AT + side * network.VECTOR_BYTES :][: network.VECTOR_BYTES]
            own, rival = lanes[CODES_AT + side :: 2], lanes[CODES_AT + 1 - side :: 2]
            assert network.evaluate(vector, own, rival) == expected
            values.add(expected)
    assert len(values) > 30


def test_fitted_values_predict_their_targets(games, monkeypatch):
    monkeypatch.setattr(fit, "NETWORK_STEPS", 300)
    samples = fit.collect(games, seed_weights())
    fitted = seed_weights()._replace(
        **dict(zip(seed_weights()._fields, fit.fit_values(*samples[:2]), strict=False))
    )
    by_count = np.vstack([*fitted.window_units(), *fitted.code_units, fitted.bias])
    units = samples.counts @ by_count / fit.VALUE_UNIT
    logits = units[:, 0:8:2].clip(0).sum(axis=1) - units[:, 1:8:2].clip(0).sum(axis=1) + units[:, 8]
    assert np.mean((1 / (1 + np.exp(-logits)) - samples.targets) ** 2) < 0.6 * samples.targets.var()
