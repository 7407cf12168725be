"""What is made of the computer: Pythons that cannot serve Excel, and folders on OneDrive."""

import sys

import pytest

from xlrating.errors import FileError
from xlrating.hosts.excel import installation, registry, server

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
    monkeypatch.setattr(registry, "_values", lambda key, **_: {})
    with pytest.raises(FileError, match=f"This Python is {cause}.*xlrating-setup.exe"):
        installation.install()
    *_, finding = installation.diagnose()
    assert not finding.ok
    assert cause in finding.text
    assert list(tmp_path.iterdir()) == []


LIBRARIES = {
    "personal": {"urlnamespace": "https://d.docs.live.net", "cid": "0a1b"},
    "work": {"urlnamespace": "https://club.invalid/personal/td/Documents/"},
    "part": {"urlnamespace": "https://club.invalid/sites/a/Documents/", "isfolderscope": "1"},
}


@pytest.mark.parametrize(
    ("address", "path"),
    [
        ("https://d.docs.live.net/0A1B/My chess/a #1.xlsx", "personal/My chess/a #1.xlsx"),
        ("https://d.docs.live.net/0a1b", "personal"),
        ("https://club.invalid/personal/td/Documents/My%20chess/a.xlsx", "work/My chess/a.xlsx"),
        ("https://d.docs.live.net/0a1b/Not synced/a.xlsx", None),
        ("https://d.docs.live.net/0a1b2/My chess/a.xlsx", None),
        ("https://club.invalid/sites/a/Documents/a.xlsx", None),
        ("Book1", None),
    ],
)
def test_a_web_address_is_a_local_path_only_where_that_is_certain(
    monkeypatch, tmp_path, address, path
):
    for name in LIBRARIES:
        (tmp_path / name / "My chess").mkdir(parents=True)
    monkeypatch.setattr(registry, "_subkeys", lambda key: LIBRARIES)
    monkeypatch.setattr(
        registry, "_values", lambda key: LIBRARIES[key] | {"mountpoint": tmp_path / key}
    )
    assert registry.local_path(address) == (path and tmp_path / path)
