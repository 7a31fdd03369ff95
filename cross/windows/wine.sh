#!/usr/bin/env bash
# Runs a Windows program under Wine, in the build's own prefix unless WINEPREFIX names another.
build=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../../build-windows")
export WINEPREFIX=${WINEPREFIX:-$build/wine} WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8
# No offers to fetch Mono and Gecko, no entries in the Linux desktop's menu, and no debugger's window after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# The tests' programs find FriBidi's DLL there.
if [[ $WINEPREFIX == "$build/wine" ]]; then export WINEPATH=Z:$build/libraries/bin; fi
exec wine "$@"
