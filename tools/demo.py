"""Sets up .venv, then writes a starter bot, bundles it, checks it and plays a game, in demo/."""

import os

from environment import PYTHON, ROOT, SCRIPTS, run, set_up


def turnkit(words: str) -> None:
    print(f"\n$ turnkit {words}", flush=True)
    run(PYTHON, "-m", "turnkit", *words.split())


if __name__ == "__main__":
    set_up()
    if not (ROOT / "demo/bot").is_dir():
        turnkit("new samurai demo/bot")
    turnkit("bundle demo/bot/main.py -o demo/upload.py --game samurai")
    turnkit("check samurai demo/upload.py --games 1")
    turnkit("play samurai demo/upload.py greedy --html demo/game.html")
    activate = SCRIPTS / "activate" if os.name == "nt" else f". {SCRIPTS}/activate"
    print(f"\nOpen demo/game.html to watch the game. To go on: {activate}")
