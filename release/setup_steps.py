"""What the setup program does with its own Python: `setup_steps.py install`, `check`, `uninstall`.

The setup program shows what this prints.
"""

import sys
from collections.abc import Callable

from xlrating import cli
from xlrating.errors import XlratingError
from xlrating.hosts.excel import installation as excel
from xlrating.hosts.excel.location import addin_path
from xlrating.hosts.excel.registry import has_excel
from xlrating.hosts.libreoffice import installation as libreoffice
from xlrating.hosts.libreoffice.installation import find_libreoffice

HOSTS = {"Excel": excel, "LibreOffice": libreoffice}


def install() -> bool:
    done = _in_each_program(lambda name: HOSTS[name].install(), "The add-in for {} is installed.")
    if not (has_excel() or _has_libreoffice()):
        print("But Excel was not found, nor LibreOffice. If you add that, run this setup again.")
    return done


def uninstall() -> bool:
    return _in_each_program(lambda name: HOSTS[name].uninstall(), "The add-in for {} is removed.")


def check() -> bool:
    statuses = [cli.main(["doctor", name]) for name in _programs()]
    return not any(statuses)


def _in_each_program(step: Callable[[str], object], success: str) -> bool:
    """A failure in one program does not hold up the other."""
    succeeded = True
    for name in _programs():
        try:
            step(name)
            print(success.format(name))
        except XlratingError as error:
            print(f"{name}: {error}")
            succeeded = False
    return succeeded


def _programs() -> list[str]:
    """Where neither is found, Excel is there in a way that we do not know, or is yet to come."""
    if not _has_libreoffice():
        return ["Excel"]
    return list(HOSTS) if has_excel() or addin_path().exists() else ["LibreOffice"]


def _has_libreoffice() -> bool:
    try:
        find_libreoffice()
    except XlratingError:
        return False
    return True


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    steps = {"install": install, "check": check, "uninstall": uninstall}
    sys.exit(0 if steps[sys.argv[1]]() else 1)
