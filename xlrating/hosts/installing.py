"""The commands install, uninstall and doctor, for either spreadsheet program."""

import sys
from importlib import import_module
from types import ModuleType

from xlrating.commands.dialog import Reply, Request


def install(request: Request) -> Reply:
    return Reply(_installation(request).install())


def uninstall(request: Request) -> Reply:
    return Reply(_installation(request).uninstall())


def doctor(request: Request) -> Reply:
    verdicts = list(_installation(request).diagnose())
    return Reply("\n".join(map(str, verdicts)), failed=not all(verdict.ok for verdict in verdicts))


def _installation(request: Request) -> ModuleType:
    """A module with `install`, `uninstall` and `diagnose`."""
    usual = "excel" if sys.platform == "win32" else "libreoffice"
    return import_module(f"xlrating.hosts.{request.options['program'] or usual}.installation")
