"""A workbook file as what it is, a zip of named parts, and why one is refused."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import unquote
from xml.etree import ElementTree

from xlrating.errors import FileError
from xlrating.limits import MAX_CELLS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from xlrating.xlsx.references import read_area
from xlrating.xlsx.workbook import Area

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


def damaged(cause: str) -> FileError:
    """The refusal of a file that breaks the format."""
    return FileError(
        f"The workbook is damaged: {cause}. Use another copy, or let Excel or LibreOffice repair "
        "it and save it again."
    )


def unreadable_cells() -> FileError:
    """The refusal of a file whose cells break the format."""
    return damaged("its cells cannot be read")


def encrypted() -> FileError:
    """The refusal of a file with a password."""
    return FileError("The workbook has a password. Save a copy without one, and use that.")


def check_unencrypted(content: bytes) -> None:
    """Refuse a file of the old Office kind if it only wraps a workbook that has a password."""
    if "EncryptedPackage".encode("utf-16-le") in content:
        raise encrypted()


def too_large(limit: int, when: str) -> FileError:
    """The refusal of a file of more bytes than the limit."""
    return FileError(
        f"The workbook is over the limit of {limit // 1_000_000} MB{when}. "
        "Copy the sheets that you need into a new workbook."
    )


def too_many_cells() -> FileError:
    """The refusal of a file of more cells than the limit."""
    return FileError(
        f"The workbook is larger than the limit of {MAX_CELLS:,} cells allows. "
        "Copy the sheets that you need into a new workbook."
    )


def check_room(cells_left: int) -> None:
    """Refuse a file that has used up the cells allowed."""
    if cells_left < 0:
        raise too_many_cells()


Parts = Mapping[str, bytes]

CONTENT_TYPES = "[Content_Types].xml"
SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
SAVE_AS_XLSX = "Open it in the program that made it, and save it as an Excel Workbook (.xlsx)."

_QUICK_COMPRESSION = 1
_MAX_PARTS = 20_000
_OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1")
_OTHER_KINDS = {
    "content.xml": "an OpenDocument file, such as .ods",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "word/document.xml": "a Word document",
    "Index/Document.iwa": "an Apple Numbers file",
}


def read_parts(content: bytes) -> dict[str, bytes]:
    """The parts of an .xlsx or .xlsm file by name. Any other file is refused."""
    _check_container(content)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
            _check_members(members)
            parts = {member.filename: _unpacked(archive, member) for member in members}
    except ZIP_FAULTS as error:
        raise damaged("it is cut short or cannot be unpacked") from error
    workbook_part(parts)
    return parts


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Asking for the declared size keeps a member that lies about it from unpacking further."""
    return archive.open(member).read(member.file_size + 1)


def _check_container(content: bytes) -> None:
    if len(content) > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES, "")
    if content.startswith(_OLD_OFFICE):
        check_unencrypted(content)
        raise FileError(f"This is a file of an old Office kind, such as .xls. {SAVE_AS_XLSX}")
    if not content.startswith(b"PK"):
        raise FileError(f"This is not a workbook. {SAVE_AS_XLSX}")


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    names = {member.filename for member in members}
    if any(member.flag_bits & 1 for member in members):
        raise encrypted()
    for name, kind in _OTHER_KINDS.items():
        if name in names:
            raise FileError(f"This is {kind}. {SAVE_AS_XLSX}")
    if CONTENT_TYPES not in names:
        raise FileError("This is a zip file, but not a workbook. Unpack it and use what is inside.")
    if len(members) > _MAX_PARTS or sum(m.file_size for m in members) > MAX_UNPACKED_BYTES:
        raise too_large(MAX_UNPACKED_BYTES, " when unpacked")
    if len(names) < len(members):
        raise damaged("two of its parts have one name")
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise damaged("it is packed in a way that workbooks are not")


def write_parts(parts: Parts, *, compress: bool = True) -> bytes:
    """The parts as a zip file. It records no time or system, so it is the same on every run."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(parts, key=lambda name: name != CONTENT_TYPES):
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            member.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            archive.writestr(member, parts[name], compresslevel=_QUICK_COMPRESSION)
    return content.getvalue()


def part_text(parts: Parts, name: str) -> str:
    """A part's content as text."""
    try:
        return parts[name].decode()
    except (KeyError, UnicodeDecodeError) as error:
        raise damaged(f"its part {name} is missing or unreadable") from error


def part_xml(parts: Parts, name: str) -> ElementTree.Element:
    """A part's root element."""
    try:
        return ElementTree.fromstring(parts[name])
    except (LookupError, ValueError, ElementTree.ParseError) as error:
        raise damaged(f"its part {name} is missing or unreadable") from error


@dataclass(frozen=True, slots=True)
class Relationship:
    """A link from one part to another."""

    id: str
    kind: str
    """The last word of its type, such as `worksheet`."""
    target: str
    """A part's name, or an address outside the file."""


def relationships_part(name: str) -> str:
    """The name of the part that lists what this one points to."""
    folder, file = posixpath.split(name)
    return posixpath.join(folder, "_rels", f"{file}.rels")


def relationships(parts: Parts, name: str) -> list[Relationship]:
    """What a part points to. The package itself has the name `""`."""
    if relationships_part(name) not in parts:
        return []
    found = []
    for link in part_xml(parts, relationships_part(name)):
        target = link.get("Target", "")
        if link.get("TargetMode") != "External":
            path = posixpath.join("/", posixpath.dirname(name), unquote(target))
            target = posixpath.normpath(path).lstrip("/")
        found.append(Relationship(link.get("Id", ""), link.get("Type", "").split("/")[-1], target))
    return found


def pointed_to(parts: Parts, name: str, path: str) -> list[tuple[str, Relationship]]:
    """For each element at `path` in a part: its name, and the relationship that it refers to."""
    by_id = {link.id: link for link in relationships(parts, name)}
    found = []
    for element in part_xml(parts, name).iterfind(path):
        key = next((value for key, value in element.items() if key.endswith("}id")), None)
        if key not in by_id:
            raise damaged(f"{name} refers to a part that is missing")
        found.append((element.get("name", ""), by_id[key]))
    return found


def workbook_part(parts: Parts) -> str:
    """The name of the part that lists the sheets and the defined names."""
    for link in relationships(parts, ""):
        if link.kind == "officeDocument" and link.target in parts:
            if not part_xml(parts, link.target).tag.endswith("}workbook"):
                raise FileError(f"This is not a workbook. {SAVE_AS_XLSX}")
            return link.target
    raise damaged("its list of sheets is missing")


def sheet_links(parts: Parts) -> list[tuple[str, Relationship]]:
    """The name on each tab, from left to right, with the link to its worksheet or chart."""
    return pointed_to(parts, workbook_part(parts), "{*}sheets/{*}sheet")


def worksheet_parts(parts: Parts) -> dict[str, str]:
    """The name of each worksheet's part, by the name on its tab, from left to right."""
    return {name: link.target for name, link in sheet_links(parts) if link.kind == "worksheet"}


def workbook_link(parts: Parts, kind: str) -> str:
    """The name of the workbook's part of a kind such as `styles`. Empty if it has none."""
    links = relationships(parts, workbook_part(parts))
    return next((link.target for link in links if link.kind == kind and link.target in parts), "")


def workbook_setting(parts: Parts, element: str, attribute: str) -> str:
    """One of the workbook's options. Empty if it is not set."""
    found = part_xml(parts, workbook_part(parts)).find(f"{{*}}{element}")
    return "" if found is None else found.get(attribute, "")


def counts_from_1904(parts: Parts) -> bool:
    """Whether the workbook's date numbers begin in 1904, and not in 1900."""
    return workbook_setting(parts, "workbookPr", "date1904") in ("1", "true")


def definitions(parts: Parts) -> dict[tuple[str, str], str]:
    """Each name's formula, by the sheet that owns the name (or `""`) and the name."""
    owners = {str(index): tab for index, tab in enumerate(tab_names(parts))}
    workbook = part_xml(parts, workbook_part(parts))
    found = {}
    for name in workbook.iterfind("{*}definedNames/{*}definedName"):
        owner = owners.get(name.get("localSheetId", ""), "")
        found[owner, name.get("name", "")] = name.text or ""
    return found


def named_areas(parts: Parts) -> dict[str, Area]:
    """The workbook's names that stand for one rectangle, in lower case."""
    tabs = {tab.lower(): tab for tab in tab_names(parts)}
    areas = {}
    for (owner, name), formula in definitions(parts).items():
        area = read_area(formula.strip().removeprefix("="))
        if not owner and area and area.sheet.lower() in tabs:
            areas[name.lower()] = area._replace(sheet=tabs[area.sheet.lower()])
    return areas


def tab_names(parts: Parts) -> list[str]:
    """The name of each sheet, a chart's too, from left to right."""
    return [name for name, _ in sheet_links(parts)]
