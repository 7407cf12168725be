#!/usr/bin/env bash
# Sets up wine and a 64-bit Windows Python in .hosts/windows, where the tests of the Excel add-in
# look for them. That Python imports xlrating straight from this checkout.
#
# Needs Debian 12 on x86_64, pip and micromamba; root only while wine is missing.
# A second run does nothing, unless this script or the project's requirements have changed.
set -euo pipefail

script=$(realpath "$0")
project=$(dirname "$(dirname "$script")")
target=$project/.hosts/windows
packages=$target/python/Lib/site-packages
version=3.11

if [ "$(uname -m)" != x86_64 ] || ! command -v micromamba > /dev/null; then
    echo "The Windows Python needs an x86_64 machine with micromamba on its PATH." >&2
    exit 1
fi

bash "$project/.ci/debian.sh" wine wine64

# pip reads a requirement's marker as Linux even when it picks Windows wheels, so pywin32 is named.
requirements=$(python3 -c '
import sys, tomllib
print("pywin32", *tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")
' < "$project/pyproject.toml")
mapfile -t needed <<< "$requirements"

recipe=$(cat "$script" "$project/requirements.lock" - <<< "$requirements" | sha256sum)
if [ -f "$target/ready" ] && [ "$(cat "$target/ready")" = "$recipe" ]; then
    exit 0
fi
rm -rf "$target"
mkdir -p "$target"

micromamba create -y -q -p "$target/python" --platform win-64 --override-channels -c conda-forge \
    "python=$version"

sed 's/ *;.*//' "$project/requirements.lock" > "$target/versions.txt"
for_windows=(--quiet --disable-pip-version-check --constraint "$target/versions.txt"
    --platform win_amd64 --python-version "$version" --only-binary :all:)

# The wheels stay, so that a test can build the project and install it without the network.
python3 -m pip download "${for_windows[@]}" --dest "$target/wheels" "${needed[@]}" hatchling pip
python3 -m pip install "${for_windows[@]}" --no-index --find-links "$target/wheels" \
    --root-user-action ignore --target "$packages" "${needed[@]}"
# On Windows pip puts these beside python.exe.
mv "$packages"/xlwings*.dll "$target/python"
realpath --relative-to "$packages" "$project" > "$packages/checkout.pth"

export WINEPREFIX=$target/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
env -u DISPLAY timeout 300 wine winecfg -v win10 < /dev/null > "$target/wine.log" 2>&1

echo "$recipe" > "$target/ready"
