"""The command convert: a workbook, or the functions alone, for another spreadsheet program."""

import sys
from pathlib import Path, PurePath

from xlrating.commands.dialog import Reply, Request
from xlrating.commands.sources import check_suffix, opened_workbook, refuse_format_1
from xlrating.errors import InputError
from xlrating.hosts.excel.location import ADDIN_NAME, addin_path
from xlrating.hosts.libreoffice.extension import extension_parts
from xlrating.hosts.lite import main_py, with_lite_code, without_lite_code
from xlrating.xlsx.package import Parts, read_parts, write_parts
from xlrating.xlsx.spellings import spelled_bare, spelled_for_excel

PROGRAMS = {
    "excel": "Excel on Windows, with the xlrating add-in",
    "libreoffice": "LibreOffice",
    "lite": "Excel with xlwings Lite (experimental)",
}


def convert(request: Request) -> Reply:
    source, output, program = (request.options[name] for name in ("file", "output", "program"))
    if source is None:
        converted = _functions_alone(program, output)
    else:
        with opened_workbook(source) as content:
            refuse_format_1(content)
            converted = write_parts(_converted(read_parts(content), program))
        check_suffix(source, output)
    return Reply(f"Saved {output}, for {PROGRAMS[program]}.", files={output: converted})


def _converted(parts: Parts, program: str) -> Parts:
    if program == "lite":
        return with_lite_code(parts)
    if program == "libreoffice":
        return spelled_bare(without_lite_code(parts))
    # Away from Windows the path is unknown, and the add-in fixes a link that has its file name.
    addin = addin_path() if sys.platform == "win32" else PurePath(ADDIN_NAME)
    return spelled_for_excel(without_lite_code(parts), addin)


def _functions_alone(program: str, output: Path) -> bytes:
    wanted = program, output.suffix.lower()
    if wanted == ("lite", ".py"):
        return main_py().encode()
    if wanted == ("libreoffice", ".oxt"):
        return write_parts(extension_parts())
    raise InputError(
        "Name the workbook to convert. For the functions on their own, use "
        "`--for lite -o main.py` or `--for libreoffice -o xlrating.oxt`."
    )
