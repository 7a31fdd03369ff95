; Installs the zip's files for everyone, or for one user who need not be an administrator.
; It takes VERSION, FILES, ICON and OUTPUT.
Unicode true
ManifestDPIAware true
SetCompressor /SOLID lzma
Name "Tickscope ${VERSION}"
OutFile "${OUTPUT}"

!define CLASSES "Software\Classes"
!define KIND "Tickscope.Recording"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tickscope"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\tickscope.exe"

!define MULTIUSER_EXECUTIONLEVEL Highest
!define MULTIUSER_MUI
!define MULTIUSER_INSTALLMODE_COMMANDLINE
!define MULTIUSER_USE_PROGRAMFILES64
!define MULTIUSER_INSTALLMODE_INSTDIR Tickscope
!include MultiUser.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!insertmacro MULTIUSER_PAGE_INSTALLMODE
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro TELL_EXPLORER
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
  StrCpy $0 $INSTDIR ; Set only by /D=FOLDER.
  !insertmacro MULTIUSER_INIT
  StrCmp $0 "" +2
    StrCpy $INSTDIR $0
FunctionEnd

Function un.onInit
  StrCpy $0 $INSTDIR
  !insertmacro MULTIUSER_UNINIT
  StrCpy $INSTDIR $0
FunctionEnd

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  StrCpy $OUTDIR "%USERPROFILE%" ; Where the shortcut starts it.
  CreateShortcut "$SMPROGRAMS\Tickscope.lnk" "$INSTDIR\tickscope.exe"

  WriteRegStr SHCTX "${CLASSES}\.tickrec" "" "${KIND}"
  WriteRegStr SHCTX "${CLASSES}\${KIND}" "" "Tickscope recording"
  WriteRegStr SHCTX "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\tickscope.exe,0"
  WriteRegStr SHCTX "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\tickscope.exe" "%1"'
  WriteRegStr SHCTX "${APP_PATH}" "" "$INSTDIR\tickscope.exe"

  WriteRegStr SHCTX "${ENTRY}" DisplayName Tickscope
  WriteRegStr SHCTX "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr SHCTX "${ENTRY}" DisplayIcon "$INSTDIR\tickscope.exe,0"
  WriteRegStr SHCTX "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr SHCTX "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe" /$MultiUser.InstallMode'
  WriteRegDWORD SHCTX "${ENTRY}" NoModify 1
  WriteRegDWORD SHCTX "${ENTRY}" NoRepair 1
  !insertmacro TELL_EXPLORER
SectionEnd

; It removes only the files that were installed. Settings, recordings and anything else in the folder stay.
Section Uninstall
  !include "${FILES}.uninstall.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Tickscope.lnk"

  ReadRegStr $0 SHCTX "${CLASSES}\.tickrec" ""
  StrCmp $0 "${KIND}" 0 +2
    DeleteRegKey SHCTX "${CLASSES}\.tickrec"
  DeleteRegKey SHCTX "${CLASSES}\${KIND}"
  DeleteRegKey SHCTX "${APP_PATH}"
  DeleteRegKey SHCTX "${ENTRY}"
  !insertmacro TELL_EXPLORER
SectionEnd
