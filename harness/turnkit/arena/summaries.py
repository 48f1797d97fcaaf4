"""What `match`, `tournament` and `tune` return and print with `--json`. The docs explain the keys."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypedDict


class RunSummary(TypedDict):
    game: str
    seed: int
    games: int
    resumed: int
    judge_errors: int
    unscored: int
    warnings: list[str]
    caveat: str


class FirstFault(TypedDict):
    number: int
    seed: int
    detail: str


class BotFigures(TypedDict):
    bot: str
    mean_score: float
    max_ms: float
    faults: dict[str, int]
    first_faults: dict[str, FirstFault]


class PairFigures(TypedDict):
    games: int
    wins: int
    draws: int
    losses: int
    pentanomial: list[int]
    elo: float
    elo_low: float
    elo_high: float
    margin: float
    margin_error: float | None
    bots: list[BotFigures]


class SprtFigures(TypedDict):
    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    lower: float
    upper: float
    decision: Literal["H0", "H1"] | None


class MatchSummary(RunSummary, PairFigures):
    repeated_pairs: int
    sprt: SprtFigures | None


class KnockoutMatch(TypedDict):
    stage: str
    bots: list[str]
    scores: list[list[int]]
    advanced: str
    tie: bool


class TournamentSummary(RunSummary):
    format: str
    ranked_by: str
    standings: list[dict[str, Any]]
    """Each format adds columns of its own."""
    cross_table: dict[str, dict[str, list[int]]]
    bracket: list[KnockoutMatch]


class TrialFigures(TypedDict):
    number: int
    values: Mapping[str, float]
    merit: float


class Confirmation(TypedDict):
    improved: bool
    confirmation: PairFigures
    baseline: PairFigures | None


class TuneSummary(RunSummary, Confirmation):
    best: Mapping[str, float]
    objective: str
    finalists: list[TrialFigures]
    trials: list[TrialFigures]
