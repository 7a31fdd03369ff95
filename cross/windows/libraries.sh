#!/usr/bin/env bash
# Builds Tickscope's libraries for Windows from Debian's source packages, into build-windows/libraries.
# Part of `./dev windows`; run it from the root. Tickscope's own build compiles Box2D.
set -euo pipefail

here=$PWD/cross/windows
sources=$PWD/build-sources
prefix=$PWD/build-windows/libraries
shipped=(box2d bzip2 cli11 cpp-httplib fmtlib fribidi imgui libarchive libsdl2 libstb libzstd nlohmann-json3 rapidjson
  simdjson xxhash xz-utils)
cross/debian.sh sources "$sources" "${shipped[@]}" googletest

recipe=$(cat "$here"/{libraries.sh,toolchain.cmake,small-libraries/CMakeLists.txt} | sha256sum)
[[ ! -f $prefix/recipe || $(<"$prefix/recipe") != "$recipe" ]] || exit 0
rm -rf "$prefix"
mkdir -p "$prefix"/{work,licences}

# Takes a name and a command. It shows the command's output only if that fails.
step() {
  echo "Building $1 for Windows" >&2
  if ! "${@:2}" >"$prefix/work/$1.log" 2>&1; then
    tail -n 40 "$prefix/work/$1.log" >&2
    exit 1
  fi
}

# Takes a source folder and CMake's options.
with_cmake() {
  local build=$prefix/work/${1//\//-}
  cmake -S "$1" -B "$build" -G Ninja --toolchain "$here/toolchain.cmake" --install-prefix "$prefix" \
    -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" \
    -DCMAKE_CROSSCOMPILING_EMULATOR= -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}" &&
    cmake --build "$build" --target install
}

# Its licence, the LGPL, asks that users can replace it, so it is the one DLL among them.
fribidi() (
  mkdir "$prefix/work/fribidi" && cd "$prefix/work/fribidi" &&
    "$sources/fribidi/configure" --host=x86_64-w64-mingw32 --prefix="$prefix" --disable-static \
      --disable-maintainer-mode CC="ccache x86_64-w64-mingw32-gcc-posix" CFLAGS=-O2 LDFLAGS=-s &&
    make -j "$(nproc)" SUBDIRS="gen.tab lib" && make install SUBDIRS=lib
)

# CMake would take zlib's DLL, which lies beside this.
install -D -t "$prefix/lib" /usr/x86_64-w64-mingw32/lib/libz.a
step sdl with_cmake "$sources/libsdl2" -DSDL_{SHARED,TEST}=OFF \
  -DSDL_{AUDIO,RENDER,JOYSTICK,HAPTIC,HIDAPI,POWER,SENSOR,DIRECTX,VULKAN,OPENGLES}=OFF
step small-libraries with_cmake "$here/small-libraries" -DSOURCES="$sources"
step fmt with_cmake "$sources/fmtlib" -DFMT_{DOC,TEST}=OFF
step zstd with_cmake "$sources/libzstd/build/cmake" -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
step xz with_cmake "$sources/xz-utils"
step libarchive with_cmake "$sources/libarchive" -DZLIB_LIBRARY="$prefix/lib/libz.a" \
  -DENABLE_{TEST,TAR,CPIO,CAT,OPENSSL,CNG,ICONV,LIBXML2,EXPAT,PCREPOSIX,LZ4,LIBB2,ACL,XATTR,WERROR}=OFF
# It always makes a DLL too, which the linker would take.
rm "$prefix"/{bin/libarchive.dll,lib/libarchive.dll.a}
mv "$prefix"/lib/libarchive{_static,}.a
step simdjson with_cmake "$sources/simdjson"
step nlohmann_json with_cmake "$sources/nlohmann-json3" -DJSON_BuildTests=OFF
step rapidjson with_cmake "$sources/rapidjson" -DRAPIDJSON_BUILD_{DOC,EXAMPLES,TESTS}=OFF
step cli11 with_cmake "$sources/cli11" -DCLI11_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
step googletest with_cmake "$sources/googletest" -DBUILD_GMOCK=OFF
step fribidi fribidi

for package in "${shipped[@]}"; do cp "$sources/$package/debian/copyright" "$prefix/licences/$package.txt"; done
echo "$recipe" >"$prefix/recipe"
