Option Explicit
' The Chess tab. Python decides everything, and gives the orders below one at a time.

Private Declare PtrSafe Function MessageBoxW Lib "user32" (ByVal owner As LongPtr, ByVal text As LongPtr, ByVal title As LongPtr, ByVal style As Long) As Long

Private Const FOLDER_PICKER As Long = 4

Private running As Boolean
Private heldCalculation As Long

Public Sub ChooseItem(ByVal control As Object)
    ForgetFailures
    CarryOut "begin", control.ID
End Sub

' Calls a function of host.py, and obeys the orders that follow. One command runs at a time.
Public Sub CarryOut(ByVal functionName As String, ByVal argument As String)
    Dim order As Variant, answer As Variant, refusal As String, failure As String
    If running Then Exit Sub
    running = True
    ' Esc must not break into a change. Python watches for it where it is safe to stop.
    Application.EnableCancelKey = xlDisabled
    order = CallRepeatable("$host_module", functionName, Array(argument))
    Do While IsArray(order)
        answer = Attempt(order, refusal)
        ' Never twice, since Python would take the second for the answer to its next order.
        order = CallPython("$host_module", "proceed", Array(answer, refusal), failure)
    Loop
    running = False
    ' This matters if Python was ended in the middle.
    Attempt Array("release calculation"), refusal
    Attempt Array("status", False), refusal
    If failure <> "" Then ReportFailure "The command stopped in the middle. Check the workbook, and choose the command again.", failure
End Sub

Private Function Attempt(ByVal order As Variant, ByRef refusal As String) As Variant
    refusal = ""
    On Error GoTo failed
    Attempt = Obey(order)
    Exit Function
failed:
    refusal = ErrorText(Err.Description, Err.Number)
End Function

Private Function Obey(ByVal order As Variant) As Variant
    Dim form As QuestionForm
    Select Case order(0)
    Case "workbook"
        Obey = ObeyInWorkbook(Workbooks(order(1)), order)
    Case "active workbook"
        If Not ActiveWorkbook Is Nothing Then Obey = ActiveWorkbook.Name
    Case "open"
        Obey = Workbooks.Open(order(1)).Name
    Case "version"
        Obey = "Excel " & Application.Version & " build " & Application.Build & ", " & Application.OperatingSystem
    Case "hold calculation"
        heldCalculation = Application.Calculation
        Application.Calculation = xlCalculationManual
    Case "release calculation"
        If heldCalculation <> 0 Then Application.Calculation = heldCalculation
        heldCalculation = 0
    Case "calculation is manual"
        If Not ActiveWorkbook Is Nothing Then Obey = (Application.Calculation = xlCalculationManual)
    Case "status"
        Application.StatusBar = order(1)
    Case "message"
        Obey = ShowMessage(order(1), order(2))
    Case "long message", "pick", "ask text"
        Set form = New QuestionForm
        If order(0) = "long message" Then form.Tell order(1)
        If order(0) = "pick" Then Obey = form.Pick(order(1), order(2))
        If order(0) = "ask text" Then Obey = form.AskText(order(1), order(2))
        Unload form
    Case "ask file to open"
        Obey = Application.GetOpenFilename(Title:=order(1))
    Case "ask file to save"
        Obey = Application.GetSaveAsFilename(Title:=order(1), InitialFilename:=order(2), FileFilter:=order(3))
    Case "ask folder"
        With Application.FileDialog(FOLDER_PICKER)
            .Title = order(1)
            .InitialFileName = order(2)
            If .Show Then Obey = .SelectedItems(1)
        End With
    End Select
End Function

' The order is "workbook", the workbook's name, a verb and its arguments.
Private Function ObeyInWorkbook(ByVal book As Workbook, ByVal order As Variant) As Variant
    Select Case order(2)
    Case "cells"
        ObeyInWorkbook = ObeyInCells(book.Worksheets(order(3)).Range(order(4)), order(5), order(6))
    Case "full name"
        ObeyInWorkbook = book.FullName
    Case "counts from 1904"
        ObeyInWorkbook = book.Date1904
    Case "sheets"
        ObeyInWorkbook = SheetsInUse(book)
    Case "names"
        ObeyInWorkbook = DefinedNames(book)
    Case "define name"
        book.Names.Add order(3), order(4)
    Case "delete name"
        book.Names(order(3)).Delete
    Case "selection"
        If TypeName(Selection) = "Range" Then ObeyInWorkbook = Array(Selection.Worksheet.Name, Selection.Areas(1).Address)
    Case "recalculate"
        If ActiveCell.HasArray Then
            ActiveCell.CurrentArray.Calculate
        Else
            ActiveCell.Calculate
        End If
        ObeyInWorkbook = ActiveCell.Formula
    Case "save copy"
        book.SaveCopyAs order(3)
    Case "close"
        book.Close SaveChanges:=False
    End Select
End Function

Private Function ObeyInCells(ByVal area As Range, ByVal verb As String, ByVal argument As Variant) As Variant
    Select Case verb
    Case "values"
        ObeyInCells = area.Value2
    Case "formulas"
        ObeyInCells = area.Formula
    Case "write"
        ' Under a filter, Excel would put the values into the wrong rows.
        If area.Worksheet.FilterMode Then area.Worksheet.ShowAllData
        area.Value2 = WithBlanks(argument)
    Case "clear"
        area.ClearContents
    Case "enter array"
        area.FormulaArray = argument
    Case "fill"
        area.Formula = argument
    Case "select"
        Application.Goto Reference:=area
    Case "print area"
        SetPages area, Split(argument)
    Case "filter"
        SetFilter area
    Case "refuse typing"
        With area.Validation
            .Delete
            .Add Type:=xlValidateCustom, AlertStyle:=xlValidAlertStop, Formula1:="=0"
            .ErrorMessage = argument
        End With
    End Select
End Function

' The name is set directly, because PageSetup would wait for a printer that is away.
Private Sub SetPages(ByVal area As Range, ByVal firstRows As Variant)
    Dim row As Variant
    With area.Worksheet
        .Names.Add "Print_Area", "='" & Replace(.Name, "'", "''") & "'!" & area.Address
        .Cells.PageBreak = xlPageBreakNone
        For Each row In firstRows
            .Rows(CLng(row)).PageBreak = xlPageBreakManual
        Next row
    End With
End Sub

' A filter that is there keeps its header row, since rows may have been inserted above it.
Private Sub SetFilter(ByVal area As Range)
    Dim header As Long
    header = area.Row
    With area.Worksheet
        If .AutoFilterMode Then
            If .AutoFilter.Range.Column = area.Column And .AutoFilter.Range.Columns.Count = area.Columns.Count Then Exit Sub
            header = .AutoFilter.Range.Row
            .AutoFilterMode = False
        End If
        .Cells(header, area.Column).Resize(.Rows.Count - header + 1, area.Columns.Count).AutoFilter
    End With
End Sub

' In a Text cell, an empty text would count as filled.
Private Function WithBlanks(ByVal values As Variant) As Variant
    Dim row As Long, column As Long
    For row = 0 To UBound(values, 1)
        For column = 0 To UBound(values, 2)
            If CStr(values(row, column)) = "" Then values(row, column) = Empty
        Next column
    Next row
    WithBlanks = values
End Function

' Each sheet's name, and the address of its cells from A1.
Private Function SheetsInUse(ByVal book As Workbook) As Variant
    Dim found() As Variant, i As Long
    ReDim found(1 To book.Worksheets.Count)
    For i = 1 To book.Worksheets.Count
        With book.Worksheets(i)
            found(i) = Array(.Name, Filled(.Range(.Cells(1, 1), .UsedRange)).Address)
        End With
    Next i
    SheetsInUse = found
End Function

Private Function DefinedNames(ByVal book As Workbook) As Variant
    Dim found() As Variant, i As Long
    If book.Names.Count = 0 Then Exit Function
    ReDim found(1 To book.Names.Count)
    For i = 1 To book.Names.Count
        found(i) = Array(book.Names(i).Name, book.Names(i).RefersTo)
    Next i
    DefinedNames = found
End Function

' MsgBox would cut a long message short, and lose letters outside the system's code page.
Private Function ShowMessage(ByVal text As String, ByVal style As Long) As Long
    ShowMessage = MessageBoxW(Application.Hwnd, StrPtr(text), StrPtr("xlrating"), style)
End Function
