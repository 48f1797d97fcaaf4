"""The function behind `turnkit tune`: a search, a play-off among its best trials, and a confirmation.

The best of many noisy trials is partly the luckiest. So every trial has seeds of its own, the play-off
picks on new ones, and the reported figure comes from games that had no part in the choice.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from turnkit.arena.entrants import EntrantLike, parse_entrants, prepare_all
from turnkit.arena.head_to_head import require_two_sides, warn_of_repeats
from turnkit.arena.pairs import PairTally, paired_fixtures
from turnkit.arena.parameters import Parameter, Template, Values, parse_parameter, with_placeholders_filled
from turnkit.arena.runner import Runner, open_run
from turnkit.arena.search import Search
from turnkit.arena.settings import read_settings, require_count
from turnkit.arena.summaries import Confirmation, PairFigures, TrialFigures, TuneSummary
from turnkit.errors import InputError
from turnkit.judge.match import team_count
from turnkit.judge.programs import Bot
from turnkit.judge.registry import load

DEFAULT_TRIALS = 40
DEFAULT_GAMES = 20
DEFAULT_CONFIRM_GAMES = 200
FINALISTS = 4
OBJECTIVES = ("wins", "margin")
MOST_TRIALS = 10_000
_MOST_GAMES = 100_000
_MOST_AT_ONCE = 64
_TRIALS_SHOWN = 5


class Trial(NamedTuple):
    number: int
    values: Values
    merit: float

    def figures(self) -> TrialFigures:
        return TrialFigures(number=self.number, values=self.values, merit=self.merit)


def tune(
    game: str,
    bot: EntrantLike,
    opponent: EntrantLike | None = None,
    *,
    params: Sequence[str],
    trials: int = DEFAULT_TRIALS,
    games: int = DEFAULT_GAMES,
    confirm_games: int = DEFAULT_CONFIRM_GAMES,
    objective: str = "wins",
    batch: int = 1,
    **settings: Any,
) -> TuneSummary:
    """Search for a bot's best constants, and return what `turnkit tune --json` prints.

    Each of `params` is MODULE.NAME=LOW:HIGH. Trials play `opponent`, or else the bot as it is.
    `settings` are the fields of `Settings`, and the game's own options.
    """
    judge = load(game)
    require_two_sides(judge)
    shared = read_settings(judge, settings)
    entrants = parse_entrants([bot] if opponent is None else [bot, opponent])
    parameters = _checked_parameters(params, entrants[0].bot)
    require_count("--trials", trials, MOST_TRIALS)
    require_count("--batch", batch, _MOST_AT_ONCE)
    for flag, count in (("--games", games), ("--confirm-games", confirm_games)):
        require_count(flag, count, _MOST_GAMES, fewest=2)
        if count % 2:
            raise InputError(f"{flag} must be even, because games are played in pairs")
    if objective not in OBJECTIVES:
        raise InputError(f"--objective is {' or '.join(OBJECTIVES)}, not {objective!r}")
    entrants[0] = with_placeholders_filled(entrants[0], parameters)
    contenders = prepare_all(judge, entrants, shared.time_ms, shared.python, shared.sourcing)
    names = [parameter.name for parameter in parameters]
    template = Template(judge, entrants[0], names, shared.time_ms, shared.python, shared.sourcing)
    search = Search(parameters)
    fixed = {"param": parameters, "games": games, "objective": objective, "batch": batch}
    with open_run("tune", judge, contenders, shared, fixed) as run:
        tuner = _Tuner(run, template, contenders[-1].bot, objective)
        run.planned = games * (trials + 2 * min(trials, FINALISTS)) + confirm_games * len(contenders)
        for first in range(1, trials + 1, batch):
            tuner.try_next(search, range(first, min(first + batch, trials + 1)), games)
        finalists = tuner.play_off(2 * games)
        untuned = None if opponent is None else contenders[0].bot
        confirmation = tuner.confirm(finalists[0], untuned, confirm_games)
        summary: TuneSummary = {
            **run.summary(),
            "best": finalists[0].values,
            "objective": objective,
            **confirmation,
            "finalists": [trial.figures() for trial in finalists],
            "trials": [trial.figures() for trial in tuner.trials],
        }
        return run.finish(summary)


def _checked_parameters(params: Sequence[str], bot: str) -> list[Parameter]:
    parameters = [parse_parameter(typed, bot) for typed in params]
    names = [parameter.name for parameter in parameters]
    if not names:
        raise InputError("name a constant to tune: --param MODULE.NAME=LOW:HIGH")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"--param {repeated[0]} is given twice")
    return parameters


class _Tuner:
    def __init__(self, run: Runner, template: Template, opponent: Bot, objective: str) -> None:
        self.trials: list[Trial] = []
        self._run, self._template, self._opponent, self._objective = run, template, opponent, objective
        run.standings = self._standings

    def try_next(self, search: Search, numbers: range, games: int) -> None:
        """Play a batch of trials at once."""
        batch = {number: self._values(search, number) for number in numbers}
        bots = [self._bot(number, values) for number, values in batch.items()]
        tallies = self._play(f"trial-{numbers[0]}", bots, games, own_seeds=True)
        for (number, values), tally in zip(batch.items(), tallies, strict=True):
            self.trials.append(Trial(number, values, self._merit(tally)))
            search.tell(values, self._merit(tally))

    def play_off(self, games: int) -> list[Trial]:
        """The best trials that differ, best first by new games."""
        distinct: dict[str, Trial] = {}
        for trial in _best_first(self.trials):
            distinct.setdefault(repr(trial.values), trial)
        finalists = list(distinct.values())[:FINALISTS]
        bots = [self._bot(trial.number, trial.values) for trial in finalists]
        tallies = self._play(f"play-off-after-{len(self.trials)}", bots, games)
        merits = zip(finalists, map(self._merit, tallies), strict=True)
        return _best_first([trial._replace(merit=merit) for trial, merit in merits])

    def confirm(self, best: Trial, untuned: Bot | None, games: int) -> Confirmation:
        """Against an opponent other than itself, the untuned bot plays the same seeds for comparison."""
        stage = f"confirm-{len(self.trials)}-in-{games}"
        bots = [self._bot(best.number, best.values), *([untuned] if untuned else [])]
        tallies = self._play(stage, bots, games)
        warn_of_repeats(self._run, tallies[0])
        tuned, baseline = tallies[0].summary(), tallies[1].summary() if untuned else None
        improved = _improved(tuned, baseline, self._objective)
        return {"improved": improved, "confirmation": tuned, "baseline": baseline}

    def _values(self, search: Search, number: int) -> Values:
        folder = self._run.folder
        if folder and number in folder.earlier.trials:
            return folder.earlier.trials[number]
        values = search.suggest(self._run.seed_for("suggest", number))
        if folder:
            folder.append({"type": "trial", "trial": number, "values": values})
        return values

    def _bot(self, number: int, values: Values) -> Bot:
        name = f"trial {number}"
        return self._template.bot(f"{name} #2" if name == self._opponent.name else name, values)

    def _play(self, stage: str, bots: Sequence[Bot], games: int, own_seeds: bool = False) -> list[PairTally]:
        tallies = [PairTally(bot.name, self._opponent.name) for bot in bots]
        seeds = [partial(self._run.seed_for, stage, index if own_seeds else 0) for index in range(len(bots))]
        fixtures = chain.from_iterable(
            paired_fixtures(bot, self._opponent, games, seed_of, team_count(self._run.game))
            for bot, seed_of in zip(bots, seeds, strict=True)
        )
        for result in self._run.play(stage, fixtures):
            if result is not None:
                tallies[(result.number - 1) // games].add(result)
        return tallies

    def _merit(self, tally: PairTally) -> float:
        return round(tally.margin if self._objective == "margin" else tally.share, 4)

    def _standings(self) -> list[dict[str, Any]]:
        return [
            {
                "trial": number,
                self._objective: merit,
                **{name.rpartition(".")[2]: values[name] for name in values},
            }
            for number, values, merit in _best_first(self.trials)[:_TRIALS_SHOWN]
        ]


def _best_first(trials: Sequence[Trial]) -> list[Trial]:
    """Among equals the later trial comes first, since the search knew more by then."""
    return sorted(trials, key=lambda trial: (trial.merit, trial.number), reverse=True)


def _improved(tuned: PairFigures, baseline: PairFigures | None, objective: str) -> bool:
    """Whether the 95% interval of the gain is above zero. Two intervals combine by Newcombe's method."""
    if objective == "margin":
        other, other_doubt = (baseline["margin"], baseline["margin_error"]) if baseline else (0, 0)
        own, own_doubt = tuned["margin"], tuned["margin_error"]
        if own_doubt is None or other_doubt is None:
            return False
    else:
        own, own_doubt = tuned["elo"], tuned["elo"] - tuned["elo_low"]
        other, other_doubt = (baseline["elo"], baseline["elo_high"] - baseline["elo"]) if baseline else (0, 0)
    return bool(own - other > math.hypot(own_doubt, other_doubt))
