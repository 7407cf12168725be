"""A built release, and its setup program on a computer under wine that has no Python."""

import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from tests.hosts.excel.wine import HOME, NO_PIPES, PROJECT, environment, windows_path
from tests.hosts.office import private_libreoffice, unavailable
from xlrating import __version__
from xlrating.xlsx.package import read_parts

USER = "Zoë O'Example & Co"
EXCEL = r"HKLM\Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\xlrating"
SETTINGS = r"HKCU\Software\VB and VBA Program Settings\xlrating"
DEFENDER = (
    r"HKLM\Software\Policies\Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules"
)
STAY_WHILE_FLAG_IS_THERE = """
import os, time
open('in use', 'w').close()
while os.path.exists('in use'): time.sleep(0.1)
"""


def build(*arguments, **settings):
    """What the build prints. It takes its packages from those of the Windows Python."""
    if not ((HOME / "embeddable.zip").exists() and shutil.which("makensis")):
        unavailable("a release cannot be built without the network: run .ci/setup-program.sh")
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(HOME / "wheels")}
    command = [sys.executable, "-m", "release", *arguments]
    return subprocess.check_output(command, cwd=PROJECT, env=offline | settings, text=True)


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    build(HOME / "embeddable.zip", "-o", folder)
    return folder


def package_files():
    paths = (path for path in PROJECT.glob("xlrating/**/*") if path.is_file())
    return {path.relative_to(PROJECT).as_posix() for path in paths if path.suffix != ".pyc"}


class BareComputer:
    def __init__(self, prefix):
        self.settings = environment(prefix) | {"USER": USER}
        self.drive = prefix / "drive_c"
        self.home = self.drive / "users" / USER
        self.installed = self.home / "AppData/Local/Programs/xlrating"
        self.addin = self.home / "AppData/Roaming/Microsoft/Excel/XLSTART/xlrating.xlam"
        self.python = self.installed / "python/python.exe"
        self.drive.mkdir()
        self.run("winecfg", "-v", "win10")

    def start(self, *command):
        return subprocess.Popen(["wine", *command], env=self.settings, cwd=self.drive, **NO_PIPES)

    def run(self, *command):
        return self.start(*command).wait(timeout=300)

    def printed(self, *arguments):
        """The status and the output of the installed Python."""
        script = self.drive / "run.bat"
        python = r"%LOCALAPPDATA%\Programs\xlrating\python\python.exe"
        script.write_text(f'@"{python}" -I {" ".join(arguments)} > C:\\printed.txt 2>&1')
        status = self.run("cmd", "/c", r"C:\run.bat")
        return status, (self.drive / "printed.txt").read_text(errors="replace")

    def files(self):
        every = [path.relative_to(self.home) for path in self.home.rglob("*") if path.is_file()]
        return {path.as_posix() for path in every if "Temp" not in path.parts}

    def add_libreoffice(self):
        """Gives the file in which its stand-ins note their command lines."""
        folder = self.drive / "Program Files/LibreOffice/program"
        folder.mkdir(parents=True)
        script = Path(__file__).with_name("libreoffice_stand_in.nsi")
        for name in "soffice.com", "unopkg.com":
            subprocess.run(["makensis", "-V1", f"-DPROGRAM={folder / name}", script], check=True)
        return folder / "commands.txt"

    def wait_until_idle(self):
        subprocess.run(["wineserver", "--wait"], env=self.settings, timeout=120, **NO_PIPES)


@pytest.fixture(scope="module")
def seen(release, tmp_path_factory):
    """What happens from installing, through an upgrade, to uninstalling."""
    computer, seen = BareComputer(tmp_path_factory.mktemp("wine")), {}
    setup = release / "xlrating-setup.exe"
    exe = windows_path(setup)
    assert not list(computer.drive.rglob("python*"))
    before = computer.files()

    seen["install"] = computer.run(HOME / "python/python.exe", "-m", "release.try_out", exe)
    seen["installed"], addin = computer.files() - before, computer.addin.read_bytes()
    seen["listed"] = computer.run("reg", "query", LISTING)
    computer.run("reg", "add", EXCEL, "/v", "Path", "/d", r"C:\Office")
    seen["doctor"] = computer.printed("-m xlrating doctor")
    seen["ssl"] = computer.printed('-c "import ssl; ssl.create_default_context()"')
    seen["new"] = computer.printed(r"-m xlrating new swiss C:\event.xlsx --example")
    seen["workbook"] = read_parts((computer.drive / "event.xlsx").read_bytes())
    computer.run("reg", "add", DEFENDER, "/v", "D4F940AB-401B-4EFC-AADC-AD5F3C50688A", "/d", "1")
    computer.run("reg", "add", DEFENDER, "/v", "92E97FA1-2EDF-4476-BDD6-9DD0B4DDDC7B", "/d", "1")
    seen["doctor on a managed computer"] = computer.printed("-m xlrating doctor")

    for folder in computer.installed, computer.addin.parent:
        (folder / "my event.xlsx").write_text("a director's own")
    (old_module := computer.installed / "python/Lib/site-packages/xlrating/old.py").touch()
    computer.addin.write_bytes(addin + b" ")
    libreoffice = computer.add_libreoffice()

    flag = computer.drive / "in use"
    in_use = computer.start(computer.python, "-c", STAY_WHILE_FLAG_IS_THERE)
    while not flag.exists() and in_use.poll() is None:
        time.sleep(0.1)
    seen["upgrade while in use"] = computer.run(setup, "/S"), old_module.exists()
    flag.unlink()
    in_use.wait(timeout=60)

    seen["upgrade"] = computer.run(setup, "/S"), old_module.exists()
    seen["add-in renewed"] = computer.addin.read_bytes() == addin
    seen["libreoffice after upgrade"] = libreoffice.read_text("cp1252")

    computer.run(computer.installed / "uninstall.exe", "/S")
    computer.wait_until_idle()  # The uninstaller goes on in a copy of itself.
    seen["left"], seen["libreoffice"] = computer.files() - before, libreoffice.read_text("cp1252")
    seen["settings after"] = computer.run("reg", "query", SETTINGS)
    seen["listed after"] = computer.run("reg", "query", LISTING)
    computer.wait_until_idle()
    shutil.rmtree(computer.drive)
    return seen


def test_a_release_holds_every_download(release):
    assert {path.name for path in release.iterdir()} == {
        "LICENSES.txt",
        "xlrating-setup.exe",
        "xlrating.oxt",
        "xlrating-mac-web.zip",
        f"xlrating-{__version__}-py3-none-any.whl",
    }


def test_with_no_argument_and_no_nsis_all_but_the_setup_program_is_built(tmp_path):
    printed = build("-o", tmp_path, PATH="")
    assert {path.suffix for path in tmp_path.iterdir()} == {".oxt", ".zip", ".whl"}
    assert "NSIS" in printed
    assert "embeddable package" in printed
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert package_files() <= set(wheel.namelist())


def test_the_setup_program_installs_every_file_of_the_package(seen):
    assert package_files() <= {path.partition("site-packages/")[2] for path in seen["installed"]}


def test_the_extension_is_tried_out_in_libreoffice(release, tmp_path):
    command = [sys.executable, "-m", "release.try_out", release / "xlrating.oxt"]
    settings = os.environ | private_libreoffice(tmp_path).settings
    printed = subprocess.check_output(command, cwd=PROJECT, env=settings, text=True)
    assert printed.startswith("In LibreOffice, =")


def test_every_template_comes_converted_for_lite(release):
    templates = list(PROJECT.glob("workbook_templates/*.xlsx"))
    assert templates
    with zipfile.ZipFile(release / "xlrating-mac-web.zip") as archive:
        for template in templates:
            parts = read_parts(archive.read(template.name))
            assert b"main.py" in parts["xl/webextensions/webextension1.xml"]
            assert any(b"_xldudf_USCF_" in parts[name] for name in parts if "worksheets/" in name)


def test_doctor_gets_a_real_answer_through_xlwings(seen):
    status, printed = seen["doctor"]
    assert (seen["install"], seen["listed"], status) == (0, 0, 0), printed
    assert "=USCF_K(1500,20,4) gives 38.89" in printed


def test_doctor_names_the_rule_of_a_managed_computer(seen):
    status, printed = seen["doctor on a managed computer"]
    assert status == 1
    assert "Block all Office applications from creating child processes" in printed
    assert "Block Win32 API calls from Office macros" in printed


def test_its_python_has_ssl_and_ties_a_new_workbook_to_the_addin(seen):
    assert (seen["ssl"], seen["new"][0]) == ((0, ""), 0)
    assert any(b"[1]!USCF_" in part for part in seen["workbook"].values())


def test_every_library_has_its_license_and_none_of_xlwings_pro_is_there(release, seen):
    licenses = (release / "LICENSES.txt").read_text("utf-8-sig")
    records = [Path(path).parent.stem for path in seen["installed"] if path.endswith("/RECORD")]
    assert len(records) >= 7
    for name_and_version in records:
        title = name_and_version.replace("-", " ").replace("_", "-").lower()
        assert f"{title}\n===" in licenses.replace("_", "-").lower()
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in licenses
    assert "AppData/Local/Programs/xlrating/LICENSES.txt" in seen["installed"]
    assert not [path for path in seen["installed"] if "/pro/" in path or "xlwingslib" in path]


def test_an_upgrade_waits_for_excel_and_then_replaces_everything(seen):
    assert seen["upgrade while in use"] == (3, True)
    assert seen["upgrade"] == (0, False)
    assert seen["add-in renewed"]


def test_libreoffice_is_given_the_extension_and_asked_to_remove_it(seen):
    assert " add --force " in seen["libreoffice after upgrade"]
    assert " remove org.xlrating" in seen["libreoffice"]


def test_uninstalling_leaves_only_the_directors_files(seen):
    assert seen["left"] == {
        "AppData/Local/Programs/xlrating/my event.xlsx",
        "AppData/Roaming/Microsoft/Excel/XLSTART/my event.xlsx",
    }
    assert (seen["listed after"], seen["settings after"]) == (1, 1)
