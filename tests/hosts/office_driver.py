"""The far end of `office.py`. It runs in a Python that has LibreOffice's `uno` module.

Each line that it reads is a method's name and arguments as JSON, and each that it prints a result.
"""

import json
import sys
import time
import traceback
from contextlib import suppress

import uno
import unohelper
from com.sun.star.accessibility.AccessibleRole import LIST
from com.sun.star.accessibility.AccessibleStateType import MODAL
from com.sun.star.awt import XCallback
from com.sun.star.beans import PropertyValue, UnknownPropertyException
from com.sun.star.connection import NoConnectException
from com.sun.star.uno import RuntimeException


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Click(unohelper.Base, XCallback):
    """A click on a menu item, made in LibreOffice's main thread as a real one is."""

    def __init__(self, driver):
        self.driver, self.is_over = driver, False

    def notify(self, url):
        helper = self.driver.services.createInstance("com.sun.star.frame.DispatchHelper")
        try:
            helper.executeDispatch(self.driver.desktop.CurrentFrame, url, "", 0, ())
        finally:
            self.is_over = True


def controls_of(window):
    context = getattr(window, "AccessibleContext", window)
    children = map(context.getAccessibleChild, range(context.AccessibleChildCount))
    return [child.AccessibleContext for child in children]


def texts_in(window):
    for control in controls_of(window):
        yield getattr(control, "Text", "")
        yield from texts_in(control)


def list_in(control):
    """A list box has its choices in a list inside it."""
    return next((part for part in controls_of(control) if part.AccessibleRole == LIST), control)


class StopPress(unohelper.Base, XCallback):
    """Presses Stop as soon as LibreOffice shows that button and takes a click."""

    def __init__(self, services):
        self.toolkit = services.createInstance("com.sun.star.awt.Toolkit")
        self.later = services.createInstance("com.sun.star.awt.AsyncCallback")
        self.later.addCallback(self, None)

    def notify(self, _):
        for control in controls_of(self.toolkit.ActiveTopWindow):
            if control.AccessibleName == "Stop":
                control.doAccessibleAction(0)
                return
        self.later.addCallback(self, None)


class Driver:
    def __init__(self, pipe):
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        deadline = time.monotonic() + 120
        while True:
            try:
                context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
                break
            except NoConnectException:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)
        self.services = context.ServiceManager
        self.desktop = self.services.createInstance("com.sun.star.frame.Desktop")
        self.books, self.clicks = [], []

    def ready(self):
        return True

    def open(self, url, hidden):
        book = self.desktop.loadComponentFromURL(url, "_blank", 0, properties(Hidden=hidden))
        self.books.append(book)
        return len(self.books) - 1

    def front_book(self):
        self.books.append(self.desktop.CurrentComponent)
        return len(self.books) - 1

    def selection(self, book):
        return self.books[book].CurrentSelection.AbsoluteName.replace("$", "")

    def protect(self, book, sheet):
        self.books[book].Sheets.getByName(sheet).protect("")

    def autocompletes(self):
        return self.services.createInstance("com.sun.star.sheet.GlobalSheetSettings").DoAutoComplete

    def click(self, labels):
        """Find an item of the Chess menu by its labels, and click it."""
        provider = self.services.createInstance("com.sun.star.configuration.ConfigurationProvider")
        entry = provider.createInstanceWithArguments(
            "com.sun.star.configuration.ConfigurationAccess",
            properties(nodepath="/org.openoffice.Office.Addons/AddonUI/OfficeMenuBar/org.xlrating"),
        )
        for label in labels:
            entries = map(entry.Submenu.getByName, entry.Submenu.ElementNames)
            entry = next(each for each in entries if each.Title == label)
        if not self.desktop.CurrentFrame:  # An earlier test has closed the last window.
            self.desktop.loadComponentFromURL("private:factory/scalc", "_default", 0, ())
        self.post(entry.URL)

    def post(self, url):
        self.clicks.append(Click(self))
        later = self.services.createInstance("com.sun.star.awt.AsyncCallback")
        later.addCallback(self.clicks[-1], url)

    def await_stop_button(self):
        StopPress(self.services)

    def next_dialog(self):
        """Wait for a dialog, and give its text, controls and choices. None: the command is over."""
        toolkit = self.services.createInstance("com.sun.star.awt.Toolkit")
        while not all(click.is_over for click in self.clicks):
            window, is_modal = toolkit.ActiveTopWindow, False
            # A window may close at any moment, unless it is waiting for an answer.
            with suppress(RuntimeException, UnknownPropertyException, AttributeError):
                if hasattr(window, "execute"):
                    is_modal = window.AccessibleContext.AccessibleStateSet & MODAL
            if is_modal:
                return self.describe(window)
            time.sleep(0.01)
        return None

    def describe(self, window):
        if hasattr(window, "MessageText"):
            return window.MessageText, self.front_window().getChildren(), []
        if "file_name" in (names := self.front_window().getChildren()):
            return window.AccessibleContext.AccessibleName, names, []
        if len(controls_of(window)) == 1:
            return "\n".join(texts_in(window)), names, []
        text, *controls = controls_of(window)
        choices = [item.AccessibleName for item in controls_of(list_in(controls[0]))]
        return text.Text, [each.AccessibleName.lower() for each in controls], choices

    def front_window(self):
        return self.services.createInstance("org.libreoffice.uitest.UITest").getTopFocusWindow()

    def press(self, button):
        if button in self.front_window().getChildren():
            self.front_window().getChild(button).executeAction("CLICK", ())
        else:
            controls = controls_of(self.top_window())
            next(c for c in controls if c.AccessibleName.lower() == button).doAccessibleAction(0)

    def top_window(self):
        return self.services.createInstance("com.sun.star.awt.Toolkit").ActiveTopWindow

    def fill_in(self, text):
        window = self.front_window()
        if "file_name" in window.getChildren():
            window.getChild("file_name").executeAction("TYPE", properties(KEYCODE="CTRL+A"))
            window.getChild("file_name").executeAction("TYPE", properties(TEXT=text))
            self.press("open")
        else:
            field = list_in(controls_of(self.top_window())[1])
            if choices := [item.AccessibleName for item in controls_of(field)]:
                field.selectAccessibleChild(choices.index(text))
            else:
                field.setText(text)
            self.press("ok")

    def sort_by_arrow(self, row, column):
        """Choose Sort Ascending from the filter's arrow in this cell of the sheet in front."""
        cell = properties(AUTOFILTER="", ROW=str(row - 1), COL=str(column - 1))
        self.front_window().getChild("grid_window").executeAction("LAUNCH", cell)
        window = self.services.createInstance("org.libreoffice.uitest.UITest").getFloatWindow()
        for key in "SPACE", "RETURN":
            window.getChild("menu").executeAction("TYPE", properties(KEYCODE=key))
        self.settle()

    def press_keys(self, text):
        """Type into the selected cell, key by key, so that its validation has a say."""
        self.front_window().getChild("grid_window").executeAction("TYPE", properties(TEXT=text))
        self.post(".uno:AcceptFormula")

    def sheet_names(self, book):
        return self.books[book].Sheets.ElementNames

    def cells(self, book, sheet, place):
        found = self.books[book].Sheets.getByName(sheet)
        if place:
            return found.getCellRangeByName(place)
        cursor = found.createCursor()
        cursor.gotoEndOfUsedArea(True)
        return cursor

    def type(self, book, sheet, place, text):
        cell = self.cells(book, sheet, place)
        if cell.Spreadsheet.isProtected() and cell.CellProtection.IsLocked:
            raise PermissionError(f"{sheet}!{place} is locked")
        began = time.perf_counter()
        cell.FormulaLocal = text
        self.books[book].calculate()
        seconds = time.perf_counter() - began
        self.settle()
        return seconds

    def type_and_look(self, book, sheet, place, text, seen_sheet, seen_place):
        """LibreOffice's window calculates only the cells that it draws, and what they need."""
        cell, seen = self.cells(book, sheet, place), self.cells(book, seen_sheet, seen_place)
        began = time.perf_counter()
        cell.FormulaLocal = text
        seen.getDataArray()
        seconds = time.perf_counter() - began
        self.books[book].calculate()
        return seconds

    def settle(self):
        """Wait for what LibreOffice does between one keystroke and the next."""
        self.services.createInstance("com.sun.star.awt.Toolkit").processEventsToIdle()

    def dispatch(self, book, command, arguments):
        frame = self.books[book].CurrentController.Frame
        helper = self.services.createInstance("com.sun.star.frame.DispatchHelper")
        helper.executeDispatch(frame, command, "", 0, properties(**arguments))
        self.settle()

    def enter_array(self, book, sheet, place, formula):
        self.select(book, sheet, place)
        self.dispatch(book, ".uno:InsertMatrix", {"Formula": formula})

    def select(self, book, sheet, place):
        self.books[book].CurrentController.select(self.cells(book, sheet, place))

    def formula(self, book, sheet, place):
        return self.cells(book, sheet, place).FormulaLocal

    def is_modified(self, book):
        return self.books[book].isModified()

    def paste(self, book, sheet, place, rows):
        corner = self.cells(book, sheet, place).RangeAddress
        left, top = corner.StartColumn, corner.StartRow
        block = (
            self.books[book]
            .Sheets.getByName(sheet)
            .getCellRangeByPosition(left, top, left + len(rows[0]) - 1, top + len(rows) - 1)
        )
        block.DataArray = tuple(map(tuple, rows))
        self.books[book].calculate()

    def read(self, book, sheet, place, shown):
        cells = self.cells(book, sheet, place)
        # An error value comes as None, and only the cell's text says which it is.
        return [
            [
                cells.getCellByPosition(x, y).String
                if value is None or (shown and value != "")
                else value
                for x, value in enumerate(row)
            ]
            for y, row in enumerate(cells.DataArray)
        ]

    def calculate_all(self, book):
        began = time.perf_counter()
        self.books[book].calculateAll()
        return time.perf_counter() - began

    def store(self, book, url, kind):
        self.books[book].storeToURL(url, properties(FilterName=kind))

    def close(self, book):
        self.books[book].close(True)

    def function_help(self):
        known = self.services.createInstance("com.sun.star.sheet.FunctionDescriptions")
        described = ({field.Name: field.Value for field in fields} for fields in known)
        return {
            each["Name"]: [
                each["Description"],
                [[a.Name, a.Description] for a in each["Arguments"] or ()],
            ]
            for each in described
        }

    def quit(self):
        for document in self.desktop.Components:
            if hasattr(document, "setModified"):
                document.setModified(False)
        self.desktop.terminate()


if __name__ == "__main__":
    driver = Driver(sys.argv[1])
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        try:
            reply = {"result": getattr(driver, method)(*arguments)}
        except Exception:
            reply = {"error": traceback.format_exc()}
        print(json.dumps(reply), flush=True)
