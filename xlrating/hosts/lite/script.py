"""The one main.py that gives xlwings Lite every function, generated from the function table."""

import ast
import base64
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import xlrating
from xlrating import __version__
from xlrating.functions import FUNCTIONS
from xlrating.functions.declaration import WorksheetFunction
from xlrating.xlsx.package import write_parts

_ROOT = Path(xlrating.__file__).parent.parent

_FIRST_LINE = "# xlrating: US Chess ratings for xlwings Lite. Experimental."
_LAST_LINE = "# End of xlrating."
_OPENING = """\
# Version {version}. Made by `xlrating convert --for lite`, which also replaces it: do not edit.
import base64
import pathlib
import sys
import tempfile

from xlwings import arg, func
"""
_CORE = '''

# The Python source of xlrating's functions, as a zip file.
_CORE = """
{encoded}"""
_archive = pathlib.Path(tempfile.gettempdir(), "xlrating-{checksum:08x}.zip")
_archive.write_bytes(base64.b64decode(_CORE))
sys.path.insert(0, str(_archive))
# Lite runs this file again when it changes, in a Python that may hold an older version.
for _module in [name for name in sys.modules if name.partition(".")[0] == "xlrating"]:
    del sys.modules[_module]

from xlrating.functions import FUNCTIONS
'''


def main_py() -> str:
    """The script: a wrapper for each function, and the functions' source as a zip file."""
    sources = _sources_of("xlrating.functions")
    core = write_parts({path: text.encode() for path, text in sources.items()})
    return "".join(
        [
            f"{_FIRST_LINE}\n",
            _OPENING.format(version=__version__),
            *map(_wrapper, FUNCTIONS.values()),
            _CORE.format(encoded=base64.encodebytes(core).decode(), checksum=zlib.crc32(core)),
            f"\n{_LAST_LINE}\n",
        ]
    )


def is_only_ours(script: str) -> bool:
    """Whether this is the main.py of some version, with nothing added above or below it."""
    return script.strip().startswith(_FIRST_LINE) and script.strip().endswith(_LAST_LINE)


def _wrapper(function: WorksheetFunction[Any]) -> str:
    """Without `ndim` a column would come as a row, and without `err_to_str` an error as a blank.

    A refusal is not caught, because Lite shows an exception as #VALUE!.
    """
    arguments = "".join(
        f"@arg({name!a}, ndim=2, err_to_str=True, doc={argument.help!a})\n"
        for name, argument in function.arguments.items()
    )
    return (
        f"\n\n@func\n{arguments}def {function.name}{function.__signature__}:\n"
        f"    {function.summary!a}\n"
        f"    return FUNCTIONS[{function.name!a}]({', '.join(function.arguments)})\n"
    )


def _sources_of(module: str) -> dict[str, str]:
    """A module and all of xlrating that it imports, by paths such as `xlrating/errors.py`."""
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        path = _path_of(name)
        if path and path not in sources:
            sources[path] = (_ROOT / path).read_text(encoding="utf-8")
            waiting += [name.rpartition(".")[0], *_imported_by(sources[path])]
    return dict(sorted(sources.items()))


def _path_of(name: str) -> str | None:
    stem = name.replace(".", "/")
    paths = [f"{stem}/__init__.py", f"{stem}.py"] if name.split(".")[0] == "xlrating" else []
    # Lower case only, because Windows and macOS would take the class `Kind` for `kind.py`.
    return next((path for path in paths if name.islower() and (_ROOT / path).is_file()), None)


def _imported_by(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
