"""The functions in Excel on a Mac or the web: one main.py for xlwings Lite, kept in a workbook."""

import base64
import json
import zlib
from collections.abc import Iterator
from importlib.metadata import version
from modulefinder import ModuleFinder
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_OID, uuid5
from xml.sax.saxutils import quoteattr

import xlrating
from xlrating import __version__
from xlrating.errors import FileError
from xlrating.functions import FUNCTIONS
from xlrating.functions.declaration import WorksheetFunction
from xlrating.xlsx.package import Parts, Relationship, part_xml, relationships, write_parts
from xlrating.xlsx.part_editing import (
    OFFICE_RELATIONSHIPS,
    add_child,
    attach,
    children,
    detach,
    editing,
    free_name,
)
from xlrating.xlsx.spellings import LITE_PREFIX, spelled_for_lite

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

PYODIDE_VERSION = "0.27.5"

_STORE_ID = "wa200008175"
_RELATIONSHIPS = "http://schemas.microsoft.com/office/2011/relationships"
_NAMESPACES = "http://schemas.microsoft.com/office/webextensions"
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/main"
_EXTENSION = f"""\
<we:webextension xmlns:we="{_NAMESPACES}/webextension/2010/11" id="{{%(id)s}}">\
<we:reference id="{_STORE_ID}" version="1.0.0.0" store="en-US" storeType="OMEX"/>\
<we:alternateReferences/><we:properties>%(properties)s</we:properties><we:bindings/>\
<we:extLst xmlns:a="{_DRAWING}">\
<a:ext uri="{{D87F86FE-615C-45B5-9D79-34F1136793EB}}"><we:containsCustomFunctions/></a:ext>\
<a:ext uri="{{7C84B067-C214-45C3-A712-C9D94CD141B2}}">\
<we:customFunctionIdList>%(functions)s</we:customFunctionIdList></a:ext>\
</we:extLst></we:webextension>"""


def main_py() -> str:
    """The script: a wrapper for each function, and the functions' source as a zip file."""
    core = write_parts(_sources())
    return "".join(
        [
            f"{_FIRST_LINE}\n",
            _OPENING.format(version=__version__),
            *map(_wrapper, FUNCTIONS.values()),
            _CORE.format(encoded=base64.encodebytes(core).decode(), checksum=zlib.crc32(core)),
            f"\n{_LAST_LINE}\n",
        ]
    )


def _is_only_ours(script: str) -> bool:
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


def _sources() -> dict[str, bytes]:
    """All of xlrating that the functions import, by paths such as `xlrating/errors.py`."""
    root = Path(xlrating.__file__).parents[1]
    finder = ModuleFinder([str(root)])
    finder.import_hook("xlrating.functions")
    ours = [module for name, module in finder.modules.items() if name.startswith("xlrating")]
    paths = sorted(Path(module.__file__) for module in ours)  # type: ignore[attr-defined]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def with_lite_code(original: Parts) -> dict[str, bytes]:
    """The workbook with its formulas spelled for xlwings Lite, and with main.py inside."""
    parts = without_lite_code(spelled_for_lite(original))
    if any(_lite_code(parts)):
        raise FileError(
            "The workbook already has code of its own for xlwings Lite, which would be lost. "
            "Run `xlrating convert --for lite -o main.py`, and paste that below your code."
        )
    panes = _panes_part(parts) or _add_panes_part(parts)
    key = attach(
        parts,
        panes,
        free_name(parts, "xl/webextensions/webextension{}.xml"),
        _extension(),
        type_uri=f"{_RELATIONSHIPS}/webextension",
        content_type="application/vnd.ms-office.webextension+xml",
    )
    with editing(parts, panes) as root:
        placing = {"dockstate": "right", "visibility": "0", "width": "400", "row": "1"}
        pane = add_child(root, "taskpane", placing)
        add_child(pane, "webextensionref", {"xmlns:r": OFFICE_RELATIONSHIPS, "r:id": key})
    return parts


def without_lite_code(original: Parts) -> dict[str, bytes]:
    """The workbook without our main.py. Code that is not ours stays."""
    parts = dict(original)
    for panes, link, code in _lite_code(original):
        if _is_only_ours(code):
            detach(parts, panes, link)
            _remove_pane(parts, panes, link.id)
    return parts


def _extension() -> str:
    settings = {
        "main.py": main_py(),
        "requirements.txt": f"xlwings=={version('xlwings')}\npython-dotenv\npyodide-http\nblack\n",
        "pyodideVersion": PYODIDE_VERSION,
    }
    return _EXTENSION % {
        "id": str(uuid5(NAMESPACE_OID, "xlrating")).upper(),
        "properties": "".join(
            f'<we:property name="{name}" value={quoteattr(json.dumps(value))}/>'
            for name, value in settings.items()
        ),
        "functions": "".join(
            f"<we:customFunctionIds>{LITE_PREFIX}{name}</we:customFunctionIds>"
            for name in FUNCTIONS
        ),
    }


def _lite_code(parts: Parts) -> Iterator[tuple[str, Relationship, str]]:
    """The list of task panes, its link to Lite, and Lite's main.py."""
    if panes := _panes_part(parts):
        for link in relationships(parts, panes):
            extension = part_xml(parts, link.target)
            stores = extension.iterfind(".//{*}reference")
            if any(store.get("id", "").lower() == _STORE_ID for store in stores):
                script = extension.find("*/{*}property[@name='main.py']")
                yield panes, link, "" if script is None else _decoded(script.get("value", ""))


def _decoded(setting: str) -> str:
    try:
        return str(json.loads(setting))
    except ValueError:
        return setting


def _panes_link(parts: Parts) -> Relationship | None:
    return next((x for x in relationships(parts, "") if x.kind == "webextensiontaskpanes"), None)


def _panes_part(parts: Parts) -> str | None:
    link = _panes_link(parts)
    return link.target if link else None


def _add_panes_part(parts: dict[str, bytes]) -> str:
    name = "xl/webextensions/taskpanes.xml"
    attach(
        parts,
        "",
        name,
        f'<wetp:taskpanes xmlns:wetp="{_NAMESPACES}/taskpanes/2010/11"/>',
        type_uri=f"{_RELATIONSHIPS}/webextensiontaskpanes",
        content_type="application/vnd.ms-office.webextensiontaskpanes+xml",
    )
    return name


def _remove_pane(parts: dict[str, bytes], panes: str, key: str) -> None:
    with editing(parts, panes) as root:
        for pane in children(root):
            if any(ref.getAttributeNS(OFFICE_RELATIONSHIPS, "id") == key for ref in children(pane)):
                root.removeChild(pane)
    if not children(root) and (link := _panes_link(parts)):
        detach(parts, "", link)
