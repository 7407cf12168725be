Option Explicit
Option Private Module
' Carries a call to Python, through xlwings' DLL and COM server.

#If Win64 Then
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "$dll64" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
#Else
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "$dll32" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
#End If
Private Declare PtrSafe Function LoadLibraryW Lib "kernel32" (ByVal path As LongPtr) As LongPtr
Private Declare PtrSafe Function GetCurrentDirectoryW Lib "kernel32" (ByVal size As Long, ByVal buffer As LongPtr) As Long
Private Declare PtrSafe Function SetCurrentDirectoryW Lib "kernel32" (ByVal path As LongPtr) As Long

Private server As Object
Private broken As Boolean

Public Function Ask(ByVal functionName As String, ByVal arguments As Variant) As Variant
    If CountsFrom1904() Then
        Ask = CVErr(xlErrValue)
    Else
        Ask = CallPython("$udf_module", functionName, arguments)
    End If
End Function

' Refused input is #VALUE!. No answer from Python is #N/A.
Public Function CallPython(ByVal moduleName As String, ByVal functionName As String, ByVal arguments As Variant) As Variant
    Dim attempt As Long
    For attempt = 1 To 2
        If server Is Nothing Then Connect
        If broken Then Exit For
        On Error Resume Next
        ' The inner brackets keep COM from copying the arguments back.
        CallPython = server.CallUDF((moduleName), (functionName), (arguments))
        If Err.Number = 0 Then
            If IsError(CallPython) Then CallPython = CVErr(xlErrValue)
            Exit Function
        End If
        On Error GoTo 0
        ' Python may have been ended. The DLL then starts it again.
        Set server = Nothing
    Next attempt
    CallPython = CVErr(xlErrNA)
End Function

' After one failure to start Python, cells give up at once. A click tries again, and says why not.
Public Sub AllowAnotherStart()
    broken = False
End Sub

' In such a workbook, every date would be read as four years earlier.
Public Function CountsFrom1904() As Boolean
    If TypeName(Application.Caller) = "Range" Then CountsFrom1904 = Application.Caller.Worksheet.Parent.Date1904
End Function

' The values in an argument. Python would have to call back into Excel to read a Range.
Public Function Plain(Optional ByVal argument As Variant) As Variant
    If Not IsObject(argument) Then
        Plain = argument
    ElseIf argument.Areas.Count > 1 Then
        Plain = CVErr(xlErrRef)
    Else
        Plain = Filled(argument).Value2
    End If
End Function

' Whole columns and rows are halved for as long as the far half is empty.
Public Function Filled(ByVal area As Range) As Range
    Dim half As Long
    If area.Rows.Count > 32768 Then
        Do While area.Rows.Count > 256
            half = area.Rows.Count \ 2
            If WorksheetFunction.CountA(area.Resize(area.Rows.Count - half).Offset(half, 0)) > 0 Then Exit Do
            Set area = area.Resize(half)
        Loop
    End If
    If area.Columns.Count > 8192 Then
        Do While area.Columns.Count > 256
            half = area.Columns.Count \ 2
            If WorksheetFunction.CountA(area.Resize(, area.Columns.Count - half).Offset(0, half)) > 0 Then Exit Do
            Set area = area.Resize(, half)
        Loop
    End If
    Set Filled = area
End Function

Private Sub Connect()
    Dim oldFolder As String, failure As String
    If broken Then Exit Sub
    oldFolder = String(1024, vbNullChar)
    GetCurrentDirectoryW Len(oldFolder), StrPtr(oldFolder)
    failure = StartFailure()
    SetCurrentDirectoryW StrPtr(oldFolder)
    broken = server Is Nothing
    If Not broken Then Exit Sub
    MsgBox "xlrating cannot start Python, so its formulas give #N/A. What you have typed is safe." & vbCr & vbCr & _
        Left(failure, 400) & vbCr & vbCr & _
        "If access is denied: $defender_advice" & vbCr & vbCr & _
        "Otherwise choose Check xlrating in the Start menu or, after pip, run py -m xlrating doctor. " & _
        "When it is fixed, start Excel again.", vbExclamation, "xlrating"
End Sub

' Starts the server, or says why it cannot.
Private Function StartFailure() As String
    Dim dll As String, folder As String, result As Variant
    #If Win64 Then
        dll = Dll64()
    #Else
        dll = Dll32()
    #End If
    folder = PythonFolder()
    On Error GoTo failed
    ' The command names Python from its own folder, so it must never run from another.
    If SetCurrentDirectoryW(StrPtr(folder)) = 0 Then
        StartFailure = "This folder is gone: " & folder
    ElseIf LoadLibraryW(StrPtr(dll)) = 0 Then
        StartFailure = "This file cannot be loaded: " & dll
    ElseIf XLPyDLLActivateAuto(result, ServerCommand(), 1) <> 0 Then
        StartFailure = result
    Else
        Set server = result
    End If
    Exit Function
failed:
    StartFailure = Err.Description
End Function
