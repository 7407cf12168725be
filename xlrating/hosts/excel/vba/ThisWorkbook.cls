Option Explicit
' Watches Excel's workbooks come and go. No failure here may keep one from opening.

Private WithEvents App As Application
Private waiting As Workbook
Private described As Boolean

Private Sub Workbook_Open()
    Dim book As Workbook
    Set App = Application
    For Each book In Application.Workbooks
        Prepare book
    Next book
    If Not ActiveWorkbook Is Nothing Then App_WorkbookActivate ActiveWorkbook
End Sub

Private Sub Workbook_BeforeClose(Cancel As Boolean)
    On Error Resume Next
    RestoreAutoComplete
End Sub

Private Sub App_WorkbookOpen(ByVal Wb As Workbook)
    If Application.ProtectedViewWindows.Count = 0 Then
        Prepare Wb
    Else
        ' After "Enable Editing", a workbook cannot be changed until it is activated.
        Set waiting = Wb
    End If
End Sub

Private Sub App_WorkbookActivate(ByVal Wb As Workbook)
    If Not waiting Is Nothing Then Prepare waiting
    Set waiting = Nothing
    NoteFrontWorkbook Wb
    DescribeOnce Wb
End Sub

Private Sub App_WorkbookDeactivate(ByVal Wb As Workbook)
    NoteFrontWorkbook Nothing
End Sub

Private Sub App_SheetActivate(ByVal Sh As Object)
    Dim heading As Variant, asks As Boolean
    ' A change would drop the cells that are being copied.
    If TypeName(Sh) <> "Worksheet" Or Application.CutCopyMode <> False Then Exit Sub
    If Not IsOurs(Sh.Parent) Then Exit Sub
    For Each heading In Sh.Range("A1:B3").Value2
        If VarType(heading) = vbString Then
            If heading Like "*$make_room" Then asks = True
        End If
    Next heading
    If asks Then CarryOut "make_room", Sh.Parent.Name
End Sub

Private Sub App_SheetSelectionChange(ByVal Sh As Object, ByVal Target As Range)
    SwitchAutoComplete
End Sub

Private Sub Prepare(ByVal book As Workbook)
    RepairWorkbook book
    If IsOurs(book) Then CarryOut "add_safeguards", book.Name
End Sub

' This fails while no workbook is in view, and is tried again with the next one.
Private Sub DescribeOnce(ByVal book As Workbook)
    Dim failure As String
    If described Then Exit Sub
    On Error GoTo failed
    DescribeFunctions
    ThisWorkbook.Saved = True
    described = True
    Exit Sub
failed:
    failure = ErrorText(Err.Description, Err.Number)
    If IsOurs(book) Then ReportFailure "The functions work, but Insert Function has no help for them.", failure
End Sub
