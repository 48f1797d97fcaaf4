import shutil

import pytest

from tests.turnbots.samurai.engine.table import bot_for, snapshot_of
from tools.samurai import twin
from tools.samurai.sparring import Ring
from turnbots.samurai.engine import bot as bot_module
from turnbots.samurai.engine.weights import WEIGHTS
from turnkit.games.samurai.rules import TURNS, Position, actor_of

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="the twin needs a C compiler")


@pytest.mark.parametrize("seed", range(2))
def test_the_twin_keeps_the_rules_and_sees_each_turn_as_the_engine_does(seed, monkeypatch):
    game = Ring().play([twin.Twin(WEIGHTS, 0.3, 3)] * 6, [0] * 6, seed)
    position, bots = Position.start(), [bot_for(seat) for seat in range(6)]

    def follow_the_twin(shortlist):
        (same,) = (each for each in shortlist if each.plan.codes == codes)
        assert same.inputs == pytest.approx(game.inputs[turn].tolist(), rel=2e-3, abs=2e-3), turn
        assert turn in game.drawn or same.score > max(each.score for each in shortlist) - 0.06, turn
        return same

    monkeypatch.setattr(bot_module, "best_of", follow_the_twin)
    for turn in range(TURNS):
        codes = twin.codes_of(game.plans[turn])
        assert bots[actor_of(turn)](snapshot_of(position, turn)) == codes
        assert position.act(turn, codes) == (len(codes), None)
        owners, samurai = game.positions[turn + 1]
        assert owners.tobytes() == position.owners
        assert samurai.tolist() == [
            [*one.square, one.hidden, one.recovery(turn + 1)] for one in position.samurai
        ]
