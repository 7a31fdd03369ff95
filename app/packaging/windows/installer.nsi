; Installs the zip's files for one user, who needs no administrator. It takes VERSION, FILES, ICON and OUTPUT.
Unicode true
ManifestDPIAware true
SetCompressor /SOLID lzma
RequestExecutionLevel user
Name Tickscope
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Tickscope"

!define CLASSES "Software\Classes"
!define KIND "Tickscope.Recording"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tickscope"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\tickscope.exe"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\tickscope.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro TELL_EXPLORER
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; Where the shortcut starts it.
  CreateShortcut "$SMPROGRAMS\Tickscope.lnk" "$INSTDIR\tickscope.exe"

  WriteRegStr HKCU "${CLASSES}\.tickrec" "" "${KIND}"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "Tickscope recording"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\tickscope.exe,0"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\tickscope.exe" "%1"'
  WriteRegStr HKCU "${APP_PATH}" "" "$INSTDIR\tickscope.exe"

  WriteRegStr HKCU "${ENTRY}" DisplayName Tickscope
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\tickscope.exe,0"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  !insertmacro TELL_EXPLORER
SectionEnd

; It removes only the files that were installed. Settings, recordings and anything else in the folder stay.
Section Uninstall
  !include "${FILES}.uninstall.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Tickscope.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.tickrec" ""
  StrCmp $0 "${KIND}" 0 +2
    DeleteRegKey HKCU "${CLASSES}\.tickrec"
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  DeleteRegKey HKCU "${APP_PATH}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro TELL_EXPLORER
SectionEnd
