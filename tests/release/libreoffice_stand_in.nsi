; Stands in for LibreOffice's soffice.com and unopkg.com, and notes each command line beside itself.
Target amd64-unicode
SilentInstall silent
RequestExecutionLevel user
OutFile "${PROGRAM}"

Section
    FileOpen $0 "$EXEDIR\commands.txt" a
    FileSeek $0 0 END
    FileWrite $0 "$CMDLINE$\n"
    FileClose $0
    System::Call "kernel32::GetStdHandle(i -11) p .r0"
    FileWrite $0 "LibreOffice 25.2.3.2$\nIdentifier: org.xlrating$\n  Version: 0$\n"
SectionEnd
