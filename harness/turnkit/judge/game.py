"""What a judge declares about itself. Shared code asks this, and never branches on a game's name."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from turnkit.errors import InputError
from turnkit.judge.programs import Launch, Program, Wire, default_launch
from turnkit.judge.referee import Limits, Referee, Setup
from turnkit.profile import Profile

if TYPE_CHECKING:
    from turnkit.judge.logs import Log, LogFile
    from turnkit.judge.record import Record

Options = Mapping[str, Any]
"""The options that were given, parsed. An option that was not given is absent."""

ASSUMED_MEMORY_KB = 1024 * 1024
"""Used where a judge states no limit."""


class Option(NamedTuple):
    """A setting of one game: `--NAME` on the command line, a keyword argument in Python."""

    name: str
    help: str
    metavar: str | None = None
    """None makes it a flag."""
    parse: Callable[[str], Any] = bool
    """From what was typed to JSON data that can travel (a file's content, not its path).
    Raises InputError."""


class Fact(NamedTuple):
    """A line of `turnkit games`."""

    subject: str
    value: str
    assumed: bool = False


class HardSetup(NamedTuple):
    name: str
    setup: Setup


class ReplyRule(NamedTuple):
    """A rule of the contest that its referee program does not enforce. `turnkit check` does."""

    name: str
    breach: Callable[[str], str | None]
    """What is wrong with this reply, or None."""
    remedy: str


class Game(ABC):
    """A folder under `turnkit/games` with a `GAME` object is a judge.

    Every command imports every declaration, so methods import the rest of the folder when called.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    seat_counts: ClassVar[range]
    limits: ClassVar[Limits]
    facts: ClassVar[tuple[Fact, ...]]
    bots: ClassVar[Mapping[str, str]]
    """Shipped bots: the module that is the entry of each. Has `submission`, `random` and `greedy`."""
    profile: ClassVar[Profile] = Profile()
    options: ClassVar[tuple[Option, ...]] = ()
    simultaneous: ClassVar[bool] = False
    """The seats asked in one turn think at the same time, as far as there are cores for them."""
    listens_after_reply: ClassVar[bool] = False
    """What a bot writes after its reply, while others still think, shows in `Reply.surplus` and `ended`."""
    freezes: ClassVar[bool] = False
    """Programs are stopped between their turns."""
    schemes: ClassVar[tuple[str, ...]] = ()
    """Prefixes, besides `cmd`, of the bots that `outside_program` seats."""
    reply_rules: ClassVar[tuple[ReplyRule, ...]] = ()
    log_formats: ClassVar[tuple[str, ...]] = ()
    """What `read_log` reads, in words."""
    writes_log: ClassVar[bool] = False

    @abstractmethod
    def setup(self, seed: int, seat_count: int, options: Options) -> Setup:
        """The same arguments give the same set-up."""

    @abstractmethod
    def referee(self, setup: Setup) -> Referee:
        """A referee before the first turn. Raises RuleError for a set-up that the rules do not allow."""

    def hard_setups(self, seed: int, options: Options) -> list[HardSetup]:
        """The set-ups that strain a bot most, hardest first."""
        return []

    def unchecked(self, options: Options) -> list[str]:
        """What the contest asks of a bot that a check with these options does not try."""
        return []

    def sides(self, seat_count: int) -> list[int]:
        """Each seat's team. One bot given for each team fills all of its seats."""
        return list(range(seat_count))

    def seat_names(self, seat_count: int) -> list[str]:
        """One word for each seat, such as `red`."""
        return [f"player{seat + 1}" for seat in range(seat_count)]

    def read_log(self, file: LogFile) -> Log | None:
        """The log, or None if the file is in none of this judge's formats."""
        return None

    def write_log(self, record: Record, file_name: str = "") -> str:
        """The game in the judge's own log format, if `writes_log`. The name may choose between two."""
        raise NotImplementedError

    def compile(self, source: Path) -> Program:
        """Build a C, C++ or Java entry."""
        from turnkit.judge.compilers import compile_program

        return compile_program(source)

    def outside_program(self, scheme: str, command: str) -> Program:
        """The program for a bot given as `SCHEME:COMMAND`, for each of `schemes`."""
        raise NotImplementedError(scheme)

    def launch(self, program: Program, options: Options) -> Launch:
        """How to start a program on this machine."""
        return default_launch(program)

    def wires(self, seat_count: int, options: Options) -> AbstractContextManager[Sequence[Wire] | None]:
        """Each seat's connection, for a transport other than standard input and output."""
        return nullcontext()

    def part(self, name: str) -> ModuleType | None:
        """An optional module of this game's folder."""
        qualified = f"{type(self).__module__}.{name}"
        try:
            return importlib.import_module(qualified)
        except ModuleNotFoundError as error:
            if error.name != qualified:
                raise
            return None

    def parse_options(self, typed: Mapping[str, object]) -> dict[str, Any]:
        """Parse options as typed. None and False mean that an option was not given."""
        known = {option.name: option for option in self.options}
        parsed = {}
        for name, value in typed.items():
            if value is None or value is False:
                continue
            if name not in known:
                raise InputError(f"--{name.replace('_', '-')} does not apply to {self.name}")
            parsed[name] = known[name].parse(str(value))
        return parsed


def whole_number(flag: str, lowest: int, highest: int) -> Callable[[str], int]:
    """An `Option.parse` for a whole number in a range."""

    def parse(text: str) -> int:
        digits = text.strip()
        if not (digits.isdecimal() and len(digits) < 20 and lowest <= int(digits) <= highest):
            raise InputError(f"{flag} takes a whole number from {lowest} to {highest}, not {text!r}")
        return int(digits)

    return parse
