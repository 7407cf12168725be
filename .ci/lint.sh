#!/usr/bin/env bash
# Checks the Python, the shell scripts and the workflow without running them. Needs micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

python3 run.py ruff check .
python3 run.py ruff format --check .
python3 run.py mypy

tools=.hosts/actionlint
if [ ! -x $tools/bin/shellcheck ]; then
    micromamba create -y -q -p "$PWD/$tools" --override-channels -c conda-forge actionlint shellcheck
fi
$tools/bin/shellcheck --severity=warning .ci/*
$tools/bin/actionlint -shellcheck $tools/bin/shellcheck .github/workflows/*.yml
