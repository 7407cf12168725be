"""Compare a rated crosstable with our result, and explain each difference."""

from functools import partial

from xlrating.commands.dialog import Progress, Reply, Request
from xlrating.commands.printing import tables_reply
from xlrating.commands.rate import overrule
from xlrating.commands.sources import event_of
from xlrating.errors import InputError
from xlrating.rating.audit import audit_tables
from xlrating.rating.event import Run


def run(request: Request) -> Reply:
    event = event_of(request)
    overrule(event, request)
    if not any(entry.published for section in event.sections for entry in section.entries):
        raise InputError(
            f"{request.options['file']} holds no published ratings to compare with. Give the "
            "crosstable that US Chess printed after rating the event, or its standings as JSON."
        )
    tables = audit_tables(event, partial(_tell, request))
    return tables_reply(tables, request.options["format"], "ratings, audited")


def _tell(request: Request, run: Run, share: float) -> None:
    label = f"Fitting {run.section.name or 'the section'}, {run.kind.name}"
    request.on_progress(Progress(label, share))
