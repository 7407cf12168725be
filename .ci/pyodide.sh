#!/usr/bin/env bash
# Sets up Pyodide, the Python that xlwings Lite runs on, in .hosts/pyodide, with xlwings beside it.
# Needs Debian 12 and pip; root only while npm is missing. A second run does nothing.
set -euo pipefail
cd "$(dirname "$0")/.."

target=.hosts/pyodide
pyodide=$(sed -n 's/^PYODIDE_VERSION = "\(.*\)"$/\1/p' xlrating/hosts/lite.py)
xlwings=$(sed -n 's/^xlwings==//p' requirements.lock)

command -v npm > /dev/null || bash .ci/debian.sh nodejs npm

if [ "$(cat $target/versions 2> /dev/null)" != "$pyodide $xlwings" ]; then
    rm -rf $target
    mkdir -p $target
    npm install --silent --no-audit --no-fund --ignore-scripts --prefix $target "pyodide@$pyodide"
    python3 -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
        --platform any --dest $target "xlwings==$xlwings"
    echo "$pyodide $xlwings" > $target/versions
fi
