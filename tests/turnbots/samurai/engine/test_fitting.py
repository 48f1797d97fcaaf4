import runpy
import shutil
import sys

import numpy as np
import pytest

from tools.samurai import bench, fit, regression, twin
from tools.samurai.critic import describe
from tools.samurai.habit_fit import fit_habits
from tools.samurai.sparring import Ring
from tools.samurai.start import START
from turnbots.samurai.engine.features import CONTEXT, EXPOSURES
from turnbots.samurai.engine.model import INPUTS, Model
from turnbots.samurai.engine.outlook import THREATS

needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="the twin needs a C compiler")


def self_play(seed):
    return Ring().play([twin.Twin(START)] * 6, [0] * 6, seed)


@needs_compiler
def test_a_fit_writes_weights_that_the_bot_reads_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(fit, "HABIT_ROUNDS", ())
    monkeypatch.setattr(fit, "draw_styles", lambda lots, peer_count: [0, 0, 0, 0, 1, 2])
    output, peer = tmp_path / "weights.py", f"{sys.executable} -m turnbots.samurai.greedy"
    arguments = [str(tmp_path), "--peer", peer, "--rounds", "2", "--games", "1", "--output", str(output)]
    fit.main(arguments)
    written = output.read_text()
    weights = runpy.run_path(str(output))["WEIGHTS"]
    assert Model(weights).rough_score([float(name == "injury") for name in INPUTS]) > 10
    assert len(weights["units"]) == twin.UNITS
    monkeypatch.setattr(Ring, "play", None)
    fit.main(arguments)
    assert output.read_text() == written


@needs_compiler
def test_fitted_habits_locate_the_enemy_better_in_another_game():
    habits, game = fit_habits(START["habits"], [self_play(seed) for seed in range(6)]), self_play(6)
    views = [(seat, game.positions, game.plans) for seat in range(6)]
    assert twin.replay(habits, views)[0] > twin.replay(START["habits"], views)[0]


@needs_compiler
def test_the_critic_sees_a_game_and_its_mirror_image_alike():
    game = self_play(1)._replace(styles=[0, 1, 2, 3, 0, 0])
    mirrored = np.roll(game.positions, 6)
    owners, samurai = mirrored["owners"], mirrored["samurai"]
    owners[:] = np.where(owners < 6, (owners + 3) % 6, owners)[:, ::-1]
    samurai[:] = np.roll(samurai, 3, axis=1)
    samurai[..., :2] = 14 - samurai[..., :2]
    mirror = game._replace(styles=[3, 0, 0, 0, 1, 2], positions=mirrored)
    # All that differs is the time left, by six turns.
    assert describe(mirror)[66] == pytest.approx(describe(game)[60], abs=0.035)


def test_the_regression_recovers_what_a_plan_causes_and_the_model_reads_it(monkeypatch):
    monkeypatch.setattr(regression, "BATCH", 20)
    rng, turns = np.random.default_rng(0), 2000
    gain, view = INPUTS.index("gain"), INPUTS.index("view")
    plans = np.zeros((turns, twin.CHOICES, len(INPUTS)), np.float16)
    plans[..., [gain, view]] = rng.normal(size=(turns, twin.CHOICES, 2))
    context = np.zeros((turns, len(CONTEXT)), np.float16)
    context[:, 1] = rng.choice([-1, 1], turns)
    shares = np.eye(twin.CHOICES, dtype=np.float32)[rng.integers(twin.CHOICES, size=turns)] - 1 / twin.CHOICES
    worth = 9 * plans[..., gain] + 3 * plans[..., view] * context[:, 1:2]
    drawn = regression.Lotteries(context, plans, shares, (worth * shares).sum(1))
    hazards = np.zeros((len(EXPOSURES), len(THREATS)))
    linear = regression.fit_linear([drawn], hazards)
    assert linear[gain] == pytest.approx(9, abs=0.3)
    corrector = regression.Corrector(drawn, rng)
    corrector.learn([drawn], hazards, linear, passes=8)
    model = Model({**START, "units": corrector.units()})
    for sign in -1, 1:
        biases = model.biases([0, sign] + [0] * (len(CONTEXT) - 2))
        low, high = (model.correction([at * (name == "view") for name in INPUTS], biases) for at in (-1, 1))
        assert high - low == pytest.approx(6 * sign, abs=1.5)


def test_the_interval_is_wilsons():
    assert bench.wilson_interval(200, 200) == pytest.approx((0.9812, 1), abs=1e-4)
    assert bench.wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_benchmark_does_not_count_a_win_over_a_disqualified_team(capsys):
    bench.main(["teams", "cmd:true", "--bot", "greedy", "--games", "2", "--time-ms", "20000"])
    assert "0 won by play, 2 won after a disqualification, 0 drawn, 0 lost" in capsys.readouterr().out
