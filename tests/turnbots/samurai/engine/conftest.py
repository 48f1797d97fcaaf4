import pytest

from turnbots.common import clock


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(clock, "TURN_LIMIT_MS", 10**9)
