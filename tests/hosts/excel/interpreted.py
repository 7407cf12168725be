"""The VBA of a built .xlam, run by pyOpenVBA's interpreter in its model of Excel.

The interpreter cannot call a DLL, and its Excel has no links, function wizard, dialogs, printed
pages or WithEvents. Those are supplied here.
"""

from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from pyopenvba import ExcelFile
from pyopenvba.apps.excel import Application, ExcelApplication, Range, Workbook, Worksheet
from pyopenvba.apps.excel._calc import Calculator, Compiled
from pyopenvba.apps.excel._engine_book import ERROR_NUMBERS, scalar
from pyopenvba.apps.excel._io import save_workbook
from pyopenvba.apps.excel._model import Workbooks
from pyopenvba.formula._calc.evaluator import Context
from pyopenvba.formula._calc.nodes import Missing
from pyopenvba.formula._calc.values import Array, CellError, Empty
from pyopenvba.interpreter import (
    EMPTY,
    MISSING,
    VBAArray,
    VBAErrorValue,
    VBAInt,
    VBAObject,
    VBARuntimeError,
    member,
    method,
    setter,
)

from xlrating.errors import FileError
from xlrating.functions import FUNCTIONS
from xlrating.hosts.excel.addin import FORM, FORM_CONTROLS

ERROR_BASE = 0x800A0000 - 2**32
LEFT_OUT = 0x80020004 - 2**32
"""What COM carries for an argument that is left out, and for refused input."""

_DECLARED = """
Function StrPtr(text)
    StrPtr = text
End Function
Function LoadLibraryW(path)
    LoadLibraryW = Application.Dlls.Load(path)
End Function
Function GetCurrentDirectoryW(size, buffer)
    Application.Dlls.NoteFolder
End Function
Function SetCurrentDirectoryW(path)
    SetCurrentDirectoryW = Application.Dlls.Enter(path)
End Function
Function XLPyDLLActivateAuto(result, commandLine, mode)
    On Error Resume Next
    Set result = Application.Dlls.Activate(commandLine)
    If Err.Number <> 0 Then result = Err.Description: XLPyDLLActivateAuto = -1
End Function
Function GetSetting(program, section, key, default)
    GetSetting = Application.Dlls.Setting(key)
End Function
Sub Unload(form)
End Sub
Function MessageBoxW(owner, text, title, style)
    MessageBoxW = Application.Dlls.ShowMessage(text, style)
End Function
"""
_FORM_BASE = """
Public Sub Show()
    Select Case Application.Dlls.ShowForm(PromptBox, ChoiceList, AnswerBox, OkButton)
    Case "OK": OkButton_Click
    Case "Cancel": CancelButton_Click
    End Select
End Sub
Public Sub Hide()
End Sub
Private Sub Class_Initialize()
    {controls}
    UserForm_Initialize
End Sub
"""

_MESSAGE_STYLES = {0x30: "warning", 0x40: "information", 0x124: "yes or no"}
MESSAGES = ("warning", "information", "long message")
OK, YES, NO = 1, 6, 7
ENTER = "the Enter key"


class Director:
    """Gives prepared answers, and notes each dialog as its kind and what it shows."""

    def __init__(self):
        self.answers, self.seen = [], []

    def sees(self, kind, *shown):
        self.seen.append((kind, *shown))
        return OK if kind in MESSAGES else self.answers.pop(0)


class Excel(ExcelApplication):
    """Excel with the add-in loaded and one blank workbook open."""

    def __init__(self, addin, system=None):
        super().__init__()
        self.application.__class__ = _Application
        self.application.workbooks_.__class__ = _Workbooks
        self.application.excel = self
        self.application.descriptions = {}
        self.application.protected_views = 0
        self.application.director = self.director = Director()
        self.addin = self.add_workbook()
        self.addin.__class__ = _Workbook
        self.addin.full_name = str(addin)
        with ExcelFile(addin) as file:
            sources = file.vba_modules()
        del sources["Sheet1"]
        self._events = self.add_module(
            sources.pop("ThisWorkbook").replace("WithEvents ", ""),
            name="ThisWorkbook",
            kind="document",
        )
        self.add_module(_as_class(sources.pop(FORM)), name=FORM, kind="class")
        declares = {}
        for name, source in sources.items():
            module = self.add_module(source, name=name)
            declares |= {each.name: each.library for each in module.parsed.declares}
            module.parsed.declares.clear()
            module.declares.clear()
        self.application.dlls = _Dlls(system, declares["XLPyDLLActivateAuto"], self.director)
        self.add_module(_DECLARED, name="Declared")
        _supply_members(self.add_workbook())

    def open_book(self, path, links=()):
        book = _supply_members(self.open_workbook(path))
        book.links = list(links)
        return book

    def click(self, key, *answers):
        """Choose an item of the Chess tab and answer its dialogs. Gives its closing message."""
        _supply_members(self.workbook)
        self.director.answers[:], self.director.seen[:] = answers, []
        self.interpreter.run("ChooseItem", [_Control(key)])
        assert not self.director.answers, self.director.seen
        kind, text, *_ = self.director.seen[-1] if self.director.seen else ("", "")
        return text if kind in MESSAGES else None

    def raise_event(self, handler, *arguments):
        self.interpreter.initialise()
        procedure = self._events.procedure(handler)
        self.interpreter.call(
            procedure, self._events, list(arguments), {}, me=self.addin.vba_document
        )

    def keeping_stored_values(self):
        """A context in which no cell is calculated. The interpreter is slow on a whole event."""
        self.application.vba_set("Calculation", -4135)
        return patch.object(Calculator, "_compiled", lambda *_: Compiled(None))

    @contextmanager
    def cells_calling_addin(self):
        """Let the interpreter's formulas call the add-in's wrappers, with each range's values."""
        built_in = Context._call

        def call(context, node):
            name = node.function.rpartition("!")[2]
            if name not in FUNCTIONS:
                return built_in(context, node)
            arguments = [_from_formula(context, argument) for argument in node.args]
            answer = self.interpreter.run(name, arguments)
            if not isinstance(answer, VBAArray):
                return scalar(answer)
            rows = to_com(answer) if answer.dimensions == 2 else [to_com(answer)]
            return Array([list(map(scalar, row)) for row in rows])

        with patch.object(Context, "_call", call):
            yield

    def range(self, address, sheet=1):
        return self.sheet(sheet).sheet.vba_get("Range", [address])

    def cell_under(self, sheet, heading, down=1):
        """A cell of the column with this heading."""
        cells = f'Worksheets("{sheet}").Range("A1:AZ12")'
        found = f'{cells}.Find("{heading}", , xlValues, xlWhole, xlByRows)'
        return self.evaluate(f"{found}.Offset({down}).Address(False, False)")

    def type_under(self, sheet, heading, text, down=1):
        self.sheet(sheet).set_value(self.cell_under(sheet, heading, down), text)

    def column(self, sheet, heading, height=6):
        cells = f'Worksheets("{sheet}").Range("{self.cell_under(sheet, heading)}")'
        return [value for [value] in self.evaluate(f"{cells}.Resize({height}).Value2")]

    def argument(self, cells):
        """What Excel hands to a wrapper. Rows, as COM has them, become a Range in a new sheet."""
        if not isinstance(cells, tuple):
            return MISSING if cells == LEFT_OUT else _from_com(cells)
        sheet = self.workbook.vba_get("Worksheets").vba_get("Add")
        for row, values in enumerate(cells, 1):
            for column, value in enumerate(values, 1):
                if value is not None:
                    sheet.cell(row, column, create=True).value = _from_com(value)
        # The interpreter cuts a range down to the part of the sheet that is in use.
        sheet.cell(len(cells) + 1, len(cells[0]) + 1, create=True).value = "end"
        return sheet.vba_get("Range", ["A1"]).vba_get("Resize", [len(cells), len(cells[0])])

    def call(self, name, *arguments):
        """A wrapper's answer. An error value is its code in COM."""
        return to_com(self.interpreter.run(name, list(arguments)))


def _from_formula(context, argument):
    def cell(value):
        if isinstance(value, CellError):
            return ERROR_BASE + ERROR_NUMBERS[value.code]
        return None if isinstance(value, Empty) else value

    if isinstance(argument, Missing):
        return MISSING
    rows = [list(map(cell, row)) for row in context.array_of(context.evaluate(argument)).rows]
    return _from_com(rows[0][0]) if len(rows) == len(rows[0]) == 1 else as_value2(rows)


def _as_class(form):
    """The form's code, with a variable for each control and what it inherits from UserForm."""
    names = [name for _, name, _ in FORM_CONTROLS]
    declared = f"""Option Explicit
Dim {", ".join(names)}
Const fmScrollBarsVertical = 2, fmEnterFieldBehaviorRecallSelection = 1
"""
    made = "\n".join(f"Set {name} = Application.Dlls.NewControl()" for name in names)
    return declared + form.partition("Option Explicit")[2] + _FORM_BASE.format(controls=made)


def _joined(text):
    """VBA holds a rare letter as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16")


def to_com(value):
    if isinstance(value, VBAArray):
        cells = [to_com(item) for item in value.items]
        height = value.bounds[0][1] - value.bounds[0][0] + 1
        if value.dimensions == 1:
            return tuple(cells)
        return tuple(tuple(cells[row::height]) for row in range(height))
    if isinstance(value, VBAErrorValue):
        return ERROR_BASE + value.number
    if value is EMPTY or value is MISSING:
        return None if value is EMPTY else LEFT_OUT
    assert not isinstance(value, VBAObject), "Python must be sent values, not objects"
    return int(value) if isinstance(value, VBAInt) else value


def as_value2(rows):
    """Rows as a range's Value2 gives them, counted from 1."""
    by_column = [_from_com(cell) for column in zip(*rows, strict=True) for cell in column]
    return VBAArray([(1, len(rows)), (1, len(rows[0]))], items=by_column)


def _from_com(value):
    if not isinstance(value, tuple):
        if isinstance(value, int) and value < ERROR_BASE + 2100:
            return VBAErrorValue(448 if value == LEFT_OUT else value - ERROR_BASE)
        return EMPTY if value is None else value
    if not isinstance(value[0], tuple):
        return VBAArray([(0, len(value) - 1)], items=list(map(_from_com, value)))
    by_column = [cell for column in zip(*value, strict=True) for cell in column]
    return VBAArray([(0, len(value) - 1), (0, len(value[0]) - 1)], items=by_column)


class _Dlls(VBAObject):
    """Hands the add-in's Declares to `system`, which is Windows itself or a stand-in for it."""

    def __init__(self, system, library, director):
        self.system, self.library, self.director = system, library, director

    @method
    def ShowMessage(self, text, style):
        return self.director.sees(_MESSAGE_STYLES[style], text)

    @method
    def NewControl(self):
        return _FormControl()

    @method
    def ShowForm(self, prompt, choices, answer, ok):
        """Returns the button that the director presses. False is Cancel, as in Excel's dialogs."""
        text = prompt.text.replace("\r\n", "\n")
        if choices.visible:
            given = self.director.sees("choice", text, choices.items)
            given = given(choices.items) if callable(given) else given
            if given not in (False, ENTER):
                choices.listindex = choices.items.index(given)
        elif answer.visible:
            given = answer.text = self.director.sees("text", text, answer.text)
        else:
            given = self.director.sees("long message", text)
        return "OK" if given is not False and ok.visible else "Cancel"

    @method
    def Setting(self, key):
        return self.system.setting(key)

    @method
    def Load(self, path):
        return self.system.load(_joined(path))

    @method
    def NoteFolder(self):
        self.noted = self.system.folder()
        return EMPTY

    @method
    def Enter(self, path):
        # The interpreter has no addresses, so the buffer for the old folder was left blank.
        return int(self.system.enter(_joined(path).strip("\0") or self.noted))

    @method
    def Activate(self, command):
        try:
            return _Server(self.system.activate(self.library, command))
        except FileError as error:
            raise VBARuntimeError(1000, str(error)) from error


class _Server(VBAObject):
    def __init__(self, server):
        self.server = server

    @method
    def CallUDF(self, module, name, arguments):
        cells = to_com(arguments)
        try:
            return _from_com(self.server.CallUDF(module, name, cells))
        except Exception as error:
            raise VBARuntimeError(440, str(error)) from error


class _Counted(VBAObject):
    def __init__(self, count):
        self.count = count

    @member
    def Count(self):
        return self.count


class _Control(VBAObject):
    def __init__(self, key):
        self.key = key

    @member
    def ID(self):
        return self.key


class _FormControl(VBAObject):
    """Keeps whatever is set. The static analysis checks the names against Microsoft Forms."""

    visible, top, height = True, 0, 0

    def __init__(self):
        self.items = []

    def vba_get(self, name, arguments=(), *rest, **named):
        if name == "AddItem":
            return self.items.append(*arguments) or EMPTY
        return getattr(self, name.lower())

    def vba_set(self, name, value, *rest, **named):
        setattr(self, name.lower(), value)


class _FolderPicker(VBAObject):
    def __init__(self, director):
        self.director = director

    @setter("Title")
    def set_title(self, title):
        self.title = title

    @setter("InitialFileName")
    def set_start(self, start):
        self.start = start

    @method
    def Show(self):
        self.chosen = self.director.sees("folder", self.title, self.start)
        return -1 if self.chosen else 0

    @method
    def SelectedItems(self, index):
        return self.chosen


class _Application(Application):
    vba_type_name = "Application"
    completes = True
    on_calculating = staticmethod(lambda: None)
    """Stands for the calls that a cell makes, which the interpreter's cells cannot."""

    @member
    def ActiveCell(self):
        return _as_range(super().ActiveCell())

    @member
    def OperatingSystem(self):
        return "Windows (64-bit) NT 10.00"

    @member
    def Hwnd(self):
        return 1

    @setter("EnableCancelKey")
    def set_cancel_key(self, mode):
        pass

    @member
    def EnableAutoComplete(self):
        return self.completes

    @setter("EnableAutoComplete")
    def set_completing(self, completes):
        self.completes = completes

    @method
    def GetOpenFilename(self, Title):
        return self.director.sees("file to open", Title)

    @method
    def GetSaveAsFilename(self, InitialFilename, FileFilter, Title):
        return self.director.sees("file to save", Title, InitialFilename, FileFilter)

    @method
    def FileDialog(self, kind):
        assert kind == 4
        return _FolderPicker(self.director)

    @member
    def Dlls(self):
        return self.dlls

    @member
    def Caller(self):
        return self.vba_get("Range", ["A1"])

    @member
    def ProtectedViewWindows(self):
        return _Counted(self.protected_views)

    @method
    def MacroOptions(self, Macro, Description, Category, ArgumentDescriptions):
        self.descriptions[Macro] = (Category, Description, to_com(ArgumentDescriptions))
        return EMPTY


class _Workbooks(Workbooks):
    vba_type_name = "Workbooks"

    @method
    def Open(self, Filename):
        if not Path(Filename).exists():
            raise VBARuntimeError(1004, "Sorry, we couldn't find the file.")
        book = super().Open(Filename)
        # Excel hides the link to an add-in that is loaded, and the interpreter cannot read it.
        for cell in (cell for sheet in book.sheets_ for cell in sheet.cells_.values()):
            cell.formula = cell.formula and cell.formula.replace("[1]!", "")
        return _supply_members(book)


class _Workbook(Workbook):
    vba_type_name = "Workbook"
    full_name, links, counts_from_1904 = "", (), False

    @member
    def FullName(self):
        return self.full_name or super().FullName()

    @member
    def Date1904(self):
        return self.counts_from_1904

    @method
    def SaveCopyAs(self, Filename):
        # The interpreter would keep the stored values of a sheet on which nothing was typed.
        for sheet in self.sheets_:
            sheet.dirty = True
        save_workbook(self, Path(Filename))
        return EMPTY

    @method
    def LinkSources(self, Type):
        return VBAArray([(1, len(self.links))], items=list(self.links)) if self.links else EMPTY

    @method
    def ChangeLink(self, Name, NewName, Type):
        if any(sheet.protection for sheet in self.sheets_):
            raise VBARuntimeError(1004, "a sheet is protected")
        self.links[self.links.index(Name)] = NewName
        return EMPTY


class _Worksheet(Worksheet):
    vba_type_name = "Worksheet"
    page_starts, has_printer = (), True

    @member
    def Range(self, Cell1=MISSING, Cell2=MISSING):
        return _as_range(super().Range(Cell1, Cell2))

    @member
    def Cells(self, RowIndex=MISSING, ColumnIndex=MISSING):
        return _as_range(super().Cells(RowIndex, ColumnIndex))

    @member
    def Rows(self, Index=MISSING):
        return _as_range(super().Rows(Index))


class _Range(Range):
    vba_type_name = "Range"

    def bounded(self):
        """The interpreter cuts any range down to the part of the sheet that is in use."""
        return self.first if self.first.rows * self.first.columns < 1e6 else super().bounded()

    @method
    def Calculate(self):
        self.sheet.book.application.on_calculating()
        return super().Calculate()

    @member
    def Validation(self):
        """The interpreter visits every cell, so only the first hundred rows get the rule."""
        return Range.Validation(self.vba_get("Resize", [min(self.first.rows, 100)]))

    @setter("PageBreak")
    def set_page_break(self, kind):
        if not self.sheet.has_printer:
            raise VBARuntimeError(1004, "No printers are installed.")
        manual, none = -4135, -4142
        starts = {manual: (*self.sheet.page_starts, self.first.top), none: ()}
        self.sheet.page_starts = starts[kind]


def _as_range(cells):
    cells.__class__ = _Range
    return cells


def _supply_members(book):
    book.__class__ = _Workbook
    for sheet in book.sheets_:
        sheet.__class__ = _Worksheet
    return book
