"""The Pythons that cannot serve Excel, as each describes itself."""

import sys

import pytest

from xlrating.errors import FileError
from xlrating.hosts.excel import installation, server

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_x64__qbz5n2kfra8p0"


@pytest.mark.parametrize(
    ("home", "platform", "cause"),
    [
        (STORE, "win-amd64", "from the Microsoft Store"),
        (r"C:\Python312-32", "win32", "32-bit"),
        (r"C:\Python312-arm64", "win-arm64", "for Arm"),
    ],
)
def test_install_and_doctor_name_the_cause(monkeypatch, tmp_path, home, platform, cause):
    monkeypatch.setenv("APPDATA", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "base_prefix", home)
    monkeypatch.setattr(server.sysconfig, "get_platform", lambda: platform)
    monkeypatch.setattr(installation, "excel_verdicts", list)
    with pytest.raises(FileError, match=f"This Python is {cause}.*xlrating-setup.exe"):
        installation.install()
    [finding] = installation.diagnose()
    assert not finding.ok
    assert cause in finding.text
    assert list(tmp_path.iterdir()) == []
