"""One seat's running bot: delivers a request, collects the reply, and keeps its limits."""

from __future__ import annotations

import os
import time
import zlib
from collections.abc import Mapping
from time import perf_counter

from turnkit.judge.printed import Printed
from turnkit.judge.programs import PYTHON_FILE, Launch, Program, Wire
from turnkit.judge.record import Exchange
from turnkit.judge.referee import Framing, Reply, Request, line_framing
from turnkit.judge.system.process import Process, describe_exit
from turnkit.judge.system.workspace import Workspace
from turnkit.judge.verdicts import Fault, Verdict

REPLY_LIMIT_BYTES = 1024 * 1024
BACKLOG_LIMIT_BYTES = 2 * 1024 * 1024
_STORED_REPLY_BYTES = 500
_READ_BYTES = 64 * 1024
_LOG_READ_BYTES = 256 * 1024
# Reading /proc costs more than a whole instant turn. Touching memory takes time, and the kernel keeps the
# peak, so looking after every 2 ms of thinking misses nothing.
_MEMORY_LOOK_EVERY_MS = 2.0
_EXIT_STATUS_WAIT_S = 0.5


def bot_environment(program: Program, wire: Wire | None) -> dict[str, str]:
    """A program that brings its files gets a bare environment, as on a judge. A command gets the user's."""
    if program.files:
        kept = {name: os.environ[name] for name in ("PATH", "HOME", "LD_LIBRARY_PATH") if name in os.environ}
        environment = {**kept, "LANG": "C.UTF-8"}
    else:
        # PYTHONUNBUFFERED would hide a missing flush; the others would send a client to another server.
        hidden = ("PYTHONUNBUFFERED", "URL", "KEY", "TIME_URL")
        environment = {name: value for name, value in os.environ.items() if name not in hidden}
    return {**environment, **(wire.environment if wire else {})}


class Player:
    """Call `ask`, then `receive` and `look` until `waiting` is false, then `settle`.

    With a wire and no launch, the bot is a remote client, and only its time is kept.
    """

    def __init__(
        self,
        workspace: Workspace,
        program: Program,
        launch: Launch | None,
        wire: Wire | None,
        memory_kb: int,
        seed_text: str,
    ) -> None:
        self.freezes = False
        self.waiting = False
        self.deadline_s = 0.0
        self.peak_kb = 0
        self.idle_kb = launch.idle_kb if launch else 0
        self.exit_status: int | None = None
        self.to_bot, self.from_bot = (wire.to_bot, wire.from_bot) if wire else (-1, -1)
        self.backlog = bytearray()
        self._workspace, self._program, self._launch, self._wire = workspace, program, launch, wire
        self._memory_kb, self._seed_text = memory_kb, seed_text
        self._each_turn = launch is not None and launch.each_turn
        self._folder = workspace.install(program.files) if program.files else None
        self._environment: Mapping[str, str] = bot_environment(program, wire)
        self._process: Process | None = None
        self._printed = Printed()
        self._unread = bytearray()
        self._output_ended = self._frozen = self._retired = False
        self._gone = self._fault = program.fault
        self._framing: Framing = line_framing
        self._reply_bytes = self._turn_peak_kb = 0
        self._asked_s = self._elapsed_ms = self._carried_ms = self._cpu_seen_ms = self._unlooked_ms = 0.0

    def start(self, freezes: bool, frozen: bool) -> None:
        """Start a program that lasts the whole game."""
        self.freezes = freezes
        if self._launch and not self._each_turn and not self._gone:
            self._spawn(self._seed_text)
            if frozen:
                self._freeze()

    def ask(self, request: Request, turn: int) -> None:
        _, message, limit_ms, framing, _ = request
        assert framing is not None
        self._framing, self._reply_bytes, self._fault = framing, 0, self._gone
        self._carried_ms = 0.0 if message else self._carried_ms + self._elapsed_ms
        self._elapsed_ms = 0.0
        self._asked_s = asked_s = perf_counter()
        self.deadline_s = asked_s + limit_ms / 1000
        if self._each_turn and not self._gone:
            self._spawn(f"{self._seed_text}:{turn}")
        if self._gone:
            return
        self.waiting = True
        self.send(message if isinstance(message, bytes) else message(time.time() + limit_ms / 1000))
        if self._frozen:
            self._thaw()
        if self._unread or self._output_ended:
            self._examine(asked_s)

    def tell(self, request: Request) -> None:
        """Send to a seat that is out of the game. It may go on reading, on CPU time that nobody wants."""
        if self._process and not self._retired:
            self._retired, self.freezes = True, False
            self._process.yield_to_others()
            self._thaw()
        message = request.message
        self.send(message if isinstance(message, bytes) else message(time.time() + request.limit_ms / 1000))
        self._drain_log()

    def send(self, message: bytes = b"") -> None:
        """Write what the pipe takes now, and keep the rest. Past the backlog's limit, messages are lost."""
        if self._gone or self.to_bot < 0:
            return
        backlog = self.backlog
        try:
            if backlog:
                if len(backlog) < BACKLOG_LIMIT_BYTES:
                    backlog += message
                message = b""
                del backlog[: os.write(self.to_bot, backlog)]
            elif message:
                written = os.write(self.to_bot, message)
                if written < len(message):
                    backlog += message[written:]
        except BlockingIOError:
            backlog += message
        except ConnectionError:  # it closed its input, but may still answer
            backlog.clear()

    def receive(self, now_s: float) -> None:
        """Read the bot's output, which was seen to be ready at `now_s`."""
        try:
            chunk = os.read(self.from_bot, _READ_BYTES)
        except BlockingIOError:
            return
        except ConnectionError:
            chunk = b""
        if not chunk:
            self._output_ended = True
        elif not self._reply_bytes:
            self._unread += chunk
        self._examine(now_s)

    def look(self, now_s: float) -> None:
        """Called every few milliseconds while the bot thinks, and at its deadline."""
        self._drain_log()
        if self._over_memory():
            self._stop_waiting(now_s, self._memory_fault())
        elif now_s >= self.deadline_s:
            self._time_out(now_s)

    def settle(self, request: Request) -> tuple[Reply, Exchange]:
        """The slow part of an exchange, left until no other bot's clock is running."""
        fault, process, data, cpu_ms = self._fault, self._process, b"", 0.0
        if process is not None:
            self._unlooked_ms += self._elapsed_ms
            ended = fault is not None and fault.verdict is Verdict.CRASH
            if ended or (self._each_turn and fault is None and self._wait_for_exit(process) != 0):
                fault = self._exit_fault(process)
            if self._each_turn or (fault is not None and fault.verdict is not Verdict.TIMEOUT):
                self._over_memory()
                process.kill()
                self._unlooked_ms = _MEMORY_LOOK_EVERY_MS
            if self._unlooked_ms >= _MEMORY_LOOK_EVERY_MS and self._over_memory():
                fault = self._memory_fault()
            cpu_total_ms = process.cpu_ms()
            cpu_ms, self._cpu_seen_ms = cpu_total_ms - self._cpu_seen_ms, cpu_total_ms
            self._drain_log()
        output = self._take_output(fault is not None) if self._printed.pending else ""
        surplus = False
        if fault is None:
            unread = self._unread
            data = bytes(unread[: self._reply_bytes])
            del unread[: self._reply_bytes]
            surplus = bool(unread) and self._framing(unread, self._output_ended) > 0
        elif fault.verdict is not Verdict.TIMEOUT and not self._gone:
            if fault.verdict is Verdict.CRASH and output.strip():
                fault = Fault(Verdict.CRASH, f"{fault.detail}: {_last_words(output)}")
            self._gone = fault
        if self._each_turn or self._gone:
            self.end()
        exchange = Exchange(
            self._carried_ms + self._elapsed_ms,
            cpu_ms,
            self._turn_peak_kb,
            request.limit_ms,
            request.startup,
            data[:_STORED_REPLY_BYTES].decode(errors="replace"),
            output,
            fault,
        )
        return Reply(data, fault, surplus), exchange

    def say_farewell(self, message: bytes) -> None:
        self._over_memory()
        self.send(message)
        self._thaw()

    def has_left(self) -> bool:
        """After the farewell: close the bot's input once it has been sent everything, and see if it exits."""
        self.send()
        if self._process is None:
            return not self.backlog
        if not self.backlog and self._wire is None:
            self.to_bot = -1
            self._process.close_input()
        self._drain_log()
        self.exit_status = self._process.exit_status()
        return self.exit_status is not None

    def dismiss(self) -> None:
        self._gone = self._gone or Fault(Verdict.CRASH, "the judge had ended the program")
        self.end()

    def last_output(self) -> str:
        return self._take_output(True)

    def end(self) -> None:
        """Kill the process, if there is one, and close its pipes."""
        self.backlog.clear()
        if self._process is not None:
            self._process.kill()
            self._over_memory()
            self._drain_log()
            self._process.close()
            self._process, self._frozen = None, False
            self.to_bot = self.from_bot = -1

    def _spawn(self, seed_text: str) -> None:
        assert self._launch is not None
        environment = {**self._environment, "PYTHONHASHSEED": str(zlib.crc32(seed_text.encode()))}
        try:
            self._process = process = Process(
                self._workspace,
                self._launch.argv,
                self._folder,
                environment,
                self._memory_kb,
                bool(self._wire),
            )
        except OSError as error:
            if error.filename is None:  # the machine is out of something, which is not the bot's doing
                raise
            self._gone = self._fault = Fault(Verdict.CRASH, f"cannot run {error.filename}: {error.strerror}")
            return
        if self._wire is None:
            self.to_bot, self.from_bot = process.to_bot, process.from_bot
        self._unread.clear()
        self._output_ended, self._cpu_seen_ms = False, 0.0

    def _examine(self, now_s: float) -> None:
        if now_s > self.deadline_s:
            self._time_out(now_s)
            return
        if not self._reply_bytes:
            self._reply_bytes = self._framing(self._unread, self._output_ended)
            if self._reply_bytes and self._each_turn:
                assert self._process is not None
                self._over_memory()
                self.backlog.clear()
                self.to_bot = -1
                self._process.close_input()
        if self._reply_bytes:
            if self._output_ended or not self._each_turn:
                self._stop_waiting(now_s, None)
        elif self._output_ended:
            self._stop_waiting(now_s, Fault(Verdict.CRASH, "the connection was closed"))
        elif len(self._unread) > REPLY_LIMIT_BYTES:
            detail = f"wrote over {REPLY_LIMIT_BYTES // 1024} KB without completing a reply"
            self._stop_waiting(now_s, Fault(Verdict.PROTOCOL, detail))

    def _time_out(self, now_s: float) -> None:
        missing = "did not exit" if self._reply_bytes else "no complete reply"
        limit_ms = round((self.deadline_s - self._asked_s) * 1000, 3)
        self._stop_waiting(now_s, Fault(Verdict.TIMEOUT, f"{missing} within {limit_ms:g} ms"))

    def _stop_waiting(self, now_s: float, fault: Fault | None) -> None:
        self.waiting, self._fault = False, fault
        self._elapsed_ms = (now_s - self._asked_s) * 1000
        if self.freezes and not self._output_ended:
            self._freeze()

    def _freeze(self) -> None:
        if self._process is not None:
            self._frozen = True
            self._process.freeze()

    def _thaw(self) -> None:
        if self._process is not None:
            self._frozen = False
            self._process.thaw()

    def _over_memory(self) -> bool:
        if self._process is None:
            return False
        self._unlooked_ms = 0.0
        self._turn_peak_kb = max(0, self._process.peak_kb() - self.idle_kb)
        self.peak_kb = max(self.peak_kb, self._turn_peak_kb)
        return self._turn_peak_kb > self._memory_kb

    def _memory_fault(self) -> Fault:
        above = " above the idle runtime" if self.idle_kb else ""
        return Fault(
            Verdict.MEMORY, f"used {self._turn_peak_kb} KB{above}; the limit is {self._memory_kb} KB"
        )

    def _wait_for_exit(self, process: Process) -> int | None:
        give_up_s = perf_counter() + _EXIT_STATUS_WAIT_S
        while (status := process.exit_status()) is None and perf_counter() < give_up_s:
            time.sleep(0.0002)
        return status

    def _exit_fault(self, process: Process) -> Fault:
        status = self._wait_for_exit(process)
        return Fault(Verdict.CRASH, "closed its output" if status is None else describe_exit(status))

    def _drain_log(self) -> None:
        # One bounded read at a time: a flood slows only the bot that makes it.
        if self._process is not None:
            try:
                chunk = os.read(self._process.log, _LOG_READ_BYTES)
            except BlockingIOError:
                return
            if chunk:
                self._printed.add(chunk)

    def _take_output(self, last_words: bool) -> str:
        output = self._printed.take(last_words)
        if PYTHON_FILE in output and PYTHON_FILE in self._program.files:
            from turnkit.bundle import locate

            return locate(output, self._program.files[PYTHON_FILE].decode(), PYTHON_FILE)
        return output


def _last_words(output: str) -> str:
    """The last line printed and, for a Python traceback, the place it names last."""
    lines = output.strip().splitlines()
    places = [line.strip() for line in lines[-50:] if line.startswith('  File "')]
    return lines[-1][:300] + (f" ({places[-1]})" if places else "")
