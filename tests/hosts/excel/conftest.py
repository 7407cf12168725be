import os

import pytest

from tests.hosts.excel import wine
from xlrating.hosts.excel.addin import build_addin


@pytest.fixture(scope="session")
def on_windows():
    if not wine.is_ready():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(wine.NOT_READY)
    return wine.on_windows


@pytest.fixture(scope="session")
def addin(tmp_path_factory):
    path = tmp_path_factory.mktemp("XLSTART") / "xlrating.xlam"
    path.write_bytes(build_addin())
    return path


@pytest.fixture(autouse=True)
def private_folder(tmp_path, monkeypatch):
    """Where logs and dated copies go."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "private"))
    return tmp_path / "private/xlrating"
