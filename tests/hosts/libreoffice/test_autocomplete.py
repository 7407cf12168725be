"""Autocomplete is off in our workbooks from the first keystroke, and on again afterward."""

import pytest

from tests.hosts.office import started
from xlrating.workbook.catalog import EXAMPLES, build


@pytest.fixture(params=["as built", "saved.xlsx", "saved.ods"])
def workbook(installed, tmp_path, request):
    (path := tmp_path / "built.xlsx").write_bytes(build("swiss", EXAMPLES["swiss"]()))
    if request.param != "as built":
        with started(installed) as office, office.open(path) as book:
            book.save(path := tmp_path / request.param)
    return path


def test_in_a_libreoffice_that_has_just_started(installed, workbook):
    with started(installed, dialogs=True) as office:
        assert office.ask("autocompletes")
        with office.open(workbook, hidden=False):
            office.ask("settle")
            assert not office.ask("autocompletes")
        assert office.ask("autocompletes")
