"""Build a release: the setup program, the .oxt, the workbooks for xlwings Lite and the wheel."""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from release.setup_program import build_setup_program
from release.windows_python import PROJECT, pip, stage_python, staged_licenses
from xlrating import __version__
from xlrating.hosts.libreoffice.extension import extension_parts
from xlrating.hosts.lite.script import main_py
from xlrating.hosts.lite.workbook import with_lite_code
from xlrating.xlsx.package import read_parts, write_parts


def build_release(embeddable_python: Path, folder: Path) -> None:
    """Write every file of a release into the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        pip("wheel", "--no-deps", "--wheel-dir", scratch, PROJECT)
        [wheel] = Path(scratch).glob("*.whl")
        shutil.copy(wheel, folder)

        python, licenses = Path(scratch, "python"), folder / "LICENSES.txt"
        stage_python(embeddable_python, wheel, python)
        licenses.write_text(staged_licenses(python), encoding="utf-8-sig", newline="\r\n")
        build_setup_program(python, licenses, folder / "xlrating-setup.exe")
    (folder / "xlrating.oxt").write_bytes(write_parts(extension_parts()))
    (folder / "xlrating-mac-web.zip").write_bytes(write_parts(_for_lite()))


def _for_lite() -> dict[str, bytes]:
    files = {"main.py": main_py().encode(), "LICENSE.txt": (PROJECT / "LICENSE").read_bytes()}
    for template in sorted(PROJECT.glob("workbook_templates/*.xlsx")):
        files[template.name] = write_parts(with_lite_code(read_parts(template.read_bytes())))
    return files


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py release", description=__doc__)
    parser.add_argument(
        "python",
        metavar="PYTHON.zip",
        type=Path,
        help="python.org's Windows embeddable package (64-bit), version 3.11 or later",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FOLDER",
        type=Path,
        default=PROJECT / "dist" / f"xlrating-{__version__}",
        help="the default is %(default)s",
    )
    options = parser.parse_args()
    if not options.python.is_file():
        parser.error(f"there is no file {options.python}")
    if shutil.which("makensis") is None:
        parser.error("makensis is missing: install the package nsis")
    build_release(options.python, options.output)
    print(*sorted(options.output.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
