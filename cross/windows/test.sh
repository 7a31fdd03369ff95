#!/usr/bin/env bash
# Tests the Windows build under Wine. Part of `./dev windows-test`; run it from the root, with both builds configured.
set -euo pipefail

build=$PWD/build-windows
jobs=$(nproc)

# Tests of the commands that cannot apply to Windows.
not_for_windows=(
  # They send signals. tests/console presses Ctrl+C in a Windows console instead.
  '.*Signal' Record.AnInterrupt Collect.PrintsItsUrlFirst Collect.WithJsonPrints Collect.NeverLetsAName
  # They would measure Wine's memory.
  '.*Memory'
  # It hides the fonts through fontconfig.
  Render.DrawsNamesInOtherScripts
  # They use Linux's limits, links or devices.
  Record.AFullDisk Collect.SaysWhenTheSystemRefuses Collect.RefusesAFolderOrAPort Collect.DoesNotFollowALink
  Endings.UnderNohup 'Endings.*TemporaryFolder' Inspect.InfoDescribesScenes
  # Wine takes the quotes off a *, which then stands for the folder's files.
  CollectAccess.NeedsAToken
  # Wine does not see that a Linux program has a file open, and keeps the connections of a program that was killed.
  Endings.NoCommandReplacesAFileThat Collect.KeepsWhatItAcknowledged
)

engine() {
  cmake --build --preset windows
  ctest --preset windows --parallel "$jobs" -E '^golden\.'
}

replays() { cross/replays.sh windows; }

commands() {
  cmake --build --preset default --target app_tests
  printf '#!/bin/sh\nPATH="%s" exec "%s" "%s" "$@"\n' "$PATH" "$PWD/cross/windows/wine.sh" "$build/tickscope.exe" >"$build/tickscope"
  chmod +x "$build/tickscope"
  local IFS='|'
  TICKSCOPE_UNDER_TEST=$build/tickscope \
    ctest --preset default --parallel "$jobs" --timeout 300 -R '^app\.' -E "\.(${not_for_windows[*]})"
}

package() {
  cmake --build --preset default --target window_tests
  local zips=("$build"/tickscope-*.zip)
  TICKSCOPE_WINDOWS_PACKAGE=${zips[0]%.zip} ctest --preset default --parallel "$jobs" -R '^window\.Wine\.'
}

(($# > 0)) || set -- engine replays commands package
for part; do
  if [[ $part != @(engine|replays|commands|package) ]]; then
    echo "dev: there is no part \"$part\"; the parts are engine, replays, commands and package" >&2
    exit 2
  fi
done

# One server for all the tests, or each would wait for its own. Its helpers must not inherit a test's pipes.
export WINEPREFIX=$build/wine
unset DISPLAY
mkdir -p "$WINEPREFIX"
wineserver --kill || true
wineserver --persistent
trap 'wineserver --kill' EXIT
cross/windows/wine.sh wineboot --init </dev/null >"$build/wineboot.log" 2>&1
for part; do "$part"; done
