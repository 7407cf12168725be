"""What the .oxt holds, run on Python 3.10 with nothing else installed."""

import pickle
import subprocess
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from tests.hosts.calls import CALLS, SKIPPED, Error, same
from tests.hosts.office import unavailable
from xlrating.commands.catalog import MENU
from xlrating.hosts.libreoffice import LIBRARIES
from xlrating.hosts.libreoffice.extension import extension_parts
from xlrating.xlsx.package import write_parts

PYTHON = Path(__file__).parents[3] / ".hosts/python310/bin/python"
# LibreOffice's own modules are built for its own Python, so these stand in: each name is a class.
PRELUDE = """
import pickle, sys, types
assert sys.version_info[:2] == (3, 10)
sys.path.insert(0, "pythonpath")

class StandIn(types.ModuleType):
    __path__ = []
    def __getattr__(self, name):
        return type(name, (), {})

class Finder:
    def find_module(name, path=None):
        return Finder if name.split(".")[0] in ("com", "org", "uno", "unohelper") else None
    def load_module(name):
        return sys.modules.setdefault(name, StandIn(name))

import copy  # It would take a package called org for a sign of Jython.
sys.meta_path.append(Finder)
given = pickle.load(sys.stdin.buffer)
"""
EVERY_MODULE = """
import importlib, pathlib
paths = pathlib.Path("pythonpath").glob("xlrating/**/*.py")
names = [".".join(path.with_suffix("").parts[1:]).removesuffix(".__init__") for path in paths]
answer = [importlib.import_module(name).__name__ for name in names]
"""
TABLE_OF_CALLS = """
from xlrating.functions import FUNCTIONS
answer = []
for name, arguments in given:
    try:
        answer.append(FUNCTIONS[name](*arguments))
    except ValueError:
        answer.append("#VALUE!")
"""
MENU_ITEMS = """
import pathlib
from xlrating.commands.menu import choose
from xlrating.xlsx.sheets import read_workbook
answer, workbook = {}, None
for key, answers in given.items():
    reply = choose(key, workbook, answers)
    answer[key] = reply.failed and reply.message
    workbook = workbook or read_workbook(pathlib.Path("example.xlsx").read_bytes())
"""


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extension")
    zipfile.ZipFile(BytesIO(write_parts(extension_parts()))).extractall(folder)
    return folder


@pytest.fixture
def run(unpacked):
    if not PYTHON.exists():
        unavailable("Python 3.10 is not set up; see .ci/python310.sh")

    def answer_of(script, given=None):
        program = f"{PRELUDE}{script}\npickle.dump(answer, sys.stdout.buffer)"
        finished = subprocess.run(
            [PYTHON, "-I", "-S", "-c", program],
            input=pickle.dumps(given),
            capture_output=True,
            cwd=unpacked,
            timeout=300,
        )
        assert finished.returncode == 0, finished.stderr.decode()
        return pickle.loads(finished.stdout)

    return answer_of


def test_every_module_loads(run):
    assert {"xlrating.hosts.libreoffice.host", "xlrating.commands.pair"} < set(run(EVERY_MODULE))


def test_the_functions_load_nothing_of_the_menu(run):
    loaded = run("import xlrating.hosts.libreoffice.addin; answer = list(sys.modules)")
    assert not set(loaded) & {*LIBRARIES, "xlrating.commands", "xlrating.xlsx.package"}


def plain(argument):
    if isinstance(argument, list):
        return list(map(plain, argument))
    if isinstance(argument, Error):
        return str(argument)
    return None if argument is SKIPPED else argument


def test_the_table_of_calls(run):
    answers = run(TABLE_OF_CALLS, [(call.name, plain(list(call.arguments))) for call in CALLS])
    pairs = zip(CALLS, answers, strict=True)
    assert [str(call) for call, answer in pairs if not same(answer, call.expected())] == []


def test_the_commands(run):
    empty = [item for item in MENU if item.submenu == "New event" and len(item.options) == 1]
    clicks = {
        "new_example": {"output": "example.xlsx"},
        **{item.key: {"output": f"{item.key}.xlsx"} for item in empty},
        "new_quads_from_list": {"entries": "example.xlsx", "output": "next.xlsx"},
        "open_results": {"file": "example.xlsx", "output": "results.xlsx"},
        "room": {},
        "post": {"output": "page.html"},
        "report": {"output": "report"},
    }
    assert run(MENU_ITEMS, clicks) == dict.fromkeys(clicks, False)


def test_it_has_the_license_of_all_that_it_holds(unpacked):
    licenses = (unpacked / "LICENSES.txt").read_text(encoding="utf-8").replace("-", "_")
    packages = [folder.name for folder in (unpacked / "pythonpath").iterdir()]
    assert len(packages) > 1
    assert [name for name in packages if f"\n{name} " not in f"\n{licenses}"] == []
