"""A process that plays the jobs on its standard input, and ends when that closes, even in mid-game."""

from __future__ import annotations

import os
import pickle
import queue
import signal
import sys
import threading
from contextlib import suppress

from turnkit import games
from turnkit.arena.jobs import Failed, Job, Played
from turnkit.arena.results import result_of
from turnkit.errors import InputError, JudgeError
from turnkit.judge.loop import play_match
from turnkit.judge.record_file import encode_record


def play_job(job: Job) -> Played | Failed:
    try:
        record = play_match(job.match, cores=job.cores)
        sides = games.load(job.match.game).sides(len(record.seats))
    except (JudgeError, InputError) as error:
        return Failed(str(error))
    stored = encode_record(record, ".gz") if job.keep_record else b""
    return Played(result_of(record, sides, job.stage, job.number), stored)


def serve() -> None:
    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
    answers = os.dup(1)
    os.dup2(2, 1)  # so that a stray print cannot spoil an answer
    main_thread = threading.get_ident()

    def listen() -> None:
        try:
            with suppress(EOFError, pickle.UnpicklingError), open(0, "rb", closefd=False) as requests:
                while True:
                    jobs.put(pickle.load(requests))
        finally:
            signal.pthread_kill(main_thread, signal.SIGTERM)

    def unwind(number: int, frame: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # once: the clean-up must not be cut short
        sys.exit(128 + number)

    signal.signal(signal.SIGTERM, unwind)
    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError), open(answers, "wb") as channel:
        while True:
            channel.write(pickle.dumps(play_job(jobs.get())))
            channel.flush()


if __name__ == "__main__":
    serve()
