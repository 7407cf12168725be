import pytest

from tests.hosts.office import private_libreoffice, started
from tests.lookup.stand_in import serving
from xlrating.hosts.libreoffice.extension import extension_parts
from xlrating.xlsx.package import write_parts


@pytest.fixture(scope="package")
def us_chess():
    with serving() as server:
        yield server


@pytest.fixture(scope="package")
def installed(tmp_path_factory, us_chess):
    """A LibreOffice that is not running, in a new profile with only the extension added."""
    folder = tmp_path_factory.mktemp("office")
    program = private_libreoffice(folder, recalculate=False, XLRATING_API_URL=us_chess.address)
    program.add_extension(write_parts(extension_parts()))
    return program


@pytest.fixture(scope="module")
def desktop(installed):
    """That LibreOffice running, with windows."""
    with started(installed, dialogs=True) as office:
        yield office
