"""Finding LibreOffice, and running its command-line tools."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from xlrating.errors import FileError
from xlrating.hosts.libreoffice import IDENTIFIER

WITHOUT_IT = "Until then, `xlrating recalc FILE` calculates a workbook with no spreadsheet program."

_PATIENCE_SECONDS = 180
# On Windows, only the .com launchers wait for the program and pass on what it prints.
_SUFFIX = ".com" if sys.platform == "win32" else ""


@dataclass(frozen=True)
class LibreOffice:
    """One installation of LibreOffice."""

    folder: Path
    """The one that holds `soffice` and `unopkg`."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """Environment variables for them, such as `UserInstallation` for another profile."""

    @property
    def for_all_users(self) -> bool:
        """Whether extensions go in for everyone. LibreOffice lets root install in no other way."""
        return sys.platform != "win32" and os.geteuid() == 0

    def version(self) -> tuple[int, ...]:
        found = re.search(r"(\d+)\.(\d+)", self.run("soffice", "--version"))
        if found is None:
            raise FileError(f"LibreOffice in {self.folder} does not start. Install it again.")
        return int(found[1]), int(found[2])

    def add_extension(self, content: bytes) -> None:
        # In a profile that has never been used, an extension is accepted and then never loaded.
        self.run("soffice", "--headless", "--terminate_after_init")
        with TemporaryDirectory() as folder:
            path = Path(folder, "xlrating.oxt")
            path.write_bytes(content)
            self._unopkg("add", "--force", str(path))

    def remove_extension(self) -> None:
        self._unopkg("remove", IDENTIFIER)

    def extension_version(self) -> str | None:
        """The version of our extension, or None where it is not installed."""
        listed = rf"{re.escape(IDENTIFIER)}\s+Version: (\S+)"
        found = re.search(listed, self._unopkg("list"))
        return found[1] if found else None

    def environment(self) -> dict[str, str]:
        """The variables to run it with, which keep its Python from using our Python's library."""
        ours = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        if sys.platform != "win32":
            ours["PATH"] = os.pathsep.join(["/usr/bin", ours.get("PATH", os.defpath)])
        return ours | dict(self.settings)

    def run(self, tool: str, *arguments: str) -> str:
        """Run `soffice` or `unopkg`, and return what it prints."""
        try:
            finished = subprocess.run(
                [self.folder / f"{tool}{_SUFFIX}", *arguments],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                cwd=self.folder,
                env=self.environment(),
                timeout=_PATIENCE_SECONDS,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise FileError(
                f"LibreOffice's {tool} did not answer. Close LibreOffice, and try again."
            ) from error
        if finished.returncode:
            raise FileError(_failure(tool, _text(finished.stderr + finished.stdout)))
        return _text(finished.stdout)

    def _unopkg(self, command: str, *arguments: str) -> str:
        return self.run("unopkg", command, *["--shared"] * self.for_all_users, *arguments)


def _text(printed: bytes) -> str:
    """On Windows unopkg prints UTF-16, and all that we look for in it is ASCII."""
    return printed.replace(b"\0", b"").decode(errors="replace")


def _failure(tool: str, printed: str) -> str:
    fix = "Close LibreOffice, and try again."
    if re.search("loader|python", printed, re.IGNORECASE):
        fix = (
            "LibreOffice's support for Python seems to be missing. Install the package python3-uno "
            "(Debian, Ubuntu) or libreoffice-pyuno (Fedora), and try again."
        )
    return f"LibreOffice's {tool} failed: {' '.join(printed.split())[:400]}\n{fix}"


def find_libreoffice() -> LibreOffice:
    """Find the newest LibreOffice on this computer."""
    folders = dict.fromkeys(f for f in _usual_folders() if (f / f"unopkg{_SUFFIX}").is_file())
    found = list(map(LibreOffice, folders))
    if not found:
        raise FileError(
            "LibreOffice was not found. Install it from libreoffice.org, then try again.\n"
            "If you have it as a Snap or Flatpak, or in a folder of your own, add xlrating.oxt "
            "under Tools > Extensions. This makes that file:\n"
            "xlrating convert --for libreoffice -o xlrating.oxt"
        )
    return max(found, key=LibreOffice.version) if found[1:] else found[0]


def _usual_folders() -> Iterator[Path]:
    if sys.platform == "win32":
        # Not the PATH, since Windows searches the current folder first, and a workbook's folder
        # must not choose what runs.
        for variable in ("ProgramW6432", "ProgramFiles", "ProgramFiles(x86)"):
            if programs := os.environ.get(variable):
                yield from Path(programs).glob("LibreOffice*/program")
    else:
        for command in filter(None, map(shutil.which, ["soffice", "libreoffice"])):
            yield Path(command).resolve().parent
        yield from Path("/opt").glob("libreoffice*/program")
        for applications in (Path("/Applications"), Path.home() / "Applications"):
            yield applications / "LibreOffice.app/Contents/MacOS"
