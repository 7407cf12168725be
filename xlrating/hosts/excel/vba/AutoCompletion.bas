Option Explicit
Option Private Module
' Keeps AutoComplete off while one of our workbooks is in front. It would turn a result of 1 into
' 1F-0F, or Ann Lee into Ann Leeds, and Excel has only the one switch for all workbooks.

Private oursInFront As Boolean
Private switchedOff As Boolean

' Whether it was made from one of our templates. One that cannot be read yet does not count.
Public Function IsOurs(ByVal book As Workbook) As Boolean
    Dim defined As Name
    If book Is Nothing Then Exit Function
    On Error GoTo unreadable
    For Each defined In book.Names
        If LCase(defined.Name) Like "xlrating_*" Then IsOurs = True
    Next defined
unreadable:
End Function

Public Sub NoteFrontWorkbook(ByVal book As Workbook)
    oursInFront = IsOurs(book)
    SwitchAutoComplete
End Sub

Public Sub SwitchAutoComplete()
    On Error GoTo failed
    ' Changing an option can drop the cells that are being copied, so it waits.
    If Application.CutCopyMode <> False Then Exit Sub
    If Not oursInFront Then
        RestoreAutoComplete
    ElseIf Application.EnableAutoComplete Then
        Application.EnableAutoComplete = False
        switchedOff = True
    End If
    Exit Sub
failed:
    If oursInFront Then ReportFailure "Turn AutoComplete off in File > Options > Advanced, or it may change names and results as you type.", ErrorText(Err.Description, Err.Number)
End Sub

Public Sub RestoreAutoComplete()
    If switchedOff Then Application.EnableAutoComplete = True
    switchedOff = False
End Sub
