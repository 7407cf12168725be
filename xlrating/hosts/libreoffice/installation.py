"""Finding LibreOffice, and putting the extension into it, checking it and taking it out again."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from xlrating.commands.dialog import Verdict
from xlrating.errors import FileError
from xlrating.functions import FUNCTIONS
from xlrating.hosts.libreoffice import IDENTIFIER, OLDEST_VERSION
from xlrating.hosts.libreoffice.extension import extension_parts, extension_version
from xlrating.xlsx.package import write_parts

_INSTALL = "Run `xlrating install libreoffice`."
_RESTART = "Close every LibreOffice window if any is open, and start it again."
_WITHOUT_IT = "Until then, `xlrating recalc FILE` calculates a workbook without LibreOffice."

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


def install() -> str:
    """Add the extension to LibreOffice, and say what to do next."""
    office = find_libreoffice()
    _supported_version(office)
    office.add_extension(write_parts(extension_parts()))
    users = "all users" if office.for_all_users else "this user"
    return f"Installed the LibreOffice add-in for {users}.\n{_RESTART}"


def uninstall() -> str:
    """Remove the extension, and say what was done."""
    office = find_libreoffice()
    if office.extension_version() is None:
        return "The LibreOffice add-in is not installed for this user. Nothing was changed."
    office.remove_extension()
    return "Removed the LibreOffice add-in."


def diagnose() -> Iterator[Verdict]:
    """Check LibreOffice, the extension's version, and last of all one real formula."""
    try:
        office = find_libreoffice()
        yield Verdict(True, f"LibreOffice {_supported_version(office)} is in {office.folder}.")
        installed, works = office.extension_version(), _trial_call(office)
    except FileError as error:
        yield Verdict(False, " ".join(str(error).split("\n")))
        return
    if installed is None and not works.ok:
        yield Verdict(False, f"The add-in is not installed. {_INSTALL}")
        return
    if installed is None:
        yield Verdict(True, "The add-in is installed for all users.")
    elif installed == extension_version():
        yield Verdict(True, "The add-in is installed, and up to date.")
    else:
        yield Verdict(False, f"The add-in comes from another version of xlrating. {_INSTALL}")
    yield works


def _supported_version(office: LibreOffice) -> str:
    version = office.version()
    found, oldest = ("{}.{}".format(*numbers) for numbers in (version, OLDEST_VERSION))
    if version < OLDEST_VERSION:
        raise FileError(
            f"This is LibreOffice {found}, and the add-in needs {oldest} or later. "
            f"Get a newer one from libreoffice.org.\n{_WITHOUT_IT}"
        )
    return found


def _trial_call(office: LibreOffice) -> Verdict:
    """Have LibreOffice open a workbook with one formula and no stored value."""
    name, arguments = "USCF_NEWRATING", (1500, 30, 1600, 1)
    formula, expected = f"={name}{arguments}".replace(" ", ""), str(FUNCTIONS[name](*arguments))
    with TemporaryDirectory() as folder:
        trial, result = Path(folder, "trial.xlsx"), Path(folder, "trial.csv")
        workbook = openpyxl.Workbook()
        workbook.worksheets[0].append([formula])
        workbook.save(trial)
        office.run("soffice", "--headless", "--convert-to", "csv", "--outdir", folder, str(trial))
        answer = result.read_text(errors="replace").strip() if result.exists() else "nothing"
    if answer == expected:
        return Verdict(True, f"In LibreOffice, {formula} gives {answer}.")
    return Verdict(
        False,
        f"In LibreOffice, {formula} gives {answer} and not {expected}. {_RESTART} If that does "
        f"not help, check that Calc is installed. Then: {_INSTALL}",
    )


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
