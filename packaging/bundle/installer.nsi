; Installs the bundle for one user, with no administrator and no network.
; try_windows.py defines VERSION, BUNDLE (its folder) and INSTALLER (the file to make).

!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
    Target amd64-unicode ; Debian's NSIS has it, and a Wine without 32-bit libraries needs it.
!endif
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor zlib
AllowSkipFiles off

!include MUI2.nsh
!include WinVer.nsh

!define PROGRAM "$INSTDIR\samehand-window.exe"
!define CASE_TYPE "SameHand.Case"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\SameHand"
!define WINDOWS_10_1809 17763

Name "SameHand"
BrandingText "SameHand ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\SameHand"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"

!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your cases, galleries and settings stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse reason
    MessageBox MB_OK|MB_ICONSTOP "${reason}" /SD IDOK
    SetErrorLevel 2
    Quit
!macroend

; Windows lets nobody write to a program while it runs.
!macro RefuseIfRunning program
    ${If} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${If} ${Errors}
            !insertmacro Refuse "SameHand is running. Save your work, close it and try again."
        ${EndIf}
        FileClose $0
    ${EndIf}
!macroend

; By name, since users may have saved their own files in the folder.
!macro RemoveProgram
    !insertmacro RefuseIfRunning "${PROGRAM}"
    !insertmacro RefuseIfRunning "$INSTDIR\samehand.exe"
    ${If} ${FileExists} "$INSTDIR\_internal\samehand_resources\*.*"
        RMDir /r "$INSTDIR\_internal"
        Delete "${PROGRAM}"
        Delete "$INSTDIR\samehand.exe"
        Delete "$INSTDIR\INSTALL.md"
        Delete "$INSTDIR\LICENSE.txt"
        Delete "$INSTDIR\THIRD-PARTY-LICENCES.txt"
        Delete "$INSTDIR\SHA256SUMS"
    ${EndIf}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; The file types have changed.
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} ${WINDOWS_10_1809}
        !insertmacro Refuse "SameHand needs Windows 10, version 1809, or later."
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveProgram ; An earlier version's libraries must not mix with these.
    ${If} ${FileExists} "$INSTDIR\_internal\*.*"
        !insertmacro Refuse "$INSTDIR\_internal is in use, or belongs to another program. Choose another folder."
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath "$DOCUMENTS" ; The shortcut starts there, and so do the dialogs that open and save.
    CreateShortcut "$SMPROGRAMS\SameHand.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\.samehand" "" "${CASE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${CASE_TYPE}" "" "SameHand case"
    WriteRegStr HKCU "${CLASSES}\${CASE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${CASE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" "DisplayName" "SameHand"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\SameHand.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.samehand" ""
    ${If} $0 == "${CASE_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.samehand"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${CASE_TYPE}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorer
SectionEnd
