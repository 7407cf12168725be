"""Calculate a workbook with no spreadsheet program."""

from xlrating.commands.dialog import Reply, Request
from xlrating.commands.sources import check_suffix, opened_workbook, refuse_format_1
from xlrating.saving import check_targets
from xlrating.wording import counted
from xlrating.xlsx.editing import calculate


def run(request: Request) -> Reply:
    source, copy = request.options["file"], request.options["output"]
    target, overwrites = copy or source, request.options["force"] or not copy
    check_targets([target], overwrite=overwrites)
    with opened_workbook(source) as content:
        refuse_format_1(content)
        calculation = calculate(content)
    check_suffix(source, target)
    cautions = [
        f"{problem.location}: {line}"
        for problem in calculation.refusals + calculation.left_alone
        for line in problem.text.split("\n")
    ]
    summary = f"Calculated {counted(calculation.formulas, 'formula')} and saved {target}."
    if calculation.left_alone:
        left = counted(len(calculation.left_alone), "formula")
        summary += (
            f" Left {left} with the old value, which may be out of date until a spreadsheet "
            "program calculates the workbook."
        )
    files = {target: calculation.content}
    return Reply(summary, files=files, overwrites=overwrites, cautions=cautions)
