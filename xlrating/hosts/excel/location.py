"""Where the Excel add-in lives, and linking a new workbook to it."""

import os
import sys
from pathlib import Path

ADDIN_NAME = "xlrating.xlam"


def addin_path() -> Path:
    """Where the add-in is or would be: in this user's XLSTART, which Excel trusts and opens."""
    roaming = os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming"
    return Path(roaming, "Microsoft", "Excel", "XLSTART", ADDIN_NAME)


def tied_to_addin(workbook: bytes) -> bytes:
    """The workbook with its formulas linked to the add-in, if that is installed."""
    if sys.platform != "win32" or not addin_path().exists():
        return workbook
    # Imported here, or every command would begin by loading all the functions.
    from xlrating.xlsx.package import read_parts, write_parts
    from xlrating.xlsx.spellings import spelled_for_excel

    return write_parts(spelled_for_excel(read_parts(workbook), addin_path()))
