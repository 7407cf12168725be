#!/usr/bin/env bash
# Gets what the tests of the setup program need, after windows-python.sh: NSIS, and conda-forge's
# Windows Python packed like python.org's embeddable package, as .hosts/windows/embeddable.zip.
#
# That zip is for tests only: conda-forge's license for vcruntime140.dll does not let it be passed on.
set -euo pipefail
bash "$(dirname "$0")/debian.sh" nsis
cd "$(dirname "$0")/../.hosts/windows"
[ ! -f embeddable.zip ] || exit 0

rm -rf embeddable library
mkdir embeddable library
cp python/{python.exe,pythonw.exe,python3.dll,python311.dll,vcruntime140{,_1}.dll,zlib.dll} \
    python/Library/bin/{ffi-8,libbz2,libcrypto-3-x64,libexpat,liblzma,libssl-3-x64}.dll \
    python/DLLs/*.pyd embeddable
rm embeddable/{_sqlite3,_tkinter,*test*}.pyd
cp python/LICENSE_PYTHON.txt embeddable/LICENSE.txt
printf 'python311.zip\n.\n#import site\n' > embeddable/python311._pth

left_out=(site-packages __pycache__ test idlelib tkinter turtledemo ensurepip lib2to3 venv distutils)
tar -c -C python/Lib "${left_out[@]/#/--exclude=}" . | tar -x -C library
python3.11 -m compileall -q -b library
find library -name '*.py' -delete
(cd library && python3 -m zipfile -c ../embeddable/python311.zip ./*)
(cd embeddable && python3 -m zipfile -c ../draft.zip ./*)
mv draft.zip embeddable.zip
rm -r embeddable library
