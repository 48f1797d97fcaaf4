#!/bin/sh
# Makes .venv and installs the checkout into it. An argument names the extras, as in: sh tools/setup.sh dev
set -eu
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}
"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
    echo "turnkit needs Python 3.11 or later. Name one with PYTHON=/path/to/python." >&2
    exit 2
}
# Debian leaves ensurepip out of Python, so the outer pip fills the environment.
[ -x .venv/bin/python ] || "$python" -m venv --without-pip .venv
"$python" -m pip --python .venv/bin/python install --quiet --disable-pip-version-check \
    pip --editable ".${1:+[$1]}"
.venv/bin/python -m compileall -q harness
