from turnkit.arena.formats import Format
from turnkit.arena.runner import Fixture, Runner
from turnkit.judge.game import Game

FOR_VARIETY = "Try another pile"


class Challenge(Format):
    name = "challenge"
    ranked_by = "wins"

    def __init__(self, run: Runner, bots, rounds, seats):
        super().__init__(run, bots, rounds, seats)
        self.pile = run.game.limits.turn_ms // 500

    @classmethod
    def house_bots(cls, game: Game, entrants, seats):
        return [name for name in game.bots if name == "greedy"]

    def planned_games(self):
        return len(self.bots) - 1

    def play(self):
        *challengers, holder = self.bots
        seed = self.run.seed_for(self.lots("order").random())
        self.play_stage(
            "all", [Fixture([bot, holder], seed, setup={"pile": self.pile}) for bot in challengers]
        )

    def merit(self, name, totals):
        return (totals.wins,)


FORMATS = (Challenge,)
