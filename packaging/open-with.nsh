; Windows knows a lab only as .yaml. This lists the app under "Open with", and leaves the default program alone.
!macro customInstall
  WriteRegStr SHELL_CONTEXT "Software\Classes\FabricLab.Lab\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  WriteRegStr SHELL_CONTEXT "Software\Classes\.yaml\OpenWithProgids" "FabricLab.Lab" ""
!macroend

!macro customUnInstall
  DeleteRegValue SHELL_CONTEXT "Software\Classes\.yaml\OpenWithProgids" "FabricLab.Lab"
  DeleteRegKey SHELL_CONTEXT "Software\Classes\FabricLab.Lab"
!macroend
