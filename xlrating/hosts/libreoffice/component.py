"""The file that LibreOffice loads. Each service imports its own code when it is first used."""

import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import unohelper

# Ahead of the computer's own packages, which may be other versions of ours.
sys.path.insert(0, str(Path(__file__).with_name("pythonpath")))

from xlrating.hosts.libreoffice import SERVICES
from xlrating.hosts.libreoffice.services import faults_reported


@faults_reported()
def _create(maker: str, context: object, *arguments: object) -> object:
    module, name = maker.split(":")
    return getattr(import_module(f"xlrating.hosts.libreoffice.{module}"), name)()


g_ImplementationHelper = unohelper.ImplementationHelper()
for _service, _maker in SERVICES.items():
    g_ImplementationHelper.addImplementation(partial(_create, _maker), _service, [_service])
