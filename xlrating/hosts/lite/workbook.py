"""A workbook that carries main.py, stored where xlwings Lite keeps a workbook's code."""

import json
from collections.abc import Iterator
from importlib.metadata import version
from uuid import NAMESPACE_OID, uuid5
from xml.sax.saxutils import quoteattr

from xlrating.errors import FileError
from xlrating.functions import FUNCTIONS
from xlrating.hosts.lite.script import is_only_ours, main_py
from xlrating.xlsx.package import Parts, Relationship, part_xml, relationships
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
        if is_only_ours(code):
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
