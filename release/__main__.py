"""Build a release: the .oxt, the zip for a Mac or the web, the wheel and the setup program."""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from release.setup_program import PROJECT, build_setup_program, pip
from xlrating import __version__
from xlrating.hosts.libreoffice.extension import extension_parts
from xlrating.hosts.lite import main_py, with_lite_code
from xlrating.xlsx.package import read_parts, write_parts

WITHOUT_SETUP_PROGRAM = """\
xlrating-setup.exe was not built. It needs two things:
- NSIS 3 with its 64-bit stubs, such as Debian's package nsis
- the "Windows embeddable package (64-bit)" from https://www.python.org/downloads/windows/
Then run: python3 run.py release python-3.11.9-embed-amd64.zip"""


def build_release(folder: Path, embeddable_python: Path | None) -> list[Path]:
    """Write the files of a release into the folder. The setup program needs a Windows Python."""
    with TemporaryDirectory() as scratch:
        built = Path(scratch, "built")
        pip("wheel", "--no-deps", "--wheel-dir", built, PROJECT)
        [wheel] = built.iterdir()
        (built / "xlrating.oxt").write_bytes(write_parts(extension_parts()))
        (built / "xlrating-mac-web.zip").write_bytes(write_parts(_for_lite()))
        if embeddable_python:
            build_setup_program(embeddable_python, wheel, built)
        folder.mkdir(parents=True, exist_ok=True)
        return [shutil.copyfile(path, folder / path.name) for path in sorted(built.iterdir())]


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
        nargs="?",
        type=Path,
        help="python.org's Windows embeddable package (64-bit), for the setup program",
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
    if options.python and not options.python.is_file():
        parser.error(f"there is no file {options.python}")
    if options.python and shutil.which("makensis") is None:
        parser.error("the setup program needs NSIS. Install it, or leave out PYTHON.zip")
    print(*build_release(options.output, options.python), sep="\n")
    if not options.python:
        print(f"\n{WITHOUT_SETUP_PROGRAM}")


if __name__ == "__main__":
    main()
