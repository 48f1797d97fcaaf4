"""One seat's side of an exchange: delivers a request, collects the reply, and keeps the clock."""

from __future__ import annotations

import time
from time import perf_counter

from turnkit.judge.channel import CLOSED, Channel
from turnkit.judge.programs import Bot, Wire
from turnkit.judge.record import Exchange
from turnkit.judge.referee import Framing, Reply, Request, line_framing
from turnkit.judge.runner import Runner
from turnkit.judge.system.process import Process
from turnkit.judge.verdicts import Fault, Verdict

REPLY_LIMIT_BYTES = 1024 * 1024
_STORED_REPLY_BYTES = 500
_LOOK_EVERY_S = 0.01
_SLOWED_SLICE_S = 0.001
# Reading /proc costs more than a whole instant turn. Touching memory takes time, and the kernel keeps the
# peak, so looking after every 2 ms of thinking misses nothing.
_MEMORY_LOOK_EVERY_MS = 2.0
_new = tuple.__new__
_OUTPUT_ENDED = Fault(Verdict.CRASH, "the connection was closed")


class Player:
    """Call `ask`, then `receive` and `look` for as long as they say that it is still thinking, then `settle`.

    With no runner the bot is a remote client, or has a fault from before the game.
    """

    def __init__(
        self, bot: Bot, runner: Runner | None, wire: Wire | None, seed_text: str, listens_on: bool = False
    ) -> None:
        self.runner = runner
        self.channel = Channel(wire.to_bot, wire.from_bot) if wire else Channel()
        self.look_at_s = 0.0
        self.silent_log = CLOSED
        """The descriptor of the bot's log, until the table sees that there is something in it."""
        self.exit_status: int | None = None
        self._wired, self._seed_text, self._slowdown = wire is not None, seed_text, bot.slowdown
        self._each_turn = runner is not None and runner.launch.each_turn
        self._grace_ms = runner.launch.grace_ms if runner else 0
        self._startup_grace_ms = runner.launch.startup_grace_ms if runner else 0
        self._listens_on = listens_on
        self._process: Process | None = None
        self._waiting = self._freezes = self._retired = self._seen_dead = False
        self._gone = self._fault = bot.program.fault
        self._framing: Framing = line_framing
        self._reply_bytes = 0
        self._asked_s = self._deadline_s = self._switched_s = self._ran_s = 0.0
        self._limit_ms = self._elapsed_ms = self._carried_ms = self._cpu_seen_ms = self._unlooked_ms = 0.0

    def start(self, freezes: bool, frozen: bool) -> None:
        """Start a program that lasts the whole game."""
        self._freezes = freezes or self._slowdown > 1
        if self.runner and not self._each_turn:
            self._spawn(None)
            if self._process and (frozen or self._slowdown > 1):
                self._process.freeze()

    def ask(self, request: Request, turn: int) -> bool:
        _, message, limit_ms, framing, _ = request
        assert framing is not None
        self._framing, self._reply_bytes = framing, 0
        self._carried_ms = 0.0 if message else self._carried_ms + self._elapsed_ms
        self._elapsed_ms = self._ran_s = 0.0
        self._asked_s = self._switched_s = asked_s = perf_counter()
        self._limit_ms = limit_ms + self._grace_ms + self._startup_grace_ms
        self._deadline_s = asked_s + self._limit_ms / 1000
        if self._each_turn and not self._gone:
            self._spawn(turn)
        self._fault = self._gone
        if self._gone:
            return False
        self._waiting = True
        first_look_s = asked_s + _LOOK_EVERY_S if self._slowdown == 1 else asked_s
        self.look_at_s = first_look_s if first_look_s < self._deadline_s else self._deadline_s
        channel, process = self.channel, self._process
        channel.send(message if isinstance(message, bytes) else message(time.time() + limit_ms / 1000))
        if process is not None:
            self.silent_log = process.log
            if process.frozen:
                process.thaw()
        if channel.unread or channel.ended:
            self.silent_log = CLOSED
            self._examine(asked_s)
        return self._waiting

    def tell(self, request: Request) -> None:
        """Send to a seat that is out of the game. It may go on reading, on CPU time that nobody wants."""
        if self._process and not self._retired:
            self._retired = True
            self._process.yield_to_others()
            self._process.thaw()
        message, deadline_s = request.message, time.time() + request.limit_ms / 1000
        self.channel.send(message if isinstance(message, bytes) else message(deadline_s))
        if self.runner:
            self.runner.drain_log()

    def receive(self, now_s: float) -> bool:
        """Read the bot's output, which was seen to be ready at `now_s`."""
        self.channel.receive(not self._reply_bytes)
        self._examine(now_s)
        return self._waiting

    def look(self, now_s: float) -> bool:
        """Call at `look_at_s`: every few milliseconds while the bot thinks, and at its deadline."""
        fault, pause_s = None, _LOOK_EVERY_S
        if self.runner and self._process:
            if self._slowdown > 1:
                pause_s = self._switch_slowed(self._process, now_s)
            self.runner.drain_log()
            # A wire does not close with its process. Waiting one more look lets a last answer through.
            fault = _OUTPUT_ENDED if self._seen_dead else self.runner.memory_fault()
            self._seen_dead = self._wired and self._process.exit_status() is not None
        if fault:
            self._stop_waiting(now_s, fault)
        elif now_s >= self._deadline_s:
            self._time_out(now_s)
        self.look_at_s = min(self._deadline_s, now_s + pause_s)
        return self._waiting

    def settle(self, request: Request) -> tuple[Reply, Exchange]:
        """The slow part of an exchange, left until no other bot's clock is running."""
        fault, runner, process, channel = self._fault, self.runner, self._process, self.channel
        data, output, surplus, cpu_ms, peak_kb = b"", "", False, 0.0, 0
        if runner is not None and process is not None:
            self._unlooked_ms += self._elapsed_ms
            if fault is not None or self._each_turn:
                fault = self._account_for(fault, runner)
            elif self._unlooked_ms >= _MEMORY_LOOK_EVERY_MS:
                self._unlooked_ms, fault = 0.0, runner.memory_fault()
            cpu_total_ms = process.cpu_ms()
            cpu_ms, self._cpu_seen_ms = cpu_total_ms - self._cpu_seen_ms, cpu_total_ms
            peak_kb = runner.process_peak_kb
            if self.silent_log == CLOSED:
                runner.drain_log()
            if runner.printed.pending:
                output = runner.take_output(last_words=fault is not None)
        if fault is None:
            unread = channel.unread
            data = bytes(unread[: self._reply_bytes])
            del unread[: self._reply_bytes]
            if self._listens_on and not unread:  # it may have written more while others were thinking
                channel.receive(keep=True)
            surplus = bool(unread) and self._framing(unread, channel.ended) > 0
        elif fault.verdict is not Verdict.TIMEOUT:
            self.dismiss(fault)
        ms, reply = self._carried_ms + self._elapsed_ms, data[:_STORED_REPLY_BYTES].decode("utf-8", "replace")
        startup, self._startup_grace_ms = request.startup or self._startup_grace_ms > 0, 0
        # tuple.__new__ skips the named tuples' constructors, which would be a tenth of an instant turn.
        exchange = _new(Exchange, (ms, cpu_ms, peak_kb, self._limit_ms, startup, reply, output, fault))
        return _new(Reply, (data, fault, surplus, channel.ended, ms)), exchange

    def say_farewell(self, message: bytes) -> None:
        self.channel.send(message)
        if self.runner and self._process:
            self.runner.memory_fault()  # the last chance to read the peak
            self._process.thaw()

    def has_left(self) -> bool:
        """After the farewell: close the bot's input once it has been sent everything, and see if it exits."""
        self.channel.send()
        if self.runner is None or self._process is None:
            return not self.channel.backlog
        if not self.channel.backlog and not self._wired:
            self._close_input()
        self.runner.drain_log()
        self.exit_status = self._process.exit_status()
        return self.exit_status is not None

    def dismiss(self, fault: Fault | None = None) -> None:
        """End the program for good."""
        self._gone = self._gone or fault or Fault(Verdict.CRASH, "the judge had ended the program")
        if self.runner:
            self._end_process(self.runner)

    def _spawn(self, turn: int | None) -> None:
        assert self.runner is not None
        try:
            self._process = process = self.runner.spawn(self._seed_text, turn)
        except OSError as error:
            if error.filename is None:  # the machine is out of something, which is not the bot's doing
                raise
            self._gone = Fault(Verdict.CRASH, f"cannot run {error.filename}: {error.strerror}")
            return
        self._cpu_seen_ms = 0.0
        if not self._wired:
            self.channel = Channel(process.to_bot, process.from_bot)

    def _end_process(self, runner: Runner) -> Fault | None:
        self.channel.stop_sending()
        self._process, self.silent_log = None, CLOSED
        return runner.end()

    def _close_input(self) -> None:
        assert self._process is not None
        self.channel.stop_sending()
        self._process.close_input()

    def _account_for(self, fault: Fault | None, runner: Runner) -> Fault | None:
        """Find out how a process ended, and end one that is finished with. Memory outranks other faults."""
        if fault is None or fault is _OUTPUT_ENDED:
            fault = runner.exit_fault(may_succeed=fault is None)
        fault = runner.memory_fault() or fault
        if self._each_turn or (fault is not None and fault.verdict is not Verdict.TIMEOUT):
            fault = self._end_process(runner) or fault
        return fault

    def _examine(self, now_s: float) -> None:
        if now_s > self._deadline_s:
            self._time_out(now_s)
            return
        channel = self.channel
        if not self._reply_bytes:
            self._reply_bytes = self._framing(channel.unread, channel.ended)
            if self._reply_bytes and self._each_turn and self.runner:
                self.runner.memory_fault()  # the last chance to read the peak
                self._close_input()
        if self._reply_bytes:
            if channel.ended or not self._each_turn:
                self._stop_waiting(now_s, None)
        elif channel.ended:
            self._stop_waiting(now_s, _OUTPUT_ENDED)
        elif len(channel.unread) > REPLY_LIMIT_BYTES:
            detail = f"wrote over {REPLY_LIMIT_BYTES // 1024} KB without completing a reply"
            self._stop_waiting(now_s, Fault(Verdict.PROTOCOL, detail))

    def _time_out(self, now_s: float) -> None:
        missing = "did not exit" if self._reply_bytes else "no complete reply"
        self._stop_waiting(now_s, Fault(Verdict.TIMEOUT, f"{missing} within {self._limit_ms:g} ms"))

    def _stop_waiting(self, now_s: float, fault: Fault | None) -> None:
        self._waiting, self._fault = False, fault
        self._elapsed_ms = (now_s - self._asked_s) * 1000
        if self._freezes and self._process is not None:
            if self.channel.ended:
                self._process.thaw()  # it is on its way out, and we want its exit status
            else:
                self._process.freeze()

    def _switch_slowed(self, process: Process, now_s: float) -> float:
        """Imitate a slower machine: the bot stands still whenever it has run for more than its share."""
        if not process.frozen:
            self._ran_s += now_s - self._switched_s
        self._switched_s = now_s
        owed_s = self._ran_s * self._slowdown - (now_s - self._asked_s)
        if owed_s > 0:
            process.freeze()
            return owed_s
        process.thaw()
        return _SLOWED_SLICE_S
