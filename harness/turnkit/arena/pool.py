"""The default executor: worker processes on this machine.

The standard library's process pool would not do: its workers outlive a killed parent, one lost worker
breaks the whole pool, and a running game cannot be called off.
"""

from __future__ import annotations

import pickle
import selectors
import subprocess
import sys
from contextlib import suppress

from turnkit.arena.jobs import Failed, Finished, Job, Played
from turnkit.errors import JudgeError

_CLEAN_UP_S = 5


class Worker:
    """One `turnkit.arena.worker` process, which plays one game at a time."""

    def __init__(self) -> None:
        try:
            # A group of its own keeps Ctrl-C and Ctrl-Z from reaching a game. -P keeps the user's
            # modules from shadowing ours.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "turnkit.arena.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=0,
            )
        except OSError as error:
            raise JudgeError(f"cannot start a worker process: {error.strerror}") from None
        assert self._process.stdin is not None and self._process.stdout is not None
        self._requests, self.answers = self._process.stdin, self._process.stdout

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, job: Job) -> None:
        with suppress(BrokenPipeError):  # `receive` reports it
            self._requests.write(pickle.dumps(job))
            self._requests.flush()

    def receive(self) -> Played | Failed:
        try:
            answer: Played | Failed = pickle.load(self.answers)
        except (EOFError, pickle.UnpicklingError):
            self.end()
            return Failed(f"its worker process died with status {self._process.returncode}")
        return answer

    def dismiss(self) -> None:
        for pipe in (self._requests, self.answers):
            with suppress(BrokenPipeError):
                pipe.close()

    def end(self) -> None:
        self.dismiss()
        try:
            self._process.wait(_CLEAN_UP_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


class LocalPool:
    """Workers start when they are first needed, so resuming a finished run starts none."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self._idle: list[Worker] = []
        self._busy = selectors.DefaultSelector()

    def submit(self, job: Job) -> None:
        worker = self._idle.pop() if self._idle else Worker()
        self._busy.register(worker.answers.fileno(), selectors.EVENT_READ, (worker, job))
        worker.send(job)

    def collect(self, timeout_s: float) -> list[Finished]:
        finished = []
        for key, _ in self._busy.select(timeout_s):
            worker, job = key.data
            self._busy.unregister(key.fd)
            self._idle.append(worker)
            finished.append((job, worker.receive()))
            if not worker.alive:
                self._idle.pop().end()
        return finished

    def close(self) -> None:
        workers = self._idle + [key.data[0] for key in self._busy.get_map().values()]
        self._busy.close()
        for worker in workers:
            worker.dismiss()
        for worker in workers:
            worker.end()
