"""Putting the extension into LibreOffice, checking it, and taking it out again."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from xlrating.commands.dialog import Verdict
from xlrating.errors import FileError
from xlrating.functions import FUNCTIONS
from xlrating.hosts.libreoffice import OLDEST_VERSION, TRIAL_CALL
from xlrating.hosts.libreoffice.extension import extension_parts, extension_version
from xlrating.hosts.libreoffice.program import (
    WITHOUT_IT,
    LibreOffice,
    find_libreoffice,
)
from xlrating.xlsx.package import write_parts

_INSTALL = "Run `xlrating install libreoffice`."
_RESTART = "Close every LibreOffice window if any is open, and start it again."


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
            f"Get a newer one from libreoffice.org.\n{WITHOUT_IT}"
        )
    return found


def _trial_call(office: LibreOffice) -> Verdict:
    """Have LibreOffice open a workbook with one formula and no stored value."""
    name, arguments = TRIAL_CALL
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
