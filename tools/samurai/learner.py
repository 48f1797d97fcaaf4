"""The bot as the trainer seats it: it draws some plans by lot, and prints its numbers for every turn."""

from __future__ import annotations

import json
import math
import random
import sys

from turnbots.samurai.engine.bot import Bot, Candidate
from turnbots.samurai.engine.features import Features
from turnbots.samurai.engine.model import Model
from turnbots.samurai.engine.weights import WEIGHTS
from turnbots.samurai.protocol import play

EXPLORE_SHARE = 0.35
CHOICES = 10
# In squares of lead: a plan that scores this much less is drawn e times less often.
TEMPERATURE = 3.0


class Learner(Bot):
    def choose(self, shortlist: list[Candidate], context: Features) -> Candidate:
        chosen, odds = super().choose(shortlist, context), []
        choices = [chosen]
        if len(shortlist) >= CHOICES and random.random() < EXPLORE_SHARE:
            choices = sorted(shortlist, key=lambda candidate: -candidate.score)[:CHOICES]
            odds = [math.exp((each.score - choices[0].score) / TEMPERATURE) for each in choices]
            (chosen,) = random.choices(choices, odds)
        notes = {
            "context": context,
            "plans": {name: [round(each.features[name], 4) for each in choices] for name in chosen.features},
            "chosen": choices.index(chosen),
            "odds": odds,
        }
        print(json.dumps(notes), file=sys.stderr)
        return chosen


if __name__ == "__main__":
    play(lambda opening: Learner(opening, Model(WEIGHTS)))
