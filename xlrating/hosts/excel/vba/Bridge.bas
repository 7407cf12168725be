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
Private cannotStart As Boolean
Private reported As String

Public Function Ask(ByVal functionName As String, ByVal arguments As Variant) As Variant
    If CountsFrom1904() Then
        Ask = CVErr(xlErrValue)
    Else
        Ask = CallRepeatable("$udf_module", functionName, arguments)
    End If
End Function

' For a call that does no harm if it is made twice. If Python was ended, the second starts it again.
Public Function CallRepeatable(ByVal moduleName As String, ByVal functionName As String, ByVal arguments As Variant) As Variant
    Dim failure As String
    CallRepeatable = CallPython(moduleName, functionName, arguments, failure)
    If failure <> "" Then CallRepeatable = CallPython(moduleName, functionName, arguments, failure)
    If failure <> "" Then ReportFailure "xlrating's Python failed, so formulas may show #N/A. What you have typed is safe.", failure
End Function

' Refused input is #VALUE!. No answer is #N/A, with the reason in failure unless it has been shown.
Public Function CallPython(ByVal moduleName As String, ByVal functionName As String, ByVal arguments As Variant, ByRef failure As String) As Variant
    failure = ""
    CallPython = CVErr(xlErrNA)
    If server Is Nothing Then Connect
    If cannotStart Then Exit Function
    On Error GoTo failed
    ' The inner parentheses keep COM from copying the arguments back.
    CallPython = server.CallUDF((moduleName), (functionName), (arguments))
    If IsError(CallPython) Then CallPython = CVErr(xlErrValue)
    Exit Function
failed:
    failure = ErrorText(Err.Description, Err.Number)
    Set server = Nothing
End Function

' Never empty, which Err.Description can be.
Public Function ErrorText(ByVal description As String, ByVal number As Long) As String
    ErrorText = IIf(description = "", "Error " & number, description)
End Function

' A thousand cells may fail alike, so each message comes only once. Python logs its own failures.
Public Sub ReportFailure(ByVal message As String, ByVal cause As String)
    If InStr(reported, message) > 0 Then Exit Sub
    reported = reported & message
    ' MsgBox takes 1,024 characters.
    MsgBox message & vbCr & vbCr & Left(cause, 700), vbExclamation, "xlrating"
End Sub

' After one failure, cells stay quiet and do not try to start Python. A click tries afresh.
Public Sub ForgetFailures()
    cannotStart = False
    reported = ""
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
    If cannotStart Then Exit Sub
    oldFolder = String(1024, vbNullChar)
    GetCurrentDirectoryW Len(oldFolder), StrPtr(oldFolder)
    failure = StartFailure()
    SetCurrentDirectoryW StrPtr(oldFolder)
    cannotStart = server Is Nothing
    If Not cannotStart Then Exit Sub
    MsgBox "xlrating cannot start Python, so its formulas give #N/A. What you have typed is safe." & vbCr & vbCr & _
        Left(failure, 400) & vbCr & vbCr & _
        "If access is denied: $defender_advice" & vbCr & vbCr & _
        "Otherwise choose Check xlrating in the Start menu or, after pip, run py -m xlrating doctor. " & _
        "When it is fixed, start Excel again.", vbExclamation, "xlrating"
End Sub

' Starts the server, or says why it cannot.
Private Function StartFailure() As String
    Dim dll As String, folder As String, result As Variant
    On Error GoTo failed
    #If Win64 Then
        dll = Setting("dll64")
    #Else
        dll = Setting("dll32")
    #End If
    folder = Setting("folder")
    ' The command names Python from its own folder, so it must never run from another.
    If folder = "" Then
        StartFailure = "It is not installed for this user. Run xlrating-setup.exe."
    ElseIf SetCurrentDirectoryW(StrPtr(folder)) = 0 Then
        StartFailure = "This folder is gone: " & folder
    ElseIf LoadLibraryW(StrPtr(dll)) = 0 Then
        StartFailure = "This file cannot be loaded: " & dll
    ElseIf XLPyDLLActivateAuto(result, Setting("command"), 1) <> 0 Then
        StartFailure = result
    Else
        Set server = result
    End If
    Exit Function
failed:
    StartFailure = ErrorText(Err.Description, Err.Number)
End Function

' What installation stored for this user. A % and four hex digits stand for one UTF-16 unit.
Private Function Setting(ByVal key As String) As String
    Dim pieces As Variant, i As Long
    pieces = Split(GetSetting("xlrating", "Excel", key, ""), "%")
    For i = 1 To UBound(pieces)
        pieces(i) = ChrW(CLng("&H" & Left(pieces(i), 4))) & Mid(pieces(i), 5)
    Next i
    Setting = Join(pieces, "")
End Function
