"""Adds up a run's games into the data of its report, in one pass and in bounded memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from turnkit.arena.pairs import PairTally
from turnkit.arena.results import TIME_BINS, Result
from turnkit.arena.run_log import Run
from turnkit.arena.standings import Standings
from turnkit.arena.stats import UNBOUNDED_ELO, elo_interval
from turnkit.errors import InputError
from turnkit.judge import registry
from turnkit.judge.interface import Judge

_MOST_SAMPLES = 200
_LEAST_SAMPLES = 4
_RATED_PAIRINGS = 50_000  # one sample refits every pairing, so a large field gets fewer samples


class History:
    """Evenly spaced samples of a run of unknown length: when there are too many, every other one goes."""

    def __init__(self, measure: Callable[[], Any], stride: int, most: int) -> None:
        self._measure, self._stride, self._most = measure, stride, most
        self._samples: list[tuple[int, Any]] = []
        self.games = 0

    def count_game(self) -> None:
        self.games += 1
        if self.games % self._stride == 0:
            self._samples.append((self.games, self._measure()))
            if len(self._samples) > self._most:
                self._samples, self._stride = self._samples[1::2], 2 * self._stride

    def samples(self) -> list[tuple[int, Any]]:
        """Each is the games so far and the measure. The last is the whole run."""
        return self._samples + ([(self.games, self._measure())] if self.games % self._stride else [])


class Losses:
    """One bot's first lost games. Those in which it had a fault go before the rest."""

    def __init__(self, game: Judge, bot: str, most: int) -> None:
        self._game, self._bot, self._most = game, bot, most
        self._count = 0
        self._with_fault: list[dict[str, Any]] = []
        self._without: list[dict[str, Any]] = []

    def add(self, result: Result) -> None:
        own = [seat for seat in result.seats if seat.bot == self._bot]
        if not own or result.points(own[0].side) > 0:
            return
        self._count += 1
        fault = next((seat for seat in own if seat.verdict != "ok"), None)
        kept = self._with_fault if fault else self._without
        if len(kept) < self._most:
            opponents = dict.fromkeys(seat.bot for seat in result.seats if seat.side != own[0].side)
            named = zip(self._game.seat_names(len(result.seats)), result.seats, strict=True)
            kept.append(
                {
                    "stage": result.stage,
                    "number": result.number,
                    "seed": str(result.seed),
                    "seats": [name for name, seat in named if seat.bot == self._bot],
                    "opponents": list(opponents),
                    "outcome": result.outcome,
                    "verdict": fault and fault.verdict,
                    "detail": fault and fault.detail,
                    "record": result.record,
                }
            )

    def data(self) -> dict[str, Any]:
        listed = (self._with_fault + self._without)[: self._most]
        return {"bot": self._bot, "count": self._count, "listed": listed}


def report_data(run: Run, bot: str | None, most_losses: int) -> dict[str, Any]:
    header, summary = run.header, run.summary or {}
    game, names = registry.named(header["game"], header), [each["name"] for each in header["bots"]]
    if header["kind"] not in ("match", "tournament"):
        raise InputError(f"a report needs a match or a tournament, not a {header['kind']} run", run.folder)
    if bot is not None and bot not in names:
        raise InputError(f"this run has no bot {bot!r}. Its bots are: {', '.join(names)}", run.folder)
    tally: PairTally | Standings
    if header["kind"] == "match":
        tally = pairs = PairTally(*names)
        history = History(lambda: elo_interval(pairs.pentanomial), 2, _MOST_SAMPLES)
    else:
        tally = standings = Standings(names, game.seat_counts[-1] > 2)
        most = min(max(_RATED_PAIRINGS // len(names) ** 2, _LEAST_SAMPLES), _MOST_SAMPLES)
        history = History(standings.ratings, 1, most)
    losses = Losses(game, names[0] if bot is None else bot, most_losses)
    times: dict[str, dict[str, Any]] = {name: {"bins": [0] * (TIME_BINS + 1), "maxMs": 0} for name in names}
    for result in run.results():
        if stranger := next((seat for seat in result.seats if seat.bot not in times), None):
            message = f"game {result.number} names {stranger.bot!r}, which is not one of the run's bots"
            raise InputError(message, run.log_path)
        tally.add(result)
        history.count_game()
        losses.add(result)
        for seat in result.seats:
            timing = times[seat.bot]
            timing.update(maxMs=max(timing["maxMs"], seat.max_ms), limitMs=seat.limit_ms)
            for time_bin, turns in seat.turn_times:
                timing["bins"][time_bin] += turns
    return {
        "title": game.title,
        "kind": header["kind"],
        "format": header["settings"].get("format"),
        "seed": str(header["seed"]),
        "machine": header.get("machine"),
        "bots": names,
        "games": history.games,
        "finished": run.summary is not None,
        "warnings": [*summary.get("warnings", ()), *filter(None, [summary.get("caveat")])],
        "judgeErrors": run.judge_errors,
        "unboundedElo": UNBOUNDED_ELO,
        "history": history.samples(),
        "times": [{"bot": name, **timing} for name, timing in times.items() if "limitMs" in timing],
        "losses": losses.data(),
        **(_match(tally, summary) if isinstance(tally, PairTally) else _tournament(tally, summary)),
    }


def _match(tally: PairTally, summary: dict[str, Any]) -> dict[str, Any]:
    figures = tally.summary()
    records = [tally.wins, tally.draws, tally.losses], [tally.losses, tally.draws, tally.wins]
    standings = [
        {"bot": each["bot"], **dict(zip(("wins", "draws", "losses"), record, strict=True))}
        | {"mean_score": each["mean_score"], "faults": each["faults"]}
        for each, record in zip(figures["bots"], records, strict=True)
    ]
    cross = [[None, records[0]], [records[1], None]]
    return {
        "match": {**figures, "sprt": summary.get("sprt")},
        "standings": standings,
        "cross": {"columns": tally.names, "rows": cross},
    }


def _tournament(standings: Standings, summary: dict[str, Any]) -> dict[str, Any]:
    rows = summary.get("standings") or _by_rating(standings)
    ranked = [row["bot"] for row in rows]
    columns = list(dict.fromkeys([*ranked, *standings.totals]))
    cross = [[standings.cross[name].get(other) for other in columns] for name in ranked]
    return {
        "rankedBy": summary.get("ranked_by", "rating so far"),
        "bracket": summary.get("bracket") or [],
        "standings": rows,
        "cross": {"columns": columns, "rows": cross},
    }


def _by_rating(standings: Standings) -> list[dict[str, Any]]:
    """Only a finished tournament has its format's own ranking."""
    ratings = standings.ratings()
    rows = [
        {"bot": name, "games": each.games, "wins": each.wins, "draws": each.draws, "losses": each.losses}
        | {**ratings[name], "faults": each.faults}
        for name, each in standings.totals.items()
    ]
    return sorted(rows, key=lambda row: row["elo" if "elo" in row else "skill"], reverse=True)
