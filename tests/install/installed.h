// A fixture for tests that install Tickscope into a scratch folder.
#pragma once

#include "tests/app/cli.h"

namespace tickscope::test {

class Installed : public Cli {
 protected:
  /// Returns what it printed. `$SOURCE` is the checkout and `$BUILD` its build.
  std::string script(const std::string& lines) const {
    const Finished finished =
        shell("set -e; SOURCE='" TICKSCOPE_SOURCE_DIR "'; BUILD='" TICKSCOPE_BUILD_DIR "'; " + lines);
    EXPECT_EQ(finished.status, 0) << lines << "\n" << finished.out << finished.err;
    return finished.out;
  }
  /// The prefix is moved afterwards, so nothing may depend on where it was put.
  void install() const { script(R"(cmake --install "$BUILD" --prefix first; mv first "the prefix")"); }
  void build_example(const std::string& name, const std::string& flags = "") const {
    install();
    script("cp -r 'the prefix/share/doc/tickscope/examples/" + name + R"(' game
      cmake -S game -B game/build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/the prefix" )" +
           flags + "; cmake --build game/build");
  }

  /// Put before a script, it hides cpp-httplib's development package from pkg-config.
  const std::string without_httplib = R"(mkdir pc
    for path in $(pkg-config --variable pc_path pkg-config | tr : ' '); do cp -sn "$path"/*.pc pc 2>/dev/null || true; done
    rm pc/cpp-httplib.pc; export PKG_CONFIG_LIBDIR="$PWD/pc"; unset PKG_CONFIG_PATH
    )";
  const std::string without_the_window =
      "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DCMAKE_DISABLE_FIND_PACKAGE_OpenGL=ON "
      "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON "
      "-DCMAKE_DISABLE_FIND_PACKAGE_simdjson=ON -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON";
};

}  // namespace tickscope::test
