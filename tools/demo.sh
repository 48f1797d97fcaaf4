#!/bin/sh
# Sets up .venv, then writes a starter bot, bundles it, checks it and plays a game. It all goes into demo/.
set -eu
cd "$(dirname "$0")/.."
sh tools/setup.sh

run() {
    printf '\n$ turnkit %s\n' "$*"
    .venv/bin/turnkit "$@"
}

[ -d demo/bot ] || run new samurai demo/bot
run bundle demo/bot/main.py -o demo/upload.py --game samurai
run check samurai demo/upload.py --games 1
run play samurai demo/upload.py greedy --html demo/game.html
printf '\nOpen demo/game.html to watch the game. To go on: . .venv/bin/activate\n'
