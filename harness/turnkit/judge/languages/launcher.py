"""Runs a bundle as `__main__` with `random` seeded. It runs in the bot's interpreter, which may be 3.6."""

import sys


def _leave(code: "int | None" = None) -> None:
    raise SystemExit(code)


def _run(path: str) -> None:
    import builtins

    with open(path, "rb") as file:
        source = file.read()
    del sys.path[0]  # this folder
    sys.argv = [path]
    vars(builtins).update(exit=_leave, quit=_leave)  # `site` would add them, but is skipped
    if b"random" in source:  # the import costs time and memory that other bots should not pay
        import os
        import random

        random.seed(int(os.environ["PYTHONHASHSEED"]))
    module = type(sys)("__main__")
    module.__file__ = path
    sys.modules["_turnkit_launcher"] = sys.modules["__main__"]
    sys.modules["__main__"] = module
    try:
        exec(compile(source, path, "exec"), vars(module))
    except Exception as error:
        trace = error.__traceback__
        bots_frames = trace.tb_next if trace else None
        sys.excepthook(type(error), error.with_traceback(bots_frames), bots_frames)
        sys.exit(1)


if __name__ == "__main__":
    _run(sys.argv[1])
