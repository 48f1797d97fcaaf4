"""A judge in one folder: players take 1 to 3 pebbles in turn, and whoever takes the last one wins."""

import random
from collections.abc import Mapping, Sequence

from turnkit.judge.game import ASSUMED_MEMORY_KB, Fact, Game, Option, Options, whole_number
from turnkit.judge.referee import (
    Limits,
    Moves,
    Referee,
    Reply,
    Request,
    RuleError,
    Ruling,
    Setup,
    line_framing,
)
from turnkit.judge.verdicts import Fault, Verdict

FORFEIT = "forfeit"


class PebblesReferee(Referee):
    RECORDED_FACTS = ("pile",)
    seat_count = 2

    def __init__(self, setup: Setup) -> None:
        self.pile: int = setup["pile"]
        self.turn = 0
        self.winner: int | None = None

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def turns_played(self) -> int:
        return self.turn

    def requests(self, limits: Sequence[Limits]) -> list[Request]:
        seat, first = self.turn % 2, self.turn < 2
        limit_ms = limits[seat].startup_ms if first else limits[seat].turn_ms
        return [Request(seat, b"%d\n" % self.pile, limit_ms, line_framing, startup=first)]

    def interpret(self, replies: Mapping[int, Reply]) -> Ruling:
        ((seat, reply),) = replies.items()
        word = reply.data.decode(errors="replace").strip()
        if reply.fault:
            return Ruling({seat: FORFEIT})
        if word in self._takes():
            return Ruling({seat: word})
        verdict = Verdict.ILLEGAL if word.isdigit() else Verdict.PROTOCOL
        return Ruling({seat: FORFEIT}, {seat: Fault(verdict, f"cannot take {word!r} from {self.pile}")})

    def play(self, moves: Moves) -> None:
        seat = self.turn % 2
        if list(moves) != [seat] or moves[seat] not in (FORFEIT, *self._takes()):
            raise RuleError(f"seat {seat} must take 1 to 3 of {self.pile} pebbles, not {moves}")
        self.turn += 1
        if moves[seat] == FORFEIT:
            self.winner = 1 - seat
        else:
            self.pile -= int(moves[seat])
            self.winner = None if self.pile else seat

    def _takes(self) -> list[str]:
        return [str(count) for count in (1, 2, 3) if count <= self.pile]

    def fact(self, name: str) -> object:
        return {"pile": self.pile}[name]

    def scores(self) -> list[int]:
        return [int(self.winner == seat) for seat in (0, 1)]

    def outcome(self) -> str:
        return f"Player {self.scores().index(1) + 1} wins."

    def draw(self) -> str:
        return f"{self.pile} pebbles left"


class Pebbles(Game):
    name = "pebbles"
    title = "Take the last pebble"
    seat_counts = range(2, 3)
    limits = Limits(turn_ms=5000, startup_ms=5000, memory_kb=ASSUMED_MEMORY_KB)
    facts = (Fact("time", "5 s a turn", assumed=True),)
    bots = {
        "submission": f"{__name__}.greedy_bot",
        "random": f"{__name__}.random_bot",
        "greedy": f"{__name__}.greedy_bot",
    }
    options = (Option("pile", "How many pebbles.", "N", whole_number("--pile", 1, 100_000)),)
    freezes = True

    def setup(self, seed: int, seat_count: int, options: Options) -> Setup:
        return {"pile": options.get("pile") or random.Random(seed).randint(20, 40)}

    def referee(self, setup: Setup) -> Referee:
        return PebblesReferee(setup)


GAME = Pebbles()
