# Profiles a bundle's last turn in the bot's own interpreter, which may be 3.6 and have no turnkit.
# Arguments: REPORT_FILE MARK_IN_HEX, and then what Python would have been given: -c CODE or a script.
import cProfile
import os
import pstats
import sys
import threading

ROWS = 25


def main(report_path: str, mark_in_hex: str, *arguments: str) -> None:
    mark, profile, reporting = bytes.fromhex(mark_in_hex), cProfile.Profile(), threading.Lock()
    report_file = open(report_path, "w", encoding="utf-8")  # noqa: SIM115, as a judge's host bans it later
    requests, (bots_input, to_bot) = os.dup(0), os.pipe()
    os.dup2(bots_input, 0)
    relay = open(to_bot, "wb")  # noqa: SIM115

    def report() -> None:
        with reporting:
            if not report_file.closed:
                pstats.Stats(profile, stream=report_file).strip_dirs().sort_stats("tottime").print_stats(ROWS)
                report_file.close()

    def pass_on() -> None:
        for chunk in iter(lambda: os.read(requests, 2**16), b""):
            if mark in chunk:  # the bot is waiting for this, so all before it was an earlier turn's
                profile.clear()
            relay.write(chunk.replace(mark, b""))
            relay.flush()
        report()
        relay.close()

    if arguments[0] == "-c":
        source, sys.argv = arguments[1], ["-c", *arguments[2:]]
    else:
        with open(arguments[0], encoding="utf-8") as script:
            source, sys.argv = script.read(), list(arguments)
    threading.Thread(target=pass_on, daemon=True).start()
    try:
        profile.runctx(source, {"__name__": "__main__"}, None)  # type: ignore[arg-type]
    finally:
        report()


if __name__ == "__main__":
    main(*sys.argv[1:])
