"""A Gomocup engine that echoes its commands to stderr, and answers them with its arguments in order."""

import sys

answers = sys.argv[1:]
for line in sys.stdin.buffer:
    assert line.endswith(b"\r\n")
    command = line.decode().strip()
    print(command, file=sys.stderr, flush=True)
    if command.startswith(("START", "RESTART", "DONE")):
        if not answers:
            sys.exit(3)
        print("\nMESSAGE thinking\r\n" + answers.pop(0), flush=True)
