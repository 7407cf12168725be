; The setup program. setup_program.py defines PYTHON, LICENSES, PROGRAM and VERSION.
; It ends with 2 if a spreadsheet program refused xlrating, and with 3 if xlrating is in use.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name "xlrating"
BrandingText "xlrating ${VERSION}"
OutFile "${PROGRAM}"
InstallDir "$LOCALAPPDATA\Programs\xlrating"

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\xlrating"
!define STEPS '"$INSTDIR\python\python.exe" -I "$INSTDIR\python\setup_steps.py"'
!define CHECK_SHORTCUT "$SMPROGRAMS\Check xlrating.lnk"

Var Status
Var Report

!include LogicLib.nsh
!include MUI2.nsh

!define MUI_WELCOMEPAGE_TEXT "This puts US Chess ratings, and a menu named Chess, into Excel and \
    LibreOffice: whichever of them you have.$\r$\n$\r$\nIt is for you alone, and needs no \
    administrator and no internet. Your workbooks are not touched.$\r$\n$\r$\nClose Excel and \
    LibreOffice, then click Next."
!define MUI_FINISHPAGE_TEXT "$Report$\r$\nStart your spreadsheet program, and choose Chess > New event."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_LICENSE "${LICENSES}"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A file that is in use cannot be opened for writing.
!macro WaitUntilFree FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close Excel, then click Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 3
            Abort "Nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro WaitForExcel
    !insertmacro WaitUntilFree "$APPDATA\Microsoft\Excel\XLSTART\xlrating.xlam"
    !insertmacro WaitUntilFree "$INSTDIR\python\python.exe"
!macroend

; Runs a step of setup_steps.py until it succeeds, or the user gives up.
!macro RunStep STEP
    ${Do}
        nsExec::ExecToStack '${STEPS} ${STEP}'
        Pop $Status
        Pop $Report
        DetailPrint $Report
        ${IfThen} $Status == 0 ${|} ${Break} ${|}
    ${LoopUntil} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $Report /SD IDCANCEL IDCANCEL`
    ${IfThen} $Status != 0 ${|} SetErrorLevel 2 ${|}
!macroend

Section
    !insertmacro WaitForExcel
    RMDir /r "$INSTDIR\python"
    SetOutPath "$INSTDIR\python"
    File /r "${PYTHON}/*"
    SetOutPath $INSTDIR
    File "${LICENSES}"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "${CHECK_SHORTCUT}" "$SYSDIR\cmd.exe" '/c "${STEPS} check & pause"'

    WriteRegStr HKCU "${LISTING}" DisplayName "xlrating"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1

    DetailPrint "Adding xlrating to your spreadsheet programs. This can take a minute."
    !insertmacro RunStep install
    ${IfThen} $Status != 0 ${|} Abort "Setup is not complete. Fix that, and run it again." ${|}
SectionEnd

; Only what the setup program wrote is named here, so a director's files in the folder stay.
Section Uninstall
    !insertmacro WaitForExcel
    !insertmacro RunStep uninstall
    RMDir /r "$INSTDIR\python"
    Delete "$INSTDIR\LICENSES.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "${CHECK_SHORTCUT}"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
