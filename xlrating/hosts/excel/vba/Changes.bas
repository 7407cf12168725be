Option Explicit
Option Private Module
' Calls USCF_WORKBOOK by sending, both ways, only how each table differs from the one before.
' changes.py is the other half, and describes what is sent.

Private Const MOST_CHANGES As Long = 1000

Private heldTag As String
Private heldArguments As Variant
Private heldBlocks(0 To 1) As Variant

Public Function AskByChanges(ByRef arguments As Variant) As Variant
    Dim reply As Variant, block As Variant, i As Long
    reply = CVErr(xlErrValue)
    If Not CountsFrom1904() Then reply = Exchange(arguments)
    If VarType(reply) = vbBoolean Then
        ' Python holds other tables, or none.
        heldTag = ""
        reply = Exchange(arguments)
    End If
    If Not IsArray(reply) Then
        AskByChanges = reply
        Exit Function
    End If
    ' If Esc breaks in here, the next call starts afresh.
    heldTag = ""
    heldArguments = arguments
    If IsArray(reply(2)) Then block = reply(2) Else block = heldBlocks(reply(1))
    For i = 3 To UBound(reply) Step 3
        block(reply(i), reply(i + 1)) = reply(i + 2)
    Next i
    heldBlocks(reply(1)) = block
    heldTag = reply(0)
    AskByChanges = block
End Function

Private Function Exchange(ByRef arguments As Variant) As Variant
    Dim sent() As Variant, i As Long
    ReDim sent(0 To UBound(arguments) + 1)
    sent(0) = heldTag
    For i = 0 To UBound(arguments)
        If heldTag <> "" Then
            If IsArray(heldArguments(i)) And IsArray(arguments(i)) Then sent(i + 1) = Differences(heldArguments(i), arguments(i))
        End If
        If IsEmpty(sent(i + 1)) Then sent(i + 1) = arguments(i)
    Next i
    Exchange = CallRepeatable("$changes_module", "exchange", sent)
End Function

' Empty unless these are tables of one size that differ in few cells.
Private Function Differences(ByRef before As Variant, ByRef after As Variant) As Variant
    Dim found() As Variant, last As Long, row As Long, column As Long, differs As Boolean
    On Error GoTo notTables
    If LBound(after, 1) <> 1 Or LBound(after, 2) <> 1 Then Exit Function
    If UBound(before, 1) <> UBound(after, 1) Or UBound(before, 2) <> UBound(after, 2) Then Exit Function
    ReDim found(0 To 3 * MOST_CHANGES)
    found(0) = "changes"
    For column = 1 To UBound(after, 2)
        For row = 1 To UBound(after, 1)
            ' To VBA a blank equals 0, and an error value cannot be compared.
            differs = VarType(before(row, column)) <> VarType(after(row, column)) Or IsError(after(row, column))
            If Not differs Then differs = before(row, column) <> after(row, column)
            If differs Then
                If last = UBound(found) Then Exit Function
                found(last + 1) = row - 1
                found(last + 2) = column - 1
                found(last + 3) = after(row, column)
                last = last + 3
            End If
        Next row
    Next column
    ReDim Preserve found(0 To last)
    Differences = found
notTables:
End Function
