"""Install a built download on this computer as a user would, and calculate one formula with it.

This is for a computer that is thrown away afterward: it replaces any xlrating that is installed.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile

from xlrating.errors import FileError
from xlrating.hosts.libreoffice.installation import diagnose, find_libreoffice


def try_extension(extension: Path) -> bool:
    find_libreoffice().add_extension(extension.read_bytes())
    # The last finding is the formula's. An earlier one compares the extension with this folder.
    *_, verdict = diagnose()
    print(verdict.text)
    return verdict.ok


def try_setup_program(program: Path) -> bool:
    """The formula goes through xlwings' DLL and server, for which no Excel is needed."""
    if status := subprocess.call([program, "/S"]):
        raise FileError(f"The setup program ended with code {status}.")
    python = Path(os.environ["LOCALAPPDATA"], "Programs/xlrating/python/python.exe")
    # A file, because a pipe stays open for as long as anything that Python starts is running.
    with TemporaryFile("w+", encoding="ascii", errors="ignore") as log:
        doctor = [str(python), "-I", "-m", "xlrating", "doctor", "excel"]
        subprocess.call(doctor, stdout=log, stderr=log, timeout=300)
        log.seek(0)
        findings = log.read()
    print(findings)
    return "A real call through xlwings works" in findings


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py release.try_out", description=__doc__)
    parser.add_argument("download", type=Path, help="xlrating.oxt or xlrating-setup.exe")
    download = parser.parse_args().download.resolve()
    try_out = try_extension if download.suffix == ".oxt" else try_setup_program
    try:
        sys.exit(0 if try_out(download) else 1)
    except (FileError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
