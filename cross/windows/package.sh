#!/usr/bin/env bash
# Makes the zip and the installer from what build-windows holds. Part of `./dev windows`; run it from the root.
set -euo pipefail

build=$PWD/build-windows
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=tickscope-$version-windows-x86_64
files=$build/package/$name
rm -rf "$files" "$build"/tickscope-*-windows-x86_64*
mkdir -p "$files"/{include/tickscope,lib,licences}

cp "$build"/tickscope.{exe,com} "$build"/sdk/cpp/tickscope.dll "$build"/libraries/bin/libfribidi-0.dll "$files"
x86_64-w64-mingw32-strip "$files"/*.{exe,com,dll}
cp sdk/cpp/include/tickscope/tickscope.h "$files/include/tickscope"
# Both linkers take this import library, each under its own name.
cp "$build"/sdk/cpp/libtickscope.dll.a "$files/lib"
cp "$build"/sdk/cpp/libtickscope.dll.a "$files/lib/tickscope.lib"
cp -r README.md CONTRIBUTING.md docs sdk/cpp/examples "$files"

cp "$build"/libraries/licences/* "$files/licences"
for package in fonts-{inter,jetbrains-mono,font-awesome} libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base; do
  cp "/usr/share/doc/$package/copyright" "$files/licences/$package.txt"
done
# The notices refer to these by name.
cp -rL /usr/share/common-licenses "$files/licences"

(cd "$build/package" && zip -qrX "$build/$name.zip" "$name")
# shellcheck disable=SC2016
find "$files" -mindepth 1 -depth \( -type d -printf 'RMDir "$INSTDIR/%P"\n' -o -printf 'Delete "$INSTDIR/%P"\n' \) |
  tr / '\134' >"$files.uninstall.nsh"
LC_ALL=C.UTF-8 makensis -V2 -WX -XTarget\ amd64-unicode -DVERSION="$version" -DFILES="$files" \
  -DICON="$PWD/assets/tickscope.ico" -DOUTPUT="$build/$name-setup.exe" app/packaging/windows/installer.nsi
echo "Made build-windows/$name.zip and build-windows/$name-setup.exe"
