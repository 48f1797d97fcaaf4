"""The one match loop: a match in, a record out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from turnkit import games
from turnkit.errors import InputError, JudgeError
from turnkit.judge.game import Game
from turnkit.judge.match import Match
from turnkit.judge.programs import Wire, seed_text
from turnkit.judge.record import Exchange, Record, SeatResult, Turn
from turnkit.judge.referee import Referee
from turnkit.judge.system import core_count, describe_machine, require_supported_system
from turnkit.judge.verdicts import Fault, Verdict

if TYPE_CHECKING:
    from turnkit.judge.player import Player
    from turnkit.judge.table import Table

REMOTE = "remote"
"""The language of a bot that is only the far end of a wire."""

EXIT_GRACE_S = 0.3


def play_match(
    match: Match,
    *,
    cores: int | None = None,
    on_turn: Callable[[Referee], None] | None = None,
    wires: Sequence[Wire | None] | None = None,
    stop: Callable[[Turn], bool] | None = None,
    exit_grace_s: float = EXIT_GRACE_S,
) -> Record:
    """Play one game, with at most `cores` bots thinking at once.

    `stop` sees each turn and may end the game early. There is then no farewell: the bots' input just closes.
    Raises JudgeError when the harness itself fails.
    """
    game = games.load(match.game)
    limits = match.seat_limits()
    turns: list[Turn] = []
    with _failures_are_ours(), open_table(game, match, cores, wires) as table:
        referee = game.referee(match.setup)
        while not referee.over:
            number = referee.turn
            replies, exchanges = table.serve(referee.requests(limits), number)
            moves, faults, dismissed = referee.interpret(replies)
            for seat, fault in faults.items():
                exchanges[seat] = exchanges[seat]._replace(fault=fault)
            for seat in dismissed:
                table.players[seat].dismiss()
            referee.play(moves)
            facts = {name: referee.fact(name) for name in referee.RECORDED_FACTS}
            turns.append(Turn(number, moves, facts, exchanges))
            if on_turn is not None:
                on_turn(referee)
            if stop is not None and stop(turns[-1]):
                break
        table.say_farewell(referee.farewells() if referee.over else {}, exit_grace_s)
    seats = [_seat_result(match, seat, player, referee, turns) for seat, player in enumerate(table.players)]
    return Record(
        game=game.name,
        seed=match.seed,
        setup=match.setup,
        options=dict(match.options),
        limits=limits,
        machine=describe_machine(),
        turns=turns,
        turns_played=referee.turns_played,
        seats=seats,
        outcome=referee.outcome() if referee.over else "The game was stopped early.",
        finished=referee.over,
    )


@contextmanager
def open_table(
    game: Game, match: Match, cores: int | None = None, wires: Sequence[Wire | None] | None = None
) -> Iterator[Table]:
    """Start the match's bots. Afterwards none of their processes or files is left."""
    require_supported_system()
    from turnkit.judge.player import Player
    from turnkit.judge.runner import Runner
    from turnkit.judge.system.workspace import Workspace
    from turnkit.judge.table import Table

    seat_count = len(match.bots)
    at_once = min(seat_count, cores or core_count()) if game.simultaneous else 1
    take_turns = game.simultaneous and at_once < seat_count
    players: list[Player] = []
    own_wires = game.wires(seat_count, match.options if wires is None else {})
    with own_wires as opened, Workspace() as workspace, Table(players, at_once) as table:
        wires = wires or opened
        for seat, bot in enumerate(match.bots):
            program, runner, wire = bot.program, None, wires[seat] if wires else None
            if program.language != REMOTE and program.fault is None:
                launch = game.launch(program, match.options)
                runner = Runner(workspace, program, launch, wire, match.limits.memory_kb)
            players.append(Player(bot, runner, wire, seed_text(match.seed, seat), game.listens_after_reply))
        for player in players:
            player.start(freezes=game.freezes or take_turns, frozen=take_turns)
        yield table


@contextmanager
def _failures_are_ours() -> Iterator[None]:
    try:
        yield
    except (InputError, JudgeError):
        raise
    except Exception as error:
        raise JudgeError(f"{type(error).__name__}: {error}") from error


def _seat_result(match: Match, seat: int, player: Player, referee: Referee, turns: list[Turn]) -> SeatResult:
    bot, runner = match.bots[seat], player.runner
    peak_kb = runner.peak_kb if runner else 0
    exchanges = [(turn.number, turn.exchanges[seat]) for turn in turns if seat in turn.exchanges]
    faults = [(number, exchange.fault) for number, exchange in exchanges if exchange.fault]
    fault_turn, fault = faults[0] if faults else (None, bot.program.fault)
    if fault is None and runner and peak_kb > runner.memory_kb:
        fault = Fault(Verdict.MEMORY, f"used {peak_kb} KB after its last reply")
    return SeatResult(
        bot=bot.name,
        score=referee.scores()[seat],
        place=referee.places()[seat],
        verdict=fault.verdict if fault else Verdict.OK,
        detail=fault.detail if fault else "",
        fault_turn=fault_turn,
        late_turns=sum(fault.verdict is Verdict.TIMEOUT for _, fault in faults),
        max_ms=round(max((exchange.ms for _, exchange in exchanges if _is_timed(exchange)), default=0), 3),
        total_ms=round(sum(min(exchange.ms, exchange.limit_ms) for _, exchange in exchanges), 3),
        cpu_ms=round(sum(exchange.cpu_ms for _, exchange in exchanges), 3),
        peak_kb=peak_kb,
        idle_kb=runner.launch.idle_kb if runner else 0,
        exit_status=player.exit_status,
        last_output=runner.take_output(last_words=True) if runner else "",
    )


def _is_timed(exchange: Exchange) -> bool:
    return not exchange.startup or exchange.ms > exchange.limit_ms
