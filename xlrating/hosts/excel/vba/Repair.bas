Option Explicit
Option Private Module
' Binds a workbook's xlrating formulas to this copy of the add-in, wherever it was made.

' Left in front of a name by xlwings Lite, and by an Excel that did not know the name.
Private Const PREFIXES As String = "_xldudf_ _xludf."

Public Sub RepairWorkbook(ByVal book As Workbook)
    Dim links As Collection, formulas As Collection, linked As Boolean, failure As String
    On Error GoTo failed
    Set links = ForeignLinks(book, linked)
    Set formulas = UnboundFormulas(book, linked)
    If links.Count + formulas.Count > 0 Then failure = Rebind(book, links, formulas)
    GoTo report
failed:
    failure = ErrorText(Err.Description, Err.Number)
    ' A workbook that has nothing to do with chess is not worth a message.
    If Not (linked Or IsOurs(book)) Then Exit Sub
report:
    If failure <> "" Then ReportFailure "Some formulas in " & book.Name & " could not be linked to xlrating, and may show #NAME? or old values. Open it again when this is fixed.", failure
End Sub

' Whichever step fails, the others are taken and everything is put back. Returns the last failure.
Private Function Rebind(ByVal book As Workbook, ByVal links As Collection, ByVal formulas As Collection) As String
    Dim unlocked As New Collection, item As Variant, failure As String
    Dim wasSaved As Boolean, hadAlerts As Boolean, hadEvents As Boolean, oldCalculation As Long
    wasSaved = book.Saved
    hadAlerts = Application.DisplayAlerts
    hadEvents = Application.EnableEvents
    oldCalculation = Application.Calculation

    On Error Resume Next
    Application.DisplayAlerts = False
    Application.EnableEvents = False
    Application.Calculation = xlCalculationManual
    If links.Count > 0 Then
        For Each item In book.Worksheets
            UnprotectSheet item, unlocked
        Next item
    End If
    For Each item In links
        Err.Clear
        book.ChangeLink item, ThisWorkbook.FullName, xlLinkTypeExcelLinks
        If Err.Number <> 0 Then failure = ErrorText(Err.Description, Err.Number)
    Next item
    For Each item In formulas
        UnprotectSheet item.Worksheet, unlocked
        Reenter item, failure
    Next item
    For Each item In unlocked
        ProtectSheet item(0), item(1), item(2), item(3)
    Next item
    Application.Calculation = oldCalculation
    Application.EnableEvents = hadEvents
    Application.DisplayAlerts = hadAlerts
    book.Saved = wasSaved
    Rebind = failure
End Function

' Links to other copies of the add-in. Any link to it, this copy's too, sets linked.
Private Function ForeignLinks(ByVal book As Workbook, ByRef linked As Boolean) As Collection
    Dim found As New Collection, links As Variant, link As Variant
    links = book.LinkSources(xlExcelLinks)
    If IsArray(links) Then
        For Each link In links
            If LCase("\" & link) Like "*[\/]$addin_name" Then
                linked = True
                If LCase(link) <> LCase(ThisWorkbook.FullName) Then found.Add link
            End If
        Next link
    End If
    Set ForeignLinks = found
End Function

' The first cell of each formula that calls one of our functions and has not found it.
Private Function UnboundFormulas(ByVal book As Workbook, ByVal linked As Boolean) As Collection
    Dim found As New Collection, sheet As Worksheet, used As Range, cell As Range, stem As Variant, first As String
    For Each sheet In book.Worksheets
        For Each stem In Split(NAME_STEMS)
            ' After the last cell, so that the search begins at the first.
            Set used = sheet.UsedRange
            Set cell = used.Find(What:=stem, After:=used.Cells(used.Rows.Count, used.Columns.Count), LookIn:=xlFormulas, LookAt:=xlPart, SearchOrder:=xlByColumns, MatchCase:=False)
            If Not cell Is Nothing Then first = cell.Address
            Do Until cell Is Nothing
                If StartsFormula(cell) Then
                    If IsUnbound(cell, linked) Then found.Add cell
                End If
                ' Every cell of an array has its formula, so go on from the last one in this column.
                If cell.HasArray Then Set cell = sheet.Cells(cell.CurrentArray.Row + cell.CurrentArray.Rows.Count - 1, cell.Column)
                Set cell = used.FindNext(cell)
                If cell Is Nothing Then Exit Do
                If cell.Address = first Then Exit Do
            Loop
        Next stem
    Next sheet
    ' Or the Find dialog would open with our last search in it.
    Set cell = ThisWorkbook.Worksheets(1).Range("A1:A2").Find(What:="")
    Set UnboundFormulas = found
End Function

Private Function StartsFormula(ByVal cell As Range) As Boolean
    If cell.HasArray Then
        StartsFormula = (cell.Row = cell.CurrentArray.Row And cell.Column = cell.CurrentArray.Column)
    Else
        StartsFormula = cell.HasFormula
    End If
End Function

' Excel links a workbook to the add-in when it binds a call, so without a link none is bound.
Private Function IsUnbound(ByVal cell As Range, ByVal linked As Boolean) As Boolean
    If Not linked Or Bare(cell.Formula) <> cell.Formula Then
        IsUnbound = True
    ElseIf IsError(cell.Value2) Then
        IsUnbound = (CStr(cell.Value2) = CStr(CVErr(xlErrName)))
    End If
    If IsUnbound Then IsUnbound = CallsUs(cell.Formula)
End Function

Private Function CallsUs(ByVal formula As String) As Boolean
    Dim pieces As Variant, i As Long, functionName As Variant
    pieces = Split(UCase(Bare(formula)), """")
    ' Every second piece is text in quotes.
    For i = 0 To UBound(pieces) Step 2
        For Each functionName In Split(FUNCTION_NAMES)
            If pieces(i) Like "*[!A-Z0-9_.!]" & functionName & "(*" Then CallsUs = True
        Next functionName
    Next i
End Function

Private Function Bare(ByVal formula As String) As String
    Dim pieces As Variant, i As Long, prefix As Variant, stem As Variant
    pieces = Split(formula, """")
    For i = 0 To UBound(pieces) Step 2
        For Each prefix In Split(PREFIXES)
            For Each stem In Split(NAME_STEMS)
                pieces(i) = Replace(pieces(i), prefix & stem, stem, 1, -1, vbTextCompare)
            Next stem
        Next prefix
    Next i
    Bare = Join(pieces, """")
End Function

' As Object, because Excel 2016 has no Formula2 and would not compile the name.
Private Sub Reenter(ByVal cell As Object, ByRef failure As String)
    Dim oldFormat As String, stem As Variant, prefix As Variant
    If cell.Worksheet.ProtectContents Then
        failure = "The sheet " & cell.Worksheet.Name & " has a password. Unprotect it, and save."
        Exit Sub
    End If
    oldFormat = cell.NumberFormat
    ' In a Text cell the formula would become text.
    If oldFormat = "@" Then cell.NumberFormat = "General"
    On Error Resume Next
    If cell.HasArray Then
        cell.CurrentArray.FormulaArray = Bare(cell.FormulaArray)
        If Err.Number <> 0 Then
            Err.Clear
            ' FormulaArray takes 255 characters. Replace enters an array of any length again.
            For Each stem In Split(NAME_STEMS)
                For Each prefix In Split(PREFIXES & " ")
                    cell.CurrentArray.Replace What:=prefix & stem, Replacement:=stem, LookAt:=xlPart, MatchCase:=False
                Next prefix
            Next stem
        End If
    Else
        ' Where there is Formula2, Formula would stop a table from spilling.
        cell.Formula2 = Bare(cell.Formula2)
        If Err.Number = 438 Then
            Err.Clear
            cell.Formula = Bare(cell.Formula)
        End If
    End If
    If Err.Number <> 0 Then failure = cell.Worksheet.Name & "!" & cell.Address & ": " & ErrorText(Err.Description, Err.Number)
    If cell.NumberFormat <> oldFormat Then cell.NumberFormat = oldFormat
End Sub

' A sheet with a password stays as it is: the empty password fails, with no prompt.
Private Sub UnprotectSheet(ByVal sheet As Worksheet, ByVal unlocked As Collection)
    Dim state As Variant
    If Not sheet.ProtectContents Then Exit Sub
    state = Array(sheet, sheet.ProtectDrawingObjects, sheet.ProtectScenarios, sheet.ProtectionMode)
    sheet.Unprotect ""
    unlocked.Add state
End Sub

Private Sub ProtectSheet(ByVal sheet As Worksheet, ByVal drawings As Boolean, ByVal hadScenarios As Boolean, ByVal interfaceOnly As Boolean)
    With sheet.Protection
        sheet.Protect DrawingObjects:=drawings, Contents:=True, Scenarios:=hadScenarios, UserInterfaceOnly:=interfaceOnly, _
            AllowFormattingCells:=.AllowFormattingCells, AllowFormattingColumns:=.AllowFormattingColumns, _
            AllowFormattingRows:=.AllowFormattingRows, AllowInsertingColumns:=.AllowInsertingColumns, _
            AllowInsertingRows:=.AllowInsertingRows, AllowInsertingHyperlinks:=.AllowInsertingHyperlinks, _
            AllowDeletingColumns:=.AllowDeletingColumns, AllowDeletingRows:=.AllowDeletingRows, _
            AllowSorting:=.AllowSorting, AllowFiltering:=.AllowFiltering, AllowUsingPivotTables:=.AllowUsingPivotTables
    End With
End Sub
