"""The command "Why this error?": the refusal behind a #VALUE! in a director's own formula."""

from xlrating.commands.dialog import Asking, Question, Reply, Request, Step
from xlrating.functions.declaration import FUNCTIONS, LATEST_REFUSALS


def run(request: Request) -> Step:
    """Have the host calculate the selected cell again, and say what was refused meanwhile."""
    if "formula" not in request.options:
        LATEST_REFUSALS.clear()
        return Question("formula", Asking.RECALCULATION, "")
    formula = str(request.options["formula"]).upper()
    called = [name for name in FUNCTIONS if f"{name}(" in formula]
    if not called:
        return Reply(
            "The selected cell calls none of xlrating's functions. Select the cell that shows "
            "the error, or the one that it takes the error from."
        )
    # Other cells may have been calculated too.
    reasons = dict.fromkeys(
        f"{function} was refused.\n{reason}"
        for function, reason in LATEST_REFUSALS
        if function in called
    )
    return Reply(
        "\n\n".join(reasons)
        or f"Nothing was refused by {' or '.join(called)}. If the cell shows an error, it comes "
        "from the rest of the formula, or from a cell that it uses. Fix that first."
    )
