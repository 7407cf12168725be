"""The file that LibreOffice loads. Each service imports its own code when it is first used."""

import sys
from pathlib import Path

import unohelper

# Ahead of the computer's own packages, which may be other versions of ours.
sys.path.insert(0, str(Path(__file__).with_name("pythonpath")))

from xlrating.hosts.libreoffice import FUNCTIONS_SERVICE, MENU_SERVICE


def _functions(context: object) -> object:
    from xlrating.hosts.libreoffice.addin import Functions

    return Functions()


def _menu(context: object, *arguments: object) -> object:
    from xlrating.hosts.libreoffice.host import Menu

    return Menu()


g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(_functions, FUNCTIONS_SERVICE, [FUNCTIONS_SERVICE])
g_ImplementationHelper.addImplementation(_menu, MENU_SERVICE, [MENU_SERVICE])
