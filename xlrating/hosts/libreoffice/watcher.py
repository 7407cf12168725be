"""What the extension does unasked, from the first call of one of its functions.

It starts no sooner, because where LibreOffice's Python is broken, starting it ends LibreOffice.
"""

from typing import Any

import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.document import XDocumentEventListener
from com.sun.star.util import XModifyListener

from xlrating.hosts.libreoffice.autocomplete import set_autocomplete_for
from xlrating.hosts.libreoffice.fixing import fix_skipped_arguments, fix_tables
from xlrating.hosts.libreoffice.services import is_spreadsheet, service


class Watcher(unohelper.Base, XDocumentEventListener, XModifyListener, XCallback):
    """Fixes formulas as workbooks open and change, and keeps autocomplete out of ours."""

    def __init__(self) -> None:
        self._when_idle = service("awt.AsyncCallback")
        # By RuntimeUID, since one document comes as several objects that hash differently.
        self._watched: dict[str, Any] = {}
        self._changed: set[str] = set()
        self._with_new_tables: set[str] = set()
        self._fixed: set[str] = set()
        documents = service("frame.GlobalEventBroadcaster")
        documents.addDocumentEventListener(self)
        for document in filter(is_spreadsheet, documents):
            self._watch(document)
            self._fix_soon(document)
        set_autocomplete_for(service("frame.Desktop").CurrentComponent)

    def admits_table(self, document: Any) -> bool:
        """Note that a table is being calculated, and say whether Calc can safely be given it.

        Its formula is fixed later, since no cell can be changed during a calculation. Until then
        a look-up that matches parts of cells would end LibreOffice.
        """
        if not is_spreadsheet(document):
            return True
        self._with_new_tables.add(document.RuntimeUID)
        self._fix_soon(document)
        return bool(document.MatchWholeCell) or document.RuntimeUID in self._fixed

    def documentEventOccured(self, event: Any) -> None:
        document = event.Source
        if not is_spreadsheet(document):
            return
        if event.EventName in ("OnCreate", "OnLoadFinished"):
            self._watch(document)
            self._fix(document, document.Sheets)
        elif event.EventName == "OnFocus":
            set_autocomplete_for(document)
        elif event.EventName in ("OnUnfocus", "OnUnload"):
            in_front = service("frame.Desktop").CurrentComponent
            set_autocomplete_for(None if in_front == document else in_front)

    def modified(self, event: Any) -> None:
        self._fix_soon(event.Source)

    def notify(self, _: object) -> None:
        """Called when LibreOffice is idle, so once for a macro's thousand changes."""
        changed, self._changed = self._changed, set()
        for key in changed & self._watched.keys():
            document = self._watched[key]
            view = document.CurrentController  # A print preview has no active sheet.
            self._fix(document, [view.ActiveSheet] if hasattr(view, "ActiveSheet") else [])

    def disposing(self, event: Any) -> None:
        self._watched = {key: each for key, each in self._watched.items() if each != event.Source}

    def _watch(self, document: Any) -> None:
        if document.RuntimeUID not in self._watched:
            self._watched[document.RuntimeUID] = document
            document.addModifyListener(self)

    def _fix_soon(self, document: Any) -> None:
        if not self._changed:
            self._when_idle.addCallback(self, None)
        self._changed.add(document.RuntimeUID)

    def _fix(self, document: Any, edited_sheets: Any) -> None:
        """Looking for errors calculates a sheet, so that is done only where it must be."""
        for sheet in edited_sheets:
            fix_skipped_arguments(document, sheet)
        key = document.RuntimeUID
        if key not in self._with_new_tables:
            return
        self._with_new_tables.remove(key)
        tables_were_withheld = not (document.MatchWholeCell or key in self._fixed)
        for sheet in document.Sheets:
            fix_tables(document, sheet)
        self._fixed.add(key)
        if tables_were_withheld:
            document.calculateAll()
