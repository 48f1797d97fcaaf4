"""Two bots on paired games: the same set-up twice, with the seats swapped."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator

from turnkit.arena.results import Result
from turnkit.arena.runner import Fixture
from turnkit.arena.stats import Z_95, elo_interval
from turnkit.arena.summaries import FirstFault, PairFigures
from turnkit.judge.programs import Bot

_PAIRS_REMEMBERED = 500


def paired_fixtures(
    first: Bot, second: Bot, games: int, seed_of: Callable[[int], int], sides: int = 2
) -> Iterator[Fixture]:
    """With more sides than two, the bots alternate, and each pair starts one seat further round."""
    for index in range(games):
        pair, swapped = divmod(index, 2)
        shift = pair if sides > 2 else 0
        bots = tuple((first, second)[((side + shift) % sides + swapped) % 2] for side in range(sides))
        yield Fixture(bots, seed_of(pair), variant=pair)


class PairTally:
    """The first bot's results. A game whose partner is missing counts as a game, but not towards Elo."""

    def __init__(self, first: str, second: str) -> None:
        self.names = (first, second)
        self.wins = self.draws = self.losses = 0
        self.pentanomial = [0] * 5
        self.faults: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
        self._first_faults: tuple[dict[str, FirstFault], dict[str, FirstFault]] = ({}, {})
        self._scores = [0.0, 0.0]
        self._max_ms = [0.0, 0.0]
        self._margin_sum = self._margin_squares = 0.0
        self._opener: tuple[Result, float, float] | None = None
        self._pairs_seen: set[tuple[str, str]] = set()

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def pairs(self) -> int:
        return sum(self.pentanomial)

    @property
    def share(self) -> float:
        """Of the points, with a draw worth half."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def margin(self) -> float:
        return self._margin_sum / self.pairs if self.pairs else 0.0

    def add(self, result: Result) -> None:
        """Games come in the order of the schedule, in which an odd number opens a pair."""
        teams = [[seat for seat in result.seats if seat.bot == name] for name in self.names]
        scores = [sum(seat.score for seat in team) / len(team) for team in teams]
        for index, team in enumerate(teams):
            self._scores[index] += scores[index]
            self._max_ms[index] = max(self._max_ms[index], *(seat.max_ms for seat in team))
            for verdict, detail in dict(item for seat in team for item in seat.faults().items()).items():
                self.faults[index][verdict] += 1
                example = FirstFault(number=result.number, seed=result.seed, detail=detail)
                self._first_faults[index].setdefault(verdict, example)
        points, margin = result.points(teams[0][0].side), scores[0] - scores[1]
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0
        if result.number % 2:
            self._opener = result, points, margin
        elif self._opener and self._opener[0].number == result.number - 1:
            opener, opener_points, opener_margin = self._opener
            self.pentanomial[round(2 * (points + opener_points))] += 1
            self._margin_sum += (margin + opener_margin) / 2
            self._margin_squares += ((margin + opener_margin) / 2) ** 2
            if self.pairs <= _PAIRS_REMEMBERED:
                self._pairs_seen.add((opener.moves_digest, result.moves_digest))

    def repeats(self) -> tuple[int, int]:
        """How many pairs repeated an earlier pair move for move, and out of how many."""
        compared = min(self.pairs, _PAIRS_REMEMBERED)
        return compared - len(self._pairs_seen), compared

    def summary(self) -> PairFigures:
        elo, pairs = elo_interval(self.pentanomial), self.pairs
        spread = self._margin_squares - pairs * self.margin**2
        margin_error = None  # pairs that all have one margin say nothing of how it varies
        if spread > 1e-9 * self._margin_squares:
            margin_error = round(_student_95(pairs - 1) * math.sqrt(spread / (pairs - 1) / pairs), 3)
        return {
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "pentanomial": list(self.pentanomial),
            "elo": round(elo.estimate, 1),
            "elo_low": round(elo.low, 1),
            "elo_high": round(elo.high, 1),
            "margin": round(self.margin, 3),
            "margin_error": margin_error,
            "bots": [
                {
                    "bot": name,
                    "mean_score": round(self._scores[index] / max(1, self.games), 3),
                    "max_ms": self._max_ms[index],
                    "faults": dict(sorted(self.faults[index].items())),
                    "first_faults": self._first_faults[index],
                }
                for index, name in enumerate(self.names)
            ],
        }


def _student_95(freedom: int) -> float:
    """Student's t for a 95% interval: from the table, then by Fisher's expansion, which is within 1%."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    z = Z_95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
