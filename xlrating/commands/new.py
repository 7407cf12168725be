"""New event: an empty workbook, one with a list's players, an example, or an upgraded copy."""

from pathlib import Path

from xlrating.commands.dialog import Reply, Request
from xlrating.commands.sources import check_new_workbook, opened_workbook
from xlrating.errors import InputError
from xlrating.reading.entry_lists import entries_from
from xlrating.tables.input_tables import Role
from xlrating.workbook.capacity import MOST_SECTIONS, Capacity
from xlrating.workbook.catalog import EXAMPLES, build
from xlrating.workbook.copying import whole_copy
from xlrating.xlsx.sheets import read_workbook


def run(request: Request) -> Reply:
    options = request.options
    template = options["template"]
    path = options["output"] or Path(f"{template}.xlsx")
    check_new_workbook(path, request, options["source"], options["entries"])
    names = _section_names(options["sections"] or [])
    capacity = Capacity(players=options["players"], rounds=options["rounds"], sections=names)
    if source := options["source"]:
        if options["example"] or options["entries"]:
            raise InputError("--from copies a whole workbook. Leave out --example and --entries.")
        with opened_workbook(source) as old:
            copy = whole_copy(old, read_workbook(old), template, capacity)
        return Reply(f"Wrote {path}", files={path: copy.content}, open=path, cautions=copy.notes)
    tables = EXAMPLES[template]() if options["example"] else {}
    notes: list[str] = []
    if options["entries"]:
        if options["example"] or template == "calculator":
            raise InputError("An example and the calculator take no players. Leave out --entries.")
        rows, notes = entries_from(options["entries"])
        tables = {Role.ENTRIES: rows}
    content = build(template, tables, capacity)
    return Reply(f"Wrote {path}", files={path: content}, open=path, cautions=notes)


def _section_names(given: list[str]) -> list[str]:
    if len(given) == 1 and given[0].isdecimal():
        if not 1 <= float(given[0]) <= MOST_SECTIONS:
            raise InputError(f"--sections: a workbook takes from 1 to {MOST_SECTIONS} sections.")
        return [f"Section {number}" for number in range(1, int(given[0]) + 1)]
    return [name.strip() for names in given for name in names.split(",") if name.strip()]
