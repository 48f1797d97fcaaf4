"""The function behind `turnkit match`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from turnkit.arena.entrants import EntrantLike, parse_entrants, prepare_all
from turnkit.arena.formats import advice_for_variety
from turnkit.arena.pairs import PairTally, paired_fixtures
from turnkit.arena.run_log import MOST_GAMES
from turnkit.arena.runner import Runner, open_run
from turnkit.arena.settings import read_settings, require_count
from turnkit.arena.stats import UNBOUNDED_ELO, Sprt, elo_interval
from turnkit.arena.summaries import MatchSummary, SprtFigures
from turnkit.errors import InputError
from turnkit.judge.interface import Judge
from turnkit.judge.match import team_count
from turnkit.judge.registry import load

DEFAULT_GAMES = 100
DEFAULT_SPRT_GAMES = 20_000
_WIDEST_SPRT_ELO = 1000
_LOOK_FOR_REPEATS_AT_PAIRS = (5, 20, 100)


def match(
    game: str,
    first: EntrantLike,
    second: EntrantLike,
    *,
    games: int | None = None,
    sprt: Sequence[float] | None = None,
    **settings: Any,
) -> MatchSummary:
    """Play paired games between two bots, and return what `turnkit match --json` prints.

    `sprt` is (elo0, elo1) or (elo0, elo1, alpha, beta); `games` is then the most that are played.
    `settings` are the fields of `Settings`, and the game's own options.
    """
    judge = load(game)
    require_two_sides(judge)
    shared = read_settings(judge, settings)
    test = None if sprt is None else _checked_sprt(sprt)
    require_count("--games", games, MOST_GAMES)
    games = games or (DEFAULT_SPRT_GAMES if test else DEFAULT_GAMES)
    entrants = [*parse_entrants([first]), *parse_entrants([second])]
    contenders = prepare_all(judge, entrants, shared.time_ms, shared.python, shared.sourcing)
    one, other = (contender.bot for contender in contenders)
    tally = PairTally(one.name, other.name)
    with open_run("match", judge, contenders, shared, {"sprt": test}) as run:
        run.planned, run.standings = games, lambda: [_standing(tally, test)]
        warned = False
        for result in run.play("match", paired_fixtures(one, other, games, run.seed_for, team_count(judge))):
            pairs = tally.pairs
            if result is not None:
                tally.add(result)
            if tally.pairs == pairs:
                continue
            if not warned and tally.pairs in _LOOK_FOR_REPEATS_AT_PAIRS:
                warned = warn_of_repeats(run, tally)
            if test and test.decision(tally.pentanomial):
                break
        if not warned:
            warn_of_repeats(run, tally)
        verdict = _sprt_summary(test, tally.pentanomial) if test else None
        summary: MatchSummary = {
            **run.summary(),
            **tally.summary(),
            "repeated_pairs": tally.repeats()[0],
            "sprt": verdict,
        }
        return run.finish(summary)


def require_two_sides(game: Judge) -> None:
    if team_count(game) < 2:
        raise InputError(f"{game.name} has one seat, so two bots cannot meet in it: `turnkit play` each")


def warn_of_repeats(run: Runner, tally: PairTally) -> bool:
    repeated, compared = tally.repeats()
    if not repeated or repeated < compared / 4:
        return False
    run.warn(
        f"{repeated} of the first {compared} pairs repeated an earlier pair move for move. These bots are "
        f"deterministic: repeats add no evidence, and the interval is too narrow. "
        f"{advice_for_variety(run.game)}"
    )
    return True


def _checked_sprt(values: Sequence[float]) -> Sprt:
    if len(values) not in (2, 4):
        raise InputError("--sprt takes ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10")
    test = Sprt(*map(float, values))
    if not -_WIDEST_SPRT_ELO <= test.elo0 < test.elo1 <= _WIDEST_SPRT_ELO:
        raise InputError(f"--sprt needs ELO0 below ELO1, and both within {_WIDEST_SPRT_ELO} of zero")
    if not (1e-9 <= test.alpha < 0.5 and 1e-9 <= test.beta < 0.5):
        raise InputError("--sprt needs error rates above 0 and below 0.5")
    return test


def _sprt_summary(test: Sprt, counts: Sequence[int]) -> SprtFigures:
    lower, upper = (round(bound, 3) for bound in test.bounds)
    return SprtFigures(
        elo0=test.elo0,
        elo1=test.elo1,
        alpha=test.alpha,
        beta=test.beta,
        llr=round(test.llr(counts), 3),
        lower=lower,
        upper=upper,
        decision=test.decision(counts),
    )


def describe_elo(estimate: float, low: float, high: float) -> str:
    ends = ("no bound" if abs(end) == UNBOUNDED_ELO else f"{round(end):+}" for end in (low, high))
    return f"{round(estimate):+} [{', '.join(ends)}]"


def _standing(tally: PairTally, test: Sprt | None) -> dict[str, Any]:
    row = {
        "bot": tally.names[0],
        "W-D-L": f"{tally.wins}-{tally.draws}-{tally.losses}",
        "Elo": describe_elo(*elo_interval(tally.pentanomial)),
        "faults": " : ".join(str(faults.total()) for faults in tally.faults),
    }
    if test:
        row["LLR"] = "{:.2f} [{:.2f}, {:.2f}]".format(test.llr(tally.pentanomial), *test.bounds)
    return row
