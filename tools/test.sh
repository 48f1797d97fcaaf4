#!/bin/sh
# Sets up .venv with the development tools and runs the tests. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."
sh tools/setup.sh dev
exec .venv/bin/python -m pytest --numprocesses auto --maxprocesses 4 -q -rs "$@"
