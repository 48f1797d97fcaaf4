import random
from datetime import UTC, datetime, timedelta, timezone

import pytest

from turnbots.spe_ed import timing

NOW_S = 1610470770.0  # 2021-01-12T16:59:30Z on the server's clock


def test_times_agree_with_datetime():
    chance = random.Random(1)
    for _ in range(500):
        zone = chance.choice([UTC, timezone(timedelta(minutes=chance.randrange(-720, 720)))])
        moment = datetime.fromtimestamp(chance.randrange(2**33) + chance.choice([0, 0.125]), zone)
        assert timing.epoch_seconds(moment.isoformat().replace("+00:00", "Z")) == moment.timestamp()


def budget_ms(monkeypatch, seconds, *, skew_s=0, is_local=False, readings=(), first=False):
    """Our clock is `skew_s` ahead of the server's. `readings` are the delays of our requests."""
    monkeypatch.setattr(timing, "perf_counter", lambda: 50.0)
    monkeypatch.setattr(timing, "time", lambda: NOW_S + skew_s)
    clock = timing.ServerClock(is_local)
    for delay_s in readings:
        clock.note_reading(NOW_S - 10 + delay_s, asked_s=40.0)
    return pytest.approx(clock.budget_ms(f"2021-01-12T16:59:{seconds}Z", 50.0, first), abs=0.01)


@pytest.mark.parametrize("skew_s", [0, 3, -3, 3600, -3600])
def test_the_quickest_reading_cancels_any_skew(monkeypatch, skew_s):
    assert budget_ms(monkeypatch, "40", skew_s=skew_s, readings=[0.9, 0.1, 0.5]) == 8400


@pytest.mark.parametrize(
    ("skew_s", "expected_ms"), [(0, 2500), (-3600, 2500), (2, 1500), (5, 0), (3600, 500)]
)
def test_with_no_reading_only_the_shortest_official_round_is_trusted(monkeypatch, skew_s, expected_ms):
    assert budget_ms(monkeypatch, "35", skew_s=skew_s) == expected_ms


def test_a_local_judge(monkeypatch):
    assert budget_ms(monkeypatch, "30.120", is_local=True) == 68
    assert budget_ms(monkeypatch, "30.020", is_local=True) == 6
    assert budget_ms(monkeypatch, "31.000", is_local=True) == 860
    assert budget_ms(monkeypatch, "35.000", is_local=True, first=True) == 68
    assert budget_ms(monkeypatch, "29.900", is_local=True) == 0
    assert budget_ms(monkeypatch, "soon", is_local=True) == 0
